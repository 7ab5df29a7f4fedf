"""The heads of the pipelines that `spacy-oposum assemble` saved.

`english` is whether a `fast` network works beside the head. The saved weights say so too.
"""

import json
from collections.abc import Callable

from spacy.util import registry
from thinc.api import Model

from ..models.clauses import Clauses
from ..models.encoder.listening import encode_texts, lexicon_of, state_reader
from ..models.fast.pieces import seed_arrays
from ..models.network import Arrays, ClauseModel, build_network, get_network
from ..nn.weights import Network
from ..seeds import Seeds
from .state_heads import EnsembleTagger, StateMilnet
from .state_mate import StateMate


@registry.architectures("spacy_oposum.ListeningSegmenter.v1")
def build_listening_segmenter(english: bool = True, upstream: str = "*") -> ClauseModel:
    """For saved pipelines: segments from the `upstream` transformer."""
    return _build(state_reader(upstream), EnsembleTagger)


@registry.architectures("spacy_oposum.ListeningMate.v1")
def build_listening_mate(english: bool = True, upstream: str = "*") -> ClauseModel:
    """For saved pipelines: aspects from the `upstream` transformer."""
    layers = [state_reader(upstream)]
    reader: Model = Model("seeded", _read_with_seeds, layers=layers, attrs={"seeds": "{}"})
    model = _build(reader, StateMate)
    model.attrs["set_seeds"] = _set_seeds
    return model


@registry.architectures("spacy_oposum.ListeningMilnet.v1")
def build_listening_milnet(english: bool = True, upstream: str = "*") -> ClauseModel:
    """For saved pipelines: polarity from the `upstream` transformer."""
    return _build(state_reader(upstream), StateMilnet)


def _build(reader: Model, kind: type[Network]) -> ClauseModel:
    model = build_network(reader, kind)
    model.attrs["stored"] = True
    return model


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    model.get_ref("reader").attrs["seeds"] = json.dumps(seeds)
    if (network := get_network(model)) is not None:
        network.use_aspects(len(seeds))


def _read_with_seeds(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    (reader,) = model.layers
    seeds = json.loads(model.attrs["seeds"])
    arrays, backprop = reader(clauses, is_train)
    states = encode_texts(reader, [text for words in seeds.values() for text in words], is_train)
    return {**arrays, **seed_arrays(lexicon_of(reader), seeds), "seed_states": states}, backprop
