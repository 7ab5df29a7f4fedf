"""How Thinc runs a PyTorch module, where its own way does not serve."""

from collections.abc import Callable
from typing import Any

import torch
from thinc.api import ArgsKwargs, Optimizer, PyTorchShim

from ..devices import has_bfloat16


class NetworkShim(PyTorchShim):
    """Safe for threads to predict with, and mixed precision is bfloat16.

    Thinc uses float16, whose gradient scaler fails on an output without dimensions and rescales
    accumulated gradients. bfloat16 needs no scaler.
    """

    def __init__(self, model: Any, *, mixed_precision: bool, **settings: Any):
        super().__init__(model, **settings)
        self.mixed_precision = mixed_precision

    def predict(self, inputs: ArgsKwargs) -> Any:
        # Thinc would go back to training afterwards, and so start dropout under another thread.
        if self._model.training:
            self._model.eval()
        with torch.no_grad():
            return self._run(inputs)

    def begin_update(self, inputs: ArgsKwargs) -> tuple[Any, Callable]:
        self._model.train()

        def backprop(gradients: ArgsKwargs) -> ArgsKwargs:
            torch.autograd.backward(*gradients.args, **gradients.kwargs)
            return ArgsKwargs((), {name: tensor.grad for name, tensor in inputs.kwargs.items()})

        return self._run(inputs), backprop

    def finish_update(self, optimizer: Optimizer) -> None:
        # Without labels there is no gradient, and weight decay alone would wear the weights away.
        if any(p.grad is not None and p.grad.any() for p in self._model.parameters()):
            super().finish_update(optimizer)

    def _run(self, inputs: ArgsKwargs) -> Any:
        device = self.device
        if self.mixed_precision and device.type != "cpu" and has_bfloat16(device):
            with torch.autocast(device.type, torch.bfloat16):
                return self._model(**inputs.kwargs)
        return self._model(**inputs.kwargs)
