"""Lays sequences end to end in shared rows, so that a transformer computes little padding."""

import torch
from torch import Tensor

MIN_ROW = 64


def pack(lengths: list[int], device: torch.device) -> tuple[Tensor, Tensor]:
    """Give every sequence a place: longest first, each in the first row with room.

    Returns `slots` (pieces,), where each piece goes in the flattened rows, and `owners`
    (rows, width), the sequence in each slot or -1.
    """
    total = sum(lengths)
    rows = max(1, total // max(*lengths, MIN_ROW))
    # A little slack lets the last sequences fit without opening another row.
    width = min(total, -(-total // rows) + 2)
    used: list[int] = []
    starts = [0] * len(lengths)
    row = previous = 0
    for index in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        # Rows that had no room for this length have none now. Searching them again is quadratic.
        row, previous = row if lengths[index] == previous else 0, lengths[index]
        while row < len(used) and used[row] + previous > width:
            row += 1
        if row == len(used):
            used.append(0)
        starts[index] = row * width + used[row]
        used[row] += lengths[index]
    slots = torch.cat([torch.arange(s, s + n) for s, n in zip(starts, lengths, strict=True)])
    owners = torch.full((len(used) * width,), -1)
    owners[slots] = torch.repeat_interleave(torch.tensor(lengths))
    return slots.to(device), owners.view(-1, width).to(device)
