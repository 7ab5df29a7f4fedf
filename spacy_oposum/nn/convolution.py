from collections.abc import Sequence

import torch
from torch import Tensor, nn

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
        size = ((len(rows) + self.gap * len(lengths)) // _BLOCK + 1) * _BLOCK
        used = rows.new_zeros(size).index_fill_(0, slots, 1)
        spread = rows.new_zeros(size, rows.shape[1]).index_copy_(0, slots, rows)
        # As an image with channels last, which is the fastest layout and needs no copy.
        image = spread[None, None].permute(0, 3, 1, 2)
        add = Tensor.addcmul if torch.is_grad_enabled() else Tensor.addcmul_
        for layer in self.layers:
            image = add(image, layer(image).relu_(), used)
        return image.permute(0, 2, 3, 1).reshape(size, -1).index_select(0, slots)
