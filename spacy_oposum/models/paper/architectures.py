"""The `paper` architectures, over skip-gram vectors of the reviews that they are trained on.

`vectors` is the folder that `spacy-oposum vectors` wrote. It is read once, when training starts.
"""

import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from spacy.util import registry
from thinc.api import Model
from torch import Tensor
from torch.nn import functional

from ...errors import OposumError
from ...nn.paper.aspects import SEED_WEIGHTS, Abae, Autoencoder, Mate
from ...nn.paper.word_cnn import WordMilnet
from ...nn.seeds import SeedMatrices
from ...nn.weights import Network
from ...seeds import Seeds
from ...summary.records import GENERAL
from ..clauses import Clauses
from ..network import ClauseModel, build_network, get_network
from .words import LEMMAS, WORDS, WordVectors, word_reader

_COMMON_WORDS, _GENERAL_SEEDS = 100, 30  # 30 is the paper's number of seeds an aspect


@registry.architectures("spacy_oposum.Mate.v1")
def build_mate(
    vectors: str | None = None,
    seed_weights: str = "fixed",
    domains: int = 6,
    min_similarity: float | None = 0.35,
    mixed_precision: bool = False,
) -> ClauseModel:
    """MATE, which is ABAE-init with "uniform" seed weights, and MATE+MT with a domain loss.

    seed_weights: "uniform", "fixed", "learned" or "dynamic".
    domains: The most that the training corpus may hold, its own included.
    min_similarity: A clause that is reconstructed worse than this is general; None in the paper.
    """
    if seed_weights not in SEED_WEIGHTS:
        raise OposumError(f"seed_weights is {seed_weights!r}; use {', '.join(SEED_WEIGHTS)}.")
    settings = {"seed_weights": seed_weights, "domains": domains, "min_similarity": min_similarity}
    return _build(Mate, partial(_create_autoencoder, Mate, vectors, settings), mixed_precision)


@registry.architectures("spacy_oposum.Abae.v1")
def build_abae(
    vectors: str | None = None,
    topics: int = 15,
    domains: int = 6,
    min_similarity: float | None = 0.35,
    mixed_precision: bool = False,
) -> ClauseModel:
    """ABAE. Its seeds only name the topics; `spacy-oposum topics` lists and reassigns them."""
    settings = {"topics": topics, "domains": domains, "min_similarity": min_similarity}
    return _build(Abae, partial(_create_abae, vectors, settings), mixed_precision)


@registry.architectures("spacy_oposum.WordMilnet.v1")
def build_word_milnet(
    vectors: str | None = None,
    windows: list[int] | None = None,
    maps: int = 100,
    dropout: float = 0.5,
    classes: int = 5,
    mixed_precision: bool = False,
) -> ClauseModel:
    """MILNET over words as they were written. `windows` is [3, 4, 5] unless given."""
    settings = {"windows": windows or [3, 4, 5], "maps": maps, "dropout": dropout}
    return build_network(
        word_reader(keep_unknown=True),
        WordMilnet,
        create=partial(_create_milnet, vectors, {**settings, "classes": classes}),
        mixed_precision=mixed_precision,
    )


def _build(kind: type[Network], create: Callable, mixed_precision: bool) -> ClauseModel:
    reader = word_reader(keep_unknown=False)
    model = build_network(reader, kind, create=create, mixed_precision=mixed_precision)
    model.attrs["set_seeds"] = _set_seeds
    return model


def _read_table(model: Model, folder: str | None, name: str) -> Tensor:
    names, forms, vectors = WordVectors.read(folder, name)
    model.get_ref("reader").attrs.update(names=names, forms=forms)
    return torch.from_numpy(vectors)


def _create_milnet(folder: str | None, settings: dict, model: Model, _: Clauses) -> WordMilnet:
    table = _read_table(model, folder, WORDS)
    network = WordMilnet(rows=len(table), width=table.shape[1], **settings)
    network.table.weight.data.copy_(table)
    return network


def _create_autoencoder(
    kind: type[Mate | Abae], folder: str | None, settings: dict, model: Model, _: Clauses
) -> Any:
    table = _read_table(model, folder, LEMMAS)
    network = kind(rows=len(table), width=table.shape[1], seeds=0, aspects=1, **settings)
    # Skip-gram vectors of a small corpus all point one way until their mean is removed.
    network.table[1:] = functional.normalize(table[1:] - table[1:].mean(0))
    _use_seeds(model, network, model.attrs["seeds"])
    return network


def _create_abae(folder: str | None, settings: dict, model: Model, clauses: Clauses) -> Abae:
    from sklearn.cluster import KMeans

    network = _create_autoencoder(Abae, folder, settings, model, clauses)
    words, topics = network.table[1:].numpy(), settings["topics"]
    if len(words) < topics:
        raise OposumError(f"{topics} topics need as many words; the vectors have {len(words)}.")
    network.use_topics(torch.from_numpy(KMeans(topics).fit(words).cluster_centers_))
    return network


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    if (network := get_network(model)) is not None:
        _use_seeds(model, network, seeds)
    model.attrs["seeds"] = seeds


def _use_seeds(model: Model, network: Autoencoder, seeds: Seeds) -> None:
    forms, table = model.get_ref("reader").attrs["forms"], network.table
    known = {
        aspect: [
            (table[rows].sum(0), weight)
            for seed, weight in words.items()
            if (rows := _rows(seed, forms))
        ]
        for aspect, words in seeds.items()
    }
    unknown = [aspect for aspect, found in known.items() if not found and aspect != GENERAL]
    if len(unknown) == len(seeds) - 1:
        raise OposumError("No seed occurs in the training reviews. Are they in one language?")
    if unknown:
        warnings.warn(
            f"No seed of {', '.join(unknown)} occurs in the training reviews, so no clause will "
            "get that aspect. Add seeds that reviewers use.",
            stacklevel=2,
        )
    if not known[GENERAL]:
        specific = torch.stack([vector for found in known.values() for vector, _ in found])
        known[GENERAL] = [(vector, 1.0) for vector in _general_words(table, specific)]
    vectors, weights = zip(*(seed for found in known.values() for seed in found), strict=True)
    counts = torch.tensor([len(found) for found in known.values()], device=table.device)
    network.use_seeds(SeedMatrices.of(torch.stack(vectors), table.new_tensor(weights), counts))


def _rows(seed: str, forms: dict[str, int]) -> list[int]:
    seed = seed.lower()
    words = [seed] if seed in forms else re.findall(r"\w+", seed)
    return [forms[word] for word in words if word in forms]


def _general_words(table: Tensor, seeds: Tensor) -> Tensor:
    """Where "general" has no seeds: the common words that are least like any seed."""
    common = table[1 : 1 + _COMMON_WORDS]
    likeness = (common @ functional.normalize(seeds).T).amax(1)
    return common[
        likeness.argsort(stable=True)[: len(common) * _GENERAL_SEEDS // _COMMON_WORDS + 1]
    ]
