"""The architecture of `opinion_spans`: any token encoder under `nn.opinion_graph`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import safetensors.torch
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, PyTorchShim, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ..nn.opinion_graph import OpinionGraph


class Passages(NamedTuple):
    """The arguments of `OpinionGraph`, with Docs in the place of their token vectors."""

    docs: list[Doc]
    fragments: list[tuple[int, int, int]] | None
    threshold: float


@registry.architectures("spacy_oposum.OpinionGraph.v1")
def build_opinion_graph(
    tok2vec: Model[list[Doc], list[Floats2d]], width: int = 256, dropout: float = 0.1
) -> Model[Passages, dict[str, Tensor]]:
    """The model's backprop callback takes a torch loss computed from its output."""

    def build(input_width: int) -> OpinionGraph:
        return OpinionGraph(input_width=input_width, width=width, dropout=dropout)

    def load(_: Any, data: bytes, device: torch.device) -> OpinionGraph:
        weights = safetensors.torch.load(data)
        graph = build(weights["project.weight"].shape[1])
        graph.load_state_dict(weights)
        return graph.to(device)

    def init(model: Model, X: Passages, Y: None = None) -> None:
        tok2vec.initialize(X=X.docs)
        shim._model = build(tok2vec.predict(X.docs)[0].shape[1]).to(shim.device)

    shim = PyTorchShim(
        build(1),
        serialize_model=lambda graph: safetensors.torch.save(graph.state_dict()),
        deserialize_model=load,
    )
    return Model("opinion_graph", _forward, init=init, layers=[tok2vec], shims=[shim])


def _forward(
    model: Model, passages: Passages, is_train: bool
) -> tuple[dict[str, Tensor], Callable]:
    shim: Any = model.shims[0]
    vectors, backprop_tok2vec = model.layers[0](passages.docs, is_train)
    states = xp2torch(model.ops.flatten(vectors), requires_grad=is_train, device=shim.device)
    lengths = [len(doc) for doc in passages.docs]
    fragments = None
    if passages.fragments is not None:
        fragments = states.new_tensor(passages.fragments, dtype=torch.long).view(-1, 3)
    arguments = (states, states.new_tensor(lengths, dtype=torch.long), fragments, passages.threshold)
    scores, _ = shim(ArgsKwargs(arguments, {}), is_train)

    def backprop(loss: Tensor) -> None:
        loss.backward()
        assert states.grad is not None
        backprop_tok2vec([torch2xp(part) for part in states.grad.split(lengths)])

    return scores, backprop
