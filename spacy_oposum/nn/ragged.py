"""Operations on rows that lie one group after another, with no padding.

`lengths` is (groups,) and sums to the number of rows. An empty group gives zeros.
"""

from collections.abc import Callable
from functools import wraps

import torch
from torch import Tensor
from torch.nn import functional


def constant(lengths: Tensor) -> Tensor:
    """Promise that the tensor will not change, so that its indexes are worked out only once."""
    vars(lengths)["derived"] = {}
    return lengths


def _once_if_constant(function: Callable[[Tensor], Tensor]) -> Callable[[Tensor], Tensor]:
    @wraps(function)
    def derive(lengths: Tensor) -> Tensor:
        known = vars(lengths).get("derived", {})
        if function.__name__ not in known:
            known[function.__name__] = function(lengths)
        return known[function.__name__]

    return derive


@_once_if_constant
def group_of_row(lengths: Tensor) -> Tensor:
    """(groups,) -> (rows,)"""
    return torch.repeat_interleave(lengths)


@_once_if_constant
def group_starts(lengths: Tensor) -> Tensor:
    """(groups,) -> (groups,): each one's first row."""
    return lengths.cumsum(0) - lengths


@_once_if_constant
def place_in_group(lengths: Tensor) -> Tensor:
    """(groups,) -> (rows,): each row's index within its group."""
    group = group_of_row(lengths)
    return torch.arange(len(group), device=group.device) - group_starts(lengths)[group]


def group_sum(rows: Tensor, lengths: Tensor) -> Tensor:
    """(rows, ...) -> (groups, ...)"""
    if len(lengths) == 1:  # as for one review, where each operation saved counts
        return rows.sum(0, keepdim=True)
    empty = rows.new_zeros(lengths.shape + rows.shape[1:])
    return empty.index_add_(0, group_of_row(lengths), rows)


def gathered_sum(table: Tensor, index: Tensor, lengths: Tensor) -> Tensor:
    """`group_sum(table[index], lengths)`, without making the gathered rows."""
    return functional.embedding_bag(index, table, group_starts(lengths), mode="sum")


def group_mean(rows: Tensor, lengths: Tensor) -> Tensor:
    """(rows, width) -> (groups, width)"""
    return group_sum(rows, lengths) / lengths.clamp(min=1)[:, None]


def group_max(rows: Tensor, lengths: Tensor) -> Tensor:
    """(rows, width) -> (groups, width)"""
    index = group_of_row(lengths).unsqueeze(1).expand_as(rows)
    empty = rows.new_zeros(lengths.shape + rows.shape[1:])
    return empty.scatter_reduce_(0, index, rows, "amax", include_self=False)


def group_softmax(scores: Tensor, lengths: Tensor) -> Tensor:
    """(rows,) -> (rows,), summing to 1 within each group."""
    scores = scores.float()
    if len(lengths) == 1:
        return scores.softmax(0)
    group = group_of_row(lengths)
    weights = (scores - group_max(scores.detach()[:, None], lengths)[group, 0]).exp()
    return weights / group_sum(weights, lengths)[group]


def neighbours(rows: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """(rows, width) -> the row before and the row after each one; zeros at a group's edge."""
    if len(lengths) == 1:
        padded = functional.pad(rows, (0, 0, 1, 1))
        return padded[:-2], padded[2:]
    has_previous = (place_in_group(lengths) > 0)[:, None]
    return rows.roll(1, 0) * has_previous, (rows * has_previous).roll(-1, 0)
