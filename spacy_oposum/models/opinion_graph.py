"""The architecture of `opinion_spans`: any token encoder under `nn.opinion_graph`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..nn.opinion_graph import OpinionGraph
from .network import Arrays, Tensors, build_network


class Passages(NamedTuple):
    """The arguments of `OpinionGraph`, with Docs in the place of their token vectors."""

    docs: list[Doc]
    threshold: float
    fragments: list[tuple[int, int, int]] | None = None


@registry.architectures("spacy_oposum.OpinionGraph.v1")
def build_opinion_graph(
    tok2vec: Model[list[Doc], list[Floats2d]], width: int = 256, dropout: float = 0.1
) -> Model[Passages, Tensors]:
    def create(_: Model, passages: Any) -> OpinionGraph:
        input_width = tok2vec.predict(passages.docs)[0].shape[1]
        return OpinionGraph(input_width=input_width, width=width, dropout=dropout)

    def init(_: Model, X: Passages, Y: None = None) -> None:
        tok2vec.initialize(X=X.docs)

    reader: Model = Model("passage_reader", _read, init=init, layers=[tok2vec])
    model: Model = build_network(reader, OpinionGraph, create=create)
    return model


def _read(model: Model, passages: Passages, is_train: bool) -> tuple[Arrays, Callable]:
    vectors, backprop = model.layers[0](passages.docs, is_train)
    xp = model.ops.xp
    lengths = xp.array([len(doc) for doc in passages.docs], dtype="int64")
    arrays = {
        "states": model.ops.flatten(vectors),
        "lengths": lengths,
        "threshold": xp.array([passages.threshold], dtype="float32"),
    }
    if passages.fragments is not None:
        arrays["fragments"] = xp.array(passages.fragments, dtype="int64").reshape(-1, 3)
    return arrays, lambda gradients: backprop(model.ops.unflatten(gradients["states"], lengths))
