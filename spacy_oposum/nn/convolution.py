from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .ragged import group_of_row

# Few distinct shapes let the CPU back end reuse its compiled kernels.
_BLOCK = 256


class RaggedConvolutions(nn.Module):
    """Residual convolutions of width 3 over sequences that lie end to end.

    A few zero rows between sequences keep them apart, so nothing is padded to the longest.
    """

    def __init__(self, *, width: int, dilations: Sequence[int]):
        super().__init__()
        self.gap = max(dilations)
        self.layers = nn.ModuleList(
            nn.Conv2d(width, width, (1, 3), padding=(0, step), dilation=(1, step))
            for step in dilations
        )

    def forward(self, rows: Tensor, lengths: Tensor) -> Tensor:
        """(rows, width), (sequences,) -> (rows, width)"""
        slots = torch.arange(len(rows), device=rows.device) + self.gap * group_of_row(lengths)
        size = len(rows) + self.gap * len(lengths)
        size = size if size < _BLOCK else (size // _BLOCK + 1) * _BLOCK
        used = rows.new_zeros(size, 1).index_fill_(0, slots, 1)
        spread = rows.new_zeros(size, rows.shape[1]).index_copy_(0, slots, rows)
        add = Tensor.addcmul if torch.is_grad_enabled() else Tensor.addcmul_
        convolve = _as_product if size < _BLOCK else _as_image
        for layer in self.layers:
            spread = add(spread, convolve(layer, spread).relu_(), used)
        return spread.index_select(0, slots)


def _as_image(layer: Any, rows: Tensor) -> Tensor:
    """With channels last, which is the fastest layout and needs no copy."""
    return layer(rows[None, None].permute(0, 3, 1, 2))[0, :, 0].T


def _as_product(layer: Any, rows: Tensor) -> Tensor:
    """The same for a few rows, where setting up a convolution costs more than running it."""
    step = layer.dilation[1]
    windows = functional.pad(rows, (0, 0, step, step)).unfold(0, 2 * step + 1, 1)[..., ::step]
    return functional.linear(windows.flatten(1), layer.weight.flatten(1), layer.bias)
