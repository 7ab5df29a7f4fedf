"""The `fast` architectures: small networks over subword tables, with bundled English weights."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model

from ..errors import OposumError
from ..nn.aspects import PieceMate, SeedMatrices
from ..nn.boundaries import BoundaryTagger
from ..nn.milnet import PieceMilnet
from ..nn.opinions import ContextMilnet
from ..nn.salience import PolarMargin, SalienceRanker
from ..nn.seed_attention import SeedAttention
from ..nn.weights import Network, NetworkT, load_weights
from ..seeds import Seeds
from .clauses import Clauses
from .lexicon import Lexicon, get_lexicon
from .network import Arrays, ClauseModel, build_network, get_network
from .pieces import piece_reader

BUNDLED = Path(__file__).parents[1] / "bundled"
RANKER_V2 = "salience-2.safetensors"
FILES: dict[type[Network], str] = {
    BoundaryTagger: "segmenter.safetensors",
    PieceMate: "aspects.safetensors",
    PieceMilnet: "polarity.safetensors",
    ContextMilnet: "polarity-2.safetensors",
    SeedAttention: "aspects-2.safetensors",
    SalienceRanker: "salience.safetensors",
}


@registry.architectures("spacy_oposum.FastSegmenter.v1")
def build_fast_segmenter(mixed_precision: bool = False) -> ClauseModel:
    """The bundled English segmenter: convolutions over subwords, which tag each clause's start."""
    return _build(BoundaryTagger, mixed_precision)


@registry.architectures("spacy_oposum.FastMate.v1")
def build_fast_mate(mixed_precision: bool = False) -> ClauseModel:
    """Release 0.1.0's aspects, with frozen weights: a clause is compared with seeds as a whole."""
    model = _build(PieceMate, mixed_precision)
    model.attrs["set_seeds"] = _set_seeds
    return model


@registry.architectures("spacy_oposum.FastMilnet.v1")
def build_fast_milnet(mixed_precision: bool = False) -> ClauseModel:
    """Release 0.1.0's polarity, with frozen weights: one sign a clause, and no requests."""
    return _build(PieceMilnet, mixed_precision)


@registry.architectures("spacy_oposum.SalienceRanker.v1")
def build_salience_ranker() -> ClauseModel:
    """Ranks clauses by their words, aspects, polarity and position. Release 0.1.0's weights."""
    return _build(SalienceRanker, mixed_precision=False)


@registry.architectures("spacy_oposum.SalienceRanker.v2")
def build_refitted_ranker() -> ClauseModel:
    """The same network, fitted to the scores of version 2 of the aspects and polarity."""
    return _build(SalienceRanker, mixed_precision=False, file=RANKER_V2)


@registry.architectures("spacy_oposum.PolarMargin.v1")
def build_polar_margin() -> ClauseModel:
    """Equation 12. It has no weights, and so serves any language."""
    return build_network(Model("values", _read_values), PolarMargin, network=PolarMargin())


def embed_texts(texts: Sequence[str]) -> np.ndarray:
    """(texts, width) unit vectors of English text, from the bundled table."""
    return _embed(_bundled_mate(), get_lexicon(bundled_pieces()), texts).numpy()


def seed_matrices(network: PieceMate, lexicon: Lexicon, seeds: Seeds) -> SeedMatrices:
    vectors = _embed(network, lexicon, [word for words in seeds.values() for word in words])
    weights = [weight for words in seeds.values() for weight in words.values()]
    counts = [len(words) for words in seeds.values()]
    return SeedMatrices.of(
        vectors, vectors.new_tensor(weights), torch.tensor(counts, device=vectors.device)
    )


@cache
def bundled_pieces() -> str:
    return (BUNDLED / "pieces.txt").read_text(encoding="utf-8")


def load_bundled(kind: type[NetworkT], file: str | None = None) -> NetworkT:
    try:
        return load_weights(kind, (BUNDLED / (file or FILES[kind])).read_bytes())
    except FileNotFoundError as error:
        raise OposumError(f"{error.filename} is missing. Install spacy-oposum again.") from error


@cache
def _bundled_mate() -> PieceMate:
    return load_bundled(PieceMate)


def _build(kind: type[Network], mixed_precision: bool, file: str | None = None) -> ClauseModel:
    return build_network(
        piece_reader(bundled_pieces()),
        kind,
        network=load_bundled(kind, file),
        languages=["en"],
        mixed_precision=mixed_precision,
    )


def _embed(network: PieceMate, lexicon: Lexicon, texts: Sequence[str]) -> torch.Tensor:
    device = network.table.scales.device
    return network.embed(*(torch.from_numpy(a).to(device) for a in lexicon.look_up_texts(texts)))


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    network, pieces = get_network(model), model.get_ref("reader").attrs["pieces"]
    require_readable(pieces, seeds)
    network.use_seeds(seed_matrices(network, get_lexicon(pieces), seeds))


def require_readable(pieces: str, seeds: Seeds) -> None:
    lexicon = get_lexicon(pieces)
    for aspect, words in seeds.items():
        for word in words:
            damaged = word.encode(errors="ignore").decode() != word  # half of a surrogate pair
            if damaged or lexicon.look_up_texts([word])[0].max(initial=0) <= lexicon.ids["[UNK]"]:
                raise OposumError(
                    f"The English weights cannot read the seed {word!r} of {aspect!r}. Replace it, "
                    "or use a pipeline for its language."
                )


def _read_values(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Any]:
    return dict(clauses.values), lambda gradients: []
