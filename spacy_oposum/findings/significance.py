"""Whether a group of reviews says something more or less often than others that are like it.

This is the Cochran-Mantel-Haenszel test, for many groups and subjects at once. In each stratum
that holds both sides, m of the n reviews say it and the group has the share w. The group's count
is set against

    E = sum of m w        V = sum of w (1 - w) m (n - m) / (n - 1)

A stratum is a product and a class of length. Lengths still differ within a class, so E is also
worked out from the group's share of the characters, and only a count beyond both is a difference.
But a new complaint itself makes reviews longer. So where the reviews that do not say it are as
long on both sides, length explains nothing, and the strata are the products alone.

Chi-square fails for a handful of reviews in a small group, so the tail is that of a binomial
with this mean and variance.
"""

from bisect import bisect_left
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import betainc, rel_entr

from ..summary.records import ScoredReview
from .sums import dense_rows

FALSE_DISCOVERY_RATE = 0.05
# With very many reviews any difference is beyond chance; a smaller ratio is not worth a line.
LEAST_RATIO = 1.2
FEWEST_A_SIDE = 20  # reviews in a period: fewer give no share to speak of
FEWEST_SAYING = 5  # fewer would seldom be significant, and would only weaken the other tests
LIKE_LENGTHS = 1.1  # a ratio of mean lengths, which could explain half of LEAST_RATIO at most
_CLAUSES = (3, 6, 12, 24)  # the most in each class of length
_BLOCK_VALUES = 1_000_000  # in one array, at a time


def length_class(review: ScoredReview) -> int:
    return bisect_left(_CLAUSES, len(review.opinions))


class Compared(NamedTuple):
    """The reviews in a comparison."""

    said: csr_array  # (reviews, subjects)
    products: np.ndarray
    length_classes: np.ndarray
    lengths: np.ndarray  # in characters

    def rows(self, rows: np.ndarray) -> "Compared":
        return Compared(*(values[rows] for values in self))

    def often_said(self) -> list[int]:
        """The subjects that are worth a test."""
        return np.flatnonzero(self.said.sum(0) >= FEWEST_SAYING).tolist()


class Contrast(NamedTuple):
    """Arrays of (groups, subjects), or a selection from them."""

    share: np.ndarray  # of the group's reviews that say it
    others: np.ndarray  # of the other reviews
    # The rest is of the strata that hold both sides, and of the side that says it more.
    observed: np.ndarray
    expected: np.ndarray
    total: np.ndarray
    scale: np.ndarray  # the binomial's variance over V; 0 where there is nothing to report
    variance: np.ndarray

    def at(self, *index: np.ndarray | int) -> "Contrast":
        return Contrast(*(values[index] for values in self))

    def strength(self) -> np.ndarray:
        """The G statistic, which ranks differences where p-values would all be 0."""
        rest = rel_entr(self.total - self.observed, self.total - self.expected)
        deviance = np.where(self.scale > 0, rel_entr(self.observed, self.expected) + rest, 0)
        return (2 * self.scale * deviance).round(6)

    def p_values(self) -> np.ndarray:
        """Two-sided, and 1 for a ratio under `LEAST_RATIO`: a later filter would void the FDR."""
        hits, trials = (self.observed - 0.5) * self.scale + 0.5, self.total * self.scale
        tail = betainc(hits, trials - hits + 1, self.expected / self.total.clip(1))
        return np.where(self.scale > 0, (2 * tail).clip(0, 1), 1)


