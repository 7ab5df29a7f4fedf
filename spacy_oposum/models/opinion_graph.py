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
    """The arguments of `OpinionGraph`, with Docs in the place of their token vectors."""

    docs: list[Doc]
    threshold: float
    fragments: list[tuple[int, int, int]] | None = None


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
    model.layers[0].initialize(X=X.docs)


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
