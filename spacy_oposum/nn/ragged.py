"""Operations on rows that lie one group after another, with no padding.

`lengths` is (groups,) and sums to the number of rows. An empty group gives zeros.
"""

import torch
from torch import Tensor
from torch.nn import functional


def group_of_row(lengths: Tensor) -> Tensor:
    """(groups,) -> (rows,)"""
    return torch.repeat_interleave(lengths)


def group_sum(rows: Tensor, lengths: Tensor) -> Tensor:
    """(rows, ...) -> (groups, ...)"""
    return rows.new_zeros(len(lengths), *rows.shape[1:]).index_add_(0, group_of_row(lengths), rows)


def gathered_sum(table: Tensor, index: Tensor, lengths: Tensor) -> Tensor:
    """`group_sum(table[index], lengths)`, without making the gathered rows."""
    return functional.embedding_bag(index, table, lengths.cumsum(0) - lengths, mode="sum")


def group_mean(rows: Tensor, lengths: Tensor) -> Tensor:
    """(rows, width) -> (groups, width)"""
    return group_sum(rows, lengths) / lengths.clamp(min=1)[:, None]


def group_max(rows: Tensor, lengths: Tensor) -> Tensor:
    """(rows, width) -> (groups, width)"""
    index = group_of_row(lengths)[:, None].expand_as(rows)
    empty = rows.new_zeros(len(lengths), rows.shape[1])
    return empty.scatter_reduce_(0, index, rows, "amax", include_self=False)


def group_softmax(scores: Tensor, lengths: Tensor) -> Tensor:
    """(rows,) -> (rows,), summing to 1 within each group."""
    group = group_of_row(lengths)
    scores = scores.float()
    weights = (scores - group_max(scores.detach()[:, None], lengths)[group, 0]).exp()
    return weights / group_sum(weights, lengths)[group]


def place_in_group(lengths: Tensor) -> Tensor:
    """(groups,) -> (rows,): each row's index within its group."""
    group = group_of_row(lengths)
    return torch.arange(len(group), device=group.device) - (lengths.cumsum(0) - lengths)[group]


def neighbours(rows: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """(rows, width) -> the row before and the row after each one; zeros at a group's edge."""
    has_previous = (place_in_group(lengths) > 0)[:, None]
    return rows.roll(1, 0) * has_previous, (rows * has_previous).roll(-1, 0)
