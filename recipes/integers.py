"""Runs a frozen encoder's linear layers in 8-bit integers, forward and backward.

On a CPU that takes little over half the time, and the updates learn under the rounding that they
will meet in use (as in SwitchBack; Wortsman et al. 2023).
"""

import warnings
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

_LARGEST = 63  # as in `models/encoder/quantized.py`


def use_integers(layers: nn.Module) -> None:
    torch.backends.quantized.engine = "fbgemm"  # oneDNN compiles anew for each number of rows
    for layer in layers.modules():
        if isinstance(layer, nn.Linear):
            both = _packed(layer.weight), _packed(layer.weight.T.contiguous())
            layer.forward = partial(_Linear.apply, *both, layer.bias)  # type: ignore[method-assign]


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, weights: Any, transposed: Any, bias: Tensor, rows: Tensor) -> Tensor:
        context.transposed = transposed
        return _product(rows, weights).add_(bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Any, ...]:
        return None, None, None, _product(gradient, context.transposed)


def _packed(weight: Tensor) -> Any:
    scales = weight.abs().amax(1).clamp(min=1e-9).double() / _LARGEST
    zeros = torch.zeros(len(weight), dtype=torch.long)
    with warnings.catch_warnings(action="ignore"):  # torch means to move this to another package
        codes = torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8)
    return torch.ops.quantized.linear_prepack(codes, None)


def _product(rows: Tensor, weights: Any) -> Tensor:
    """Each row gets a scale of its own."""
    sizes = rows.amax(-1, keepdim=True).maximum(-rows.amin(-1, keepdim=True)).clamp_(min=1e-20)
    return torch.ops.quantized.linear_dynamic(rows / sizes, weights, False).mul_(sizes)
