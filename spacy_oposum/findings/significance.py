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
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..summary.records import ScoredReview
from .sums import sum_by

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FALSE_DISCOVERY_RATE = 0.05
# With very many reviews any difference is beyond chance; a smaller ratio is not worth a line.
LEAST_RATIO = 1.2
FEWEST_A_SIDE = 20  # reviews in a period: fewer give no share to speak of
FEWEST_SAYING = 5  # fewer would seldom be significant, and would only weaken the other tests
LIKE_LENGTHS = 1.1  # a ratio of mean lengths, which could explain half of LEAST_RATIO at most
_CLAUSES = (3, 6, 12, 24)  # the most in each class of length
_BLOCK_CELLS = 1_000_000  # of strata by groups, at a time


def length_class(review: ScoredReview) -> int:
    return bisect_left(_CLAUSES, len(review.opinions))


class Compared(NamedTuple):
    """The reviews in a comparison."""

    said: "csr_array"  # (reviews, subjects)
    products: np.ndarray
    length_classes: np.ndarray
    lengths: np.ndarray  # in characters

    def rows(self, rows: np.ndarray) -> "Compared":
        return Compared(*(values[rows] for values in self))

    def columns(self, columns: np.ndarray | list[int]) -> "Compared":
        return self._replace(said=self.said[:, columns])

    def often_said(self) -> np.ndarray:
        """The subjects that are worth a test."""
        return np.flatnonzero(self.said.sum(0) >= FEWEST_SAYING)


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
        from scipy.special import rel_entr

        rest = rel_entr(self.total - self.observed, self.total - self.expected)
        deviance = np.where(self.scale > 0, rel_entr(self.observed, self.expected) + rest, 0)
        return (2 * self.scale * deviance).round(6)

    def p_values(self) -> np.ndarray:
        """Two-sided, and 1 for a ratio under `LEAST_RATIO`: a later filter would void the FDR."""
        from scipy.special import betainc

        hits, trials = (self.observed - 0.5) * self.scale + 0.5, self.total * self.scale
        tail = betainc(hits, trials - hits + 1, self.expected / self.total.clip(1))
        return np.where(self.scale > 0, (2 * tail).clip(0, 1), 1)


def contrast(reviews: Compared, cells: np.ndarray, groups: np.ndarray) -> Contrast:
    """Each group against all the other reviews.

    cells: (reviews,), such as each one's month. groups: (groups, cells), 1 for a group's own.
    """
    groups, ones = groups.astype(float), np.ones(len(cells))

    def sides(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(2, groups, subjects): each side's reviews that say it, and that do not."""
        said = sum_by(cells, groups.shape[1], reviews.said, weights).toarray()
        every = np.bincount(cells, weights, groups.shape[1])[:, None]
        both = np.stack([groups, 1 - groups])
        return both @ said, both @ (every - said)

    (saying, silent), (_, silent_characters) = sides(ones), sides(reviews.lengths.astype(float))
    said, (share, others) = saying[0], saying / (saying + silent).clip(1)
    means = silent_characters / silent.clip(1)
    like_lengths = means.max(0) <= LIKE_LENGTHS * means.min(0)
    strata = reviews.products.astype("int64") * (len(_CLAUSES) + 1) + reviews.length_classes
    unopposed, total, by_reviews, by_length, variance = np.where(
        like_lengths,
        _sums(reviews.said, reviews.products, ones, cells, groups),
        _sums(reviews.said, strata, reviews.lengths, cells, groups),
    )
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


def _sums(
    table: "csr_array",
    strata: np.ndarray,
    lengths: np.ndarray,
    cells: np.ndarray,
    groups: np.ndarray,
) -> np.ndarray:
    """(5, groups, subjects): those that say it in the strata that the group has to itself, and
    in those that it shares; E by reviews and by characters; and V.
    """
    from scipy.sparse import csr_array

    known, strata = np.unique(strata, return_inverse=True)
    said = sum_by(strata, len(known), table)
    counts, characters = (
        csr_array((values, (strata, cells)), (len(known), groups.shape[1]))
        for values in (np.ones(len(cells)), lengths.clip(1).astype(float))
    )
    sums = np.zeros((5, len(groups), said.shape[1]))
    relevant, step = np.flatnonzero(np.diff(said.indptr)), _BLOCK_CELLS // max(sums.shape) + 1
    for start in range(0, len(relevant), step):
        block = relevant[start : start + step]
        m, n = said[block].toarray().astype(float), counts[block].sum(1)[:, None]
        w = counts[block] @ groups.T / n
        by_length = characters[block] @ groups.T / characters[block].sum(1)[:, None]
        shared = (w > 0) & (w < 1)
        for term, weights in enumerate([w == 1, shared, w * shared, by_length * shared]):
            sums[term] += weights.T @ m
        sums[4] += (w * (1 - w)).T @ (m * (n - m) / (n - 1).clip(1))
    return sums


def cutoff(p_values: np.ndarray, rate: float = FALSE_DISCOVERY_RATE) -> float:
    """Benjamini and Hochberg's: the p-values up to it are discoveries. Negative if none is.

    SciPy has this too, in a module that takes longer to import than a small export to analyse.
    """
    limits = rate * np.arange(1, len(p_values) + 1) / max(len(p_values), 1)
    return float(limits[np.sort(p_values) <= limits].max(initial=-1))


def differing(
    said: np.ndarray,
    in_group: np.ndarray,
    products: np.ndarray,
    classes: np.ndarray,
    lengths: np.ndarray,
) -> np.ndarray:
    """(subjects,): where one group differs from the rest. The page's Compare view does the same."""
    from scipy.sparse import csr_array

    reviews = Compared(csr_array(said.astype("int32")), products, classes, lengths)
    tested, found = reviews.often_said(), np.zeros(said.shape[1], bool)
    [p] = contrast(reviews.columns(tested), in_group.astype(int), np.array([[0, 1]])).p_values()
    found[tested] = p <= cutoff(p)
    return found
