"""How Thinc runs a PyTorch module, where its own way does not serve."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from thinc.api import Optimizer, PyTorchShim, torch2xp, xp2torch
from torch import Tensor

from ..devices import has_bfloat16
from ..nn.ragged import constant
from ..nn.weights import Network, dump_weights, load_weights

Arrays = dict[str, Any]
Tensors = dict[str, Tensor]


class NetworkShim(PyTorchShim):
    """Named arrays in, named tensors out. Threads may predict with it, and it saves safetensors.

    Mixed precision is bfloat16. Thinc uses float16, whose gradient scaler fails on an output
    without dimensions and rescales accumulated gradients.
    """

    def __init__(self, kind: type[Network], network: Network | None, mixed_precision: bool):
        deserialize = partial(_deserialize, kind)
        super().__init__(network, serialize_model=_serialize, deserialize_model=deserialize)
        self.mixed_precision = mixed_precision

    def predict(self, inputs: Arrays) -> Tensors:  # type: ignore[override]
        # Thinc would go back to training afterwards, and so start dropout under another thread.
        if self._model.training:
            for module in reversed([*self._model.modules()]):  # the flag that threads ask goes last
                module.training = False
        with torch.no_grad():
            return self._run(inputs)[1]

    def begin_update(self, inputs: Arrays) -> tuple[Tensors, Callable]:  # type: ignore[override]
        self._model.train()
        given, outputs = self._run(inputs)

        def backprop(gradients: Tensors) -> Arrays:
            names = [name for name in gradients if outputs[name].requires_grad]
            torch.autograd.backward(
                [outputs[name] for name in names],
                [gradients[name].to(outputs[name].dtype) for name in names],
            )
            return {name: torch2xp(t.grad) for name, t in given.items() if t.grad is not None}

        return {name: tensor.detach() for name, tensor in outputs.items()}, backprop

    def finish_update(self, optimizer: Optimizer) -> None:
        # Without labels there is no gradient, and weight decay alone would wear the weights away.
        if any(p.grad is not None and p.grad.any() for p in self._model.parameters()):
            super().finish_update(optimizer)

    def _run(self, arrays: Arrays) -> tuple[Tensors, Tensors]:
        device = self.device
        given = {name: _to_tensor(array, device) for name, array in arrays.items()}
        if self._model.training:
            for tensor in given.values():
                tensor.requires_grad_(tensor.is_floating_point())
        if self.mixed_precision and device.type != "cpu" and has_bfloat16(device):
            with torch.autocast(device.type, torch.bfloat16):
                return given, self._model(**given)
        return given, self._model(**given)


def _serialize(network: Network | None) -> bytes:
    return b"" if network is None else dump_weights(network)


def _deserialize(kind: type[Network], _: Any, data: bytes, device: torch.device) -> Network | None:
    return load_weights(kind, data).to(device) if data else None


def _to_tensor(array: Any, device: torch.device) -> Tensor:
    if isinstance(array, np.ndarray):  # Thinc's way, by DLPack, takes several times as long
        return constant(torch.from_numpy(array).to(device))
    return constant(xp2torch(array, device=device))
