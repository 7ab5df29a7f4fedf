"""Joins a reader of Docs and a PyTorch module into the Thinc model that a component holds."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

import torch
from thinc.api import ArgsKwargs, Model, chain, get_current_ops, set_current_ops, torch2xp, xp2torch
from thinc.layers.pytorchwrapper import forward as run_torch
from thinc.util import get_torch_default_device
from torch import Tensor

from ..nn.weights import Network, dump_weights, load_weights
from .clauses import Clauses
from .shim import NetworkShim

Arrays = dict[str, Any]
Tensors = dict[str, Tensor]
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
    shim = NetworkShim(
        network,
        mixed_precision=mixed_precision,
        serialize_model=_serialize,
        deserialize_model=partial(_deserialize, kind),
    )
    # What `PyTorchWrapper_v3` builds, with our shim.
    wrapper: Model = Model(
        "pytorch",
        run_torch,
        attrs={"convert_inputs": _convert_inputs, "convert_outputs": _convert_outputs},
        shims=[shim],
        dims={"nI": None, "nO": None},
    )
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


def _convert_inputs(model: Model, arrays: Arrays, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    device = cast(Any, model.shims[0]).device
    tensors = {
        name: xp2torch(array, requires_grad=is_train and array.dtype.kind == "f", device=device)
        for name, array in arrays.items()
    }

    def gradients(result: ArgsKwargs) -> Arrays:
        return {name: torch2xp(grad) for name, grad in result.kwargs.items() if grad is not None}

    return ArgsKwargs(args=(), kwargs=tensors), gradients


def _convert_outputs(
    model: Model, inputs_outputs: tuple[Arrays, Tensors], is_train: bool
) -> tuple[Tensors, Callable]:
    outputs = inputs_outputs[1]

    def backward_arguments(gradients: Tensors) -> ArgsKwargs:
        names = [name for name in gradients if outputs[name].requires_grad]
        return ArgsKwargs(
            args=([outputs[name] for name in names],),
            kwargs={"grad_tensors": [gradients[name].to(outputs[name].dtype) for name in names]},
        )

    return {name: tensor.detach() for name, tensor in outputs.items()}, backward_arguments


def _serialize(network: Network | None) -> bytes:
    return b"" if network is None else dump_weights(network)


def _deserialize(kind: type[Network], _: Any, data: bytes, device: torch.device) -> Network | None:
    return load_weights(kind, data).to(device) if data else None
