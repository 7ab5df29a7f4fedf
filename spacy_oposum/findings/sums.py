"""Sums over groups of reviews, kept sparse."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def sum_by(
    codes: np.ndarray, groups: int, table: "csr_array", weights: np.ndarray | None = None
) -> "csr_array":
    """(groups, columns): the table's rows added up by their codes."""
    from scipy.sparse import csr_array

    weights = np.ones(len(codes), "int32") if weights is None else weights
    rows = np.arange(len(codes), dtype=codes.dtype)
    return csr_array((weights, (codes, rows)), (groups, len(codes))) @ table


def dense_rows(table: "csr_array", start: int, end: int) -> np.ndarray:
    """Several times as quick as slicing, which counts with thousands of products."""
    values, ends = (
        np.zeros((end - start, table.shape[1]), table.dtype),
        table.indptr[start : end + 1],
    )
    entries = slice(ends[0], ends[-1])
    rows = np.arange(end - start).repeat(ends[1:] - ends[:-1])
    values[rows, table.indices[entries]] = table.data[entries]
    return values


def dense_row(table: "csr_array", row: int) -> np.ndarray:
    return dense_rows(table, row, row + 1)[0]
