"""Points and aspects whose share of the reviews rose or fell, and since when."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .mentions import Mentions, sum_by
from .significance import Contrast, discoveries

_SHORTEST_PERIOD = 20  # reviews before a change, and after it: fewer give no share to speak of
_FEWEST_SAYING = 5  # fewer could not be significant, and would only weaken the other tests


class Change(NamedTuple):
    product: str | None  # None for all reviews together
    point: str | None
    aspect: str | None
    kind: str
    since: str  # the first month of `after`
    before: float  # shares of the dated reviews
    after: float


def find_changes(mentions: Mentions) -> list[Change]:
    """At most one for each subject and product, at the month that parts its shares best."""
    months = sorted(filter(None, mentions.months.places))
    ranks = {month: rank for rank, month in enumerate(months)}
    times = np.array([ranks.get(m or "", -1) for m in mentions.months.places], "int32")
    times = times[mentions.months.codes]
    products: list[str | None] = []
    tests = []
    for product, rows in _scopes(mentions, np.flatnonzero(times >= 0)):
        tests.append(_best_splits(mentions, rows, times[rows]))
        products += [product] * tests[-1].shape[1]
    if not products:
        return []
    columns, since, tries, *counts = np.concatenate(tests, axis=1)
    contrast = Contrast(*counts)
    before, after = (shares.tolist() for shares in contrast.shares())
    changes = []
    for i in discoveries(contrast, tries):
        point, aspect, kind = mentions.subjects.all[columns[i]]
        month = months[since[i]]
        changes.append(Change(products[i], point, aspect, kind, month, before[i], after[i]))
    return changes


def _scopes(mentions: Mentions, dated: np.ndarray) -> Iterator[tuple[str | None, np.ndarray]]:
    """All the dated reviews, and those of each product that has enough."""
    if len(dated) < 2 * _SHORTEST_PERIOD:
        return
    yield None, dated
    codes = mentions.products.codes[dated]
    ends = np.bincount(codes).cumsum()
    by_product = np.split(dated[codes.argsort(kind="stable")], ends[:-1])
    for product, rows in zip(mentions.products.places, by_product, strict=False):
        if product is not None and 2 * _SHORTEST_PERIOD <= len(rows) < len(dated):
            yield product, rows


def _best_splits(mentions: Mentions, rows: np.ndarray, times: np.ndarray) -> np.ndarray:
    """(7, subjects): column, month, the number of months tried, and the fields of a Contrast."""
    months, codes, sizes = np.unique(times, return_inverse=True, return_counts=True)
    earlier = sizes.cumsum()
    [splits] = np.nonzero((earlier >= _SHORTEST_PERIOD) & (len(rows) - earlier >= _SHORTEST_PERIOD))
    if not len(splits):
        return np.zeros((7, 0), "int64")
    said = sum_by(codes, len(months), mentions.table[rows]).toarray().cumsum(0)
    columns = mentions.subjects.reported
    columns = columns[said[-1, columns] >= _FEWEST_SAYING]
    before, earlier = said[np.ix_(splits, columns)], earlier[splits, None]
    counts = np.broadcast_arrays(before, earlier, said[-1, columns] - before, len(rows) - earlier)
    best = Contrast(*counts).strength().round(6).argmax(0)
    at_best = (each[best, np.arange(len(columns))] for each in counts)
    return np.stack([columns, months[splits[best] + 1], np.full_like(best, len(splits)), *at_best])
