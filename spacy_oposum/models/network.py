"""Joins a reader of Docs and a PyTorch module into the Thinc model that a component holds."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from thinc.api import Model, chain, get_current_ops, set_current_ops
from thinc.util import get_torch_default_device

from ..nn.weights import Network
from .clauses import Clauses
from .shim import Arrays, NetworkShim, Tensors

ClauseModel = Model[Clauses, Tensors]

# A forked child inherits torch's thread pool without its threads, and hangs unless it uses none.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))


def build_network(
    reader: Model[Clauses, Arrays],
    kind: type[Network],
    *,
    network: Network | None = None,
    create: Callable[[ClauseModel, Clauses], Network] | None = None,
    languages: Sequence[str] | None = None,
    mixed_precision: bool = False,
) -> ClauseModel:
    """The reader's arrays are the module's keyword arguments; the module returns named tensors.

    network: Weights that work at once. Without them, the model is not ready until it is loaded,
        or initialized through `create`, which is given the model and some training clauses.
    languages: What the weights cover; None for any language.
    mixed_precision: Run in bfloat16, on a GPU that has it.
    """
    shim = NetworkShim(kind, network, mixed_precision)
    wrapper: Model = Model("pytorch", _forward, shims=[shim], dims={"nI": None, "nO": None})
    model: ClauseModel = chain(reader, wrapper)
    model.init = partial(_initialize, create)
    model.set_ref("reader", reader)
    model.set_ref("network", wrapper)
    model.attrs["languages"] = list(languages) if languages else None
    return model


def get_network(model: Model) -> Any:
    """The PyTorch module; None until the model has weights."""
    return model.get_ref("network").shims[0]._model


def set_network(model: Model, network: Network) -> None:
    model.get_ref("network").shims[0]._model = network.to(get_torch_default_device())


@contextmanager
def on_device_of(model: Model) -> Iterator[None]:
    """Thinc starts each thread on the CPU, wherever the model is."""
    ops = get_current_ops()
    set_current_ops(model.ops)
    try:
        yield
    finally:
        set_current_ops(ops)


def _initialize(
    create: Callable[[ClauseModel, Clauses], Network] | None,
    model: ClauseModel,
    X: Clauses,
    Y: None = None,
) -> None:
    # Weights that exist are where training starts from, so `nlp.initialize()` wipes nothing.
    if get_network(model) is None and create is not None:
        model.get_ref("reader").initialize(X=X)
        set_network(model, create(model, X))


def _forward(model: Model, arrays: Arrays, is_train: bool) -> tuple[Tensors, Callable]:
    return model.shims[0](arrays, is_train)
