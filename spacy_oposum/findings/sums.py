"""Sums over groups of reviews, kept sparse."""

import numpy as np
from scipy.sparse import csr_array


def sum_by(codes: np.ndarray, groups: int, table: csr_array, weights: np.ndarray) -> csr_array:
    """(groups, columns): the table's weighted rows, added up by their codes."""
    rows = np.arange(len(codes), dtype=codes.dtype)
    return csr_array((weights, (codes, rows)), (groups, len(codes))) @ table


def dense_rows(table: csr_array, start: int, end: int) -> np.ndarray:
    """Several times as quick as slicing, which counts with thousands of products."""
    values = np.zeros((end - start, table.shape[1]), table.dtype)
    ends = table.indptr[start : end + 1]
    entries = slice(ends[0], ends[-1])
    rows = np.arange(end - start).repeat(ends[1:] - ends[:-1])
    values[rows, table.indices[entries]] = table.data[entries]
    return values


def dense_row(table: csr_array, row: int) -> np.ndarray:
    return dense_rows(table, row, row + 1)[0]