class Comparison:
    """Sets groups of reviews against the others. A group is some cells, such as months."""

    def __init__(self, reviews: Compared, cells: np.ndarray, width: int) -> None:
        """cells: (reviews,), from 0 to `width`."""
        self._said, self._lengths, self._cells = reviews.said.tocsc(), reviews.lengths, cells
        self._sizes = np.stack([np.bincount(cells, w, width) for w in (None, reviews.lengths)])
        strata = reviews.products.astype("int64") * (len(_CLAUSES) + 1) + reviews.length_classes
        self._by_product = _Strata(reviews.products, np.ones(len(cells)), cells, width)
        self._by_length = _Strata(strata, reviews.lengths.clip(1), cells, width)

    def saying(self, column: int) -> np.ndarray:
        """The reviews that say it, in each cell."""
        return np.bincount(self._cells[self._said[:, [column]].indices], None, self._sizes.shape[1])

    def contrast(self, columns: Sequence[int], groups: np.ndarray, first: int = 0) -> Contrast:
        """groups: (groups, cells), 1 for a group's own. Only those cells, from `first`, count."""
        ends = np.diff(self._said.indptr)[columns].cumsum() // _BLOCK_VALUES
        chunks = np.split(np.array(columns, int), np.flatnonzero(np.diff(ends)) + 1)
        parts = (self._contrast(chunk, groups, first) for chunk in chunks)  # to bound the memory
        return Contrast(*map(np.hstack, zip(*parts, strict=True)))

    def _contrast(self, columns: np.ndarray, groups: np.ndarray, first: int) -> Contrast:
        span, groups = slice(first, first + groups.shape[1]), groups.astype(float)
        hits = self._said[:, columns].tocoo()
        cells = self._cells[hits.row] - first
        within = (cells >= 0) & (cells < groups.shape[1])
        rows, subjects, shape = hits.row[within], hits.col[within], (groups.shape[1], len(columns))
        places = np.ravel_multi_index((cells[within], subjects), shape)
        # (reviews or characters, cells, subjects), and then with the group or the others in front
        said = np.stack([np.bincount(places, w, prod(shape)) for w in (None, self._lengths[rows])])
        said, sides = said.reshape(2, *shape), np.stack([groups, 1 - groups])[:, None]
        saying, silent = sides @ said, sides @ (self._sizes[:, span, None] - said)

        means = silent[:, 1] / silent[:, 0].clip(1)
        sums = np.where(
            means.max(0) <= LIKE_LENGTHS * means.min(0),
            self._by_product.sums(rows, subjects, len(columns), groups, span),
            self._by_length.sums(rows, subjects, len(columns), groups, span),
        )
        share, others = saying[:, 0] / (saying + silent)[:, 0].clip(1)
        return _judged(saying[0, 0], share, others, sums)


class _Strata:
    def __init__(self, keys: np.ndarray, lengths: np.ndarray, cells: np.ndarray, width: int):
        known, self._codes = np.unique(keys, return_inverse=True)
        self._reviews, self._characters = (
            csr_array((values, (self._codes, cells)), (len(known), width), float)
            for values in (np.ones(len(cells)), lengths)
        )

    def sums(
        self, rows: np.ndarray, subjects: np.ndarray, count: int, groups: np.ndarray, span: slice
    ) -> np.ndarray:
        """Of reviews that say one of `count` subjects, as pairs of a row and a subject.

        (5, groups, subjects): those in the strata that the group has to itself, and in those that
        it shares; E by reviews and by characters; and V.
        """
        sums, strata = np.zeros((5, len(groups), count)), self._codes[rows]
        total, width = self._reviews.shape
        step = _BLOCK_VALUES // max(width, *sums.shape) + 1
        for start in range(0, total, step):
            end = min(start + step, total)
            inside = (strata >= start) & (strata < end)
            places = (strata[inside] - start) * count + subjects[inside]
            m = np.bincount(places, None, (end - start) * count).reshape(end - start, count)
            m = m[relevant := m.any(1)].astype(float)
            reviews, characters = (
                dense_rows(table, start, end)[relevant, span]
                for table in (self._reviews, self._characters)
            )
            n = reviews.sum(1, keepdims=True)
            w = reviews @ groups.T / n
            by_length = characters @ groups.T / characters.sum(1)[:, None]
            shared = (w > 0) & (w < 1)
            for term, weights in enumerate([w == 1, shared, w * shared, by_length * shared]):
                sums[term] += weights.T @ m
            sums[4] += (w * (1 - w)).T @ (m * (n - m) / (n - 1).clip(1))
        return sums


def _judged(said: np.ndarray, share: np.ndarray, others: np.ndarray, sums: np.ndarray) -> Contrast:
    unopposed, total, by_reviews, by_length, variance = sums
    observed = said - unopposed
    expected = observed.clip(np.minimum(by_reviews, by_length), np.maximum(by_reviews, by_length))
    more = observed > expected
    observed, expected = (np.where(more, count, total - count) for count in (observed, expected))
    matters = (
        (observed * (total - expected) >= LEAST_RATIO * expected * (total - observed))
        & np.where(more, share >= LEAST_RATIO * others, others >= LEAST_RATIO * share)
        & (observed > expected)
        & (variance > 0)
    )
    binomial = expected * (1 - expected / total.clip(1))
    scale = np.divide(binomial, variance, out=np.zeros_like(variance), where=matters)
    return Contrast(share, others, observed, expected, total, scale, variance)


def cutoff(p_values: np.ndarray, rate: float = FALSE_DISCOVERY_RATE) -> float:
    """Benjamini and Hochberg's: the p-values up to it are discoveries. Negative if none is.

    SciPy has this too, in a module that takes longer to import than a small export to analyse.
    """
    limits = rate * np.arange(1, len(p_values) + 1) / max(len(p_values), 1)
    return float(limits[np.sort(p_values) <= limits].max(initial=-1))
