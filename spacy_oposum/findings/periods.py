"""Parts a series of months into periods in which a subject's share is steady."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .significance import FEWEST_A_SIDE, Compared, Comparison, Contrast

LONGEST_SPIKE = 3  # months
_SPIKES_SHARE = 0.25  # of the error rate; the rest is for lasting changes


class Shift(NamedTuple):
    """The months from `start` up to `end`, against the others from `first` up to `last`."""

    first: int
    start: int
    end: int
    last: int

    @property
    def is_spike(self) -> bool:
        return self.end < self.last


class Series:
    """Dated reviews. Months are known by their place in `months`, which counts from year 0."""

    def __init__(self, reviews: Compared, ordinals: np.ndarray) -> None:
        self.months, places, sizes = np.unique(ordinals, return_inverse=True, return_counts=True)
        self._comparison = Comparison(reviews, places, len(sizes))
        self._before = [0, *sizes.cumsum().tolist()]  # the reviews before each month
        self._harmonic = (1 / np.arange(1, len(sizes) + 1)).sum()

    def candidates(self, first: int, last: int) -> list[Shift]:
        """Each lasting change and each spike that leaves enough reviews in every period."""

        def enough(*bounds: int) -> bool:
            before = self._before
            return all(
                before[end] - before[start] >= FEWEST_A_SIDE for start, end in pairwise(bounds)
            )

        return [
            Shift(first, start, end, last)
            for start in range(first + 1, last)
            if enough(first, start, last)
            for end in (*range(start + 1, min(start + LONGEST_SPIKE + 1, last)), last)
            if end == last or (self._is_short(start, end) and enough(start, end, last))
        ]

    def tries(self, shift: Shift) -> float:
        """Bonferroni's factor for having tried every month, weighted to favour recent ones."""
        if shift.is_spike:
            return LONGEST_SPIKE * len(self.months) / _SPIKES_SHARE
        return (len(self.months) - shift.start) * self._harmonic / (1 - _SPIKES_SHARE)

    def best(
        self, columns: list[int], shifts: list[Shift]
    ) -> tuple[np.ndarray, np.ndarray, Contrast]:
        """Each subject's likeliest of shifts over one span, its corrected p-value and contrast."""
        first, _, _, last = shifts[0]
        _, starts, ends, _ = np.array(shifts).T[:, :, None]
        months = np.arange(first, last)
        each = self._comparison.contrast(columns, (months >= starts) & (months < ends), first)
        dips = (ends < last) & (each.share <= each.others)
        each.scale[dips] = 0
        tries = np.array(list(map(self.tries, shifts)))
        best = (each.strength() - 2 * np.log(tries[:, None])).round(6).argmax(0)
        chosen = each.at(best, np.arange(len(best)))
        return best, chosen.p_values() * tries[best], chosen

    def shifts(self, column: int, level: float) -> list[tuple[Shift, Contrast]]:
        """One subject's, with a corrected p-value up to `level`.

        Binary segmentation proposes the periods. Each is then tested against its neighbours, and
        the weakest is joined to them until all hold.
        """
        bounds = [0, *self._split(column, 0, len(self.months), level), len(self.months)]
        while shifts := list(self._between(column, bounds)):
            _, p_values, contrasts = zip(
                *(self.best([column], [shift]) for shift in shifts), strict=True
            )
            if max(p_values) <= level:
                return [(shift, each.at(0)) for shift, each in zip(shifts, contrasts, strict=True)]
            bounds.remove(shifts[np.argmax(p_values)].start)
        return []

    def _split(self, column: int, first: int, last: int, level: float) -> list[int]:
        if not (shifts := self.candidates(first, last)):
            return []
        [best], [p], _ = self.best([column], shifts)
        if p > level:
            return []
        _, start, end, _ = shift = shifts[best]
        earlier = self._split(column, first, start, level)
        if shift.is_spike:
            return [*earlier, start, end, *self._split(column, end, last, level)]
        return [*earlier, start, *self._split(column, start, last, level)]

    def _between(self, column: int, bounds: list[int]) -> Iterator[Shift]:
        """A short period above both its neighbours is one spike, not a rise and a fall."""
        said = self._comparison.saying(column)
        shares = np.add.reduceat(said, bounds[:-1]) / np.diff([self._before[b] for b in bounds])
        period = 1
        while period < len(shares):
            first, start, end = bounds[period - 1 : period + 2]
            peak = period + 1 < len(shares) and shares[period - 1 : period + 2].argmax() == 1
            spike = peak and self._is_short(start, end)
            yield Shift(first, start, end, bounds[period + 2] if spike else end)
            period += 2 if spike else 1

    def _is_short(self, start: int, end: int) -> bool:
        return self.months[end - 1] - self.months[start] < LONGEST_SPIKE
