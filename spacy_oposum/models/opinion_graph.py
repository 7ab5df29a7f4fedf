"""The architecture of `opinion_spans`: any token encoder under `nn.opinion_graph`."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..nn.opinion_graph import OpinionGraph
from .network import Arrays, Tensors, build_network


class Passages(NamedTuple):
    """The arguments of `OpinionGraph`, with tokens in the place of their vectors."""

    places: list[tuple[Doc, list[int]]]  # each passage's Doc, and its tokens' indexes there
    threshold: float
    fragments: list[tuple[int, int, int]] | None = None

    def as_docs(self) -> list[Doc]:
        """Each passage alone, in lower case and with a space after each word."""
        return [Doc(doc.vocab, [doc[i].lower_ for i in indexes]) for doc, indexes in self.places]


@registry.architectures("spacy_oposum.OpinionGraph.v1")
def build_opinion_graph(
    tok2vec: Model[list[Doc], list[Floats2d]], width: int = 256, dropout: float = 0.1
) -> Model[Passages, Tensors]:
    """Tags holders, targets and expressions, then links those that belong to one opinion."""
    reader: Model = Model("passage_reader", _read, init=_initialize_reader, layers=[tok2vec])
    create = partial(_create, width=width, dropout=dropout)
    model: Model = build_network(reader, OpinionGraph, create=create)
    return model


def _create(model: Model, passages: Any, *, width: int, dropout: float) -> OpinionGraph:
    states = model.get_ref("reader").predict(passages)["states"]
    return OpinionGraph(input_width=states.shape[1], width=width, dropout=dropout)


def _initialize_reader(model: Model, X: Passages, Y: None = None) -> None:
    model.layers[0].initialize(X=X.as_docs())


def _read(model: Model, passages: Passages, is_train: bool) -> tuple[Arrays, Callable]:
    vectors, backprop = model.layers[0](passages.as_docs(), is_train)
    arrays = passage_arrays(model, passages, vectors)
    return arrays, lambda d: backprop(model.ops.unflatten(d["states"], arrays["lengths"]))


def passage_arrays(model: Model, passages: Passages, vectors: list[Floats2d]) -> Arrays:
    xp = model.ops.xp
    lengths = xp.array([len(indexes) for _, indexes in passages.places], dtype="int64")
    arrays = {
        "states": model.ops.flatten(vectors),
        "lengths": lengths,
        "threshold": xp.array([passages.threshold], dtype="float32"),
    }
    if passages.fragments is not None:
        arrays["fragments"] = xp.array(passages.fragments, dtype="int64").reshape(-1, 3)
    return arrays
