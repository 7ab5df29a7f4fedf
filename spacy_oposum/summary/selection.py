"""Greedy choice of quotes that do not repeat each other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .records import GENERAL, POSITIVE, Quote

Kind = tuple[str, str]  # an aspect and a sentiment

_PULL = 0.6  # how far the counts outweigh salience, once there are many reviews
_MANY_REVIEWS = 40
_GENERAL_DISCOUNT = 0.2  # "love it" is said most often, and tells a reader least
_FLOOR = 0.5  # of the best score: a shorter summary beats one that is padded
_ENOUGH = 0.5  # of the budget, up to which the floor does not apply


class Selection(NamedTuple):
    """The settings of `opinion_summarizer`, which documents them."""

    agreement: float
    max_similarity: float
    whole_quotes: bool
    balance: bool


class Proportions:
    """Favours the aspects and the side that are short of their share of the quotes.

    This is the Sainte-Laguë rule for seats, softened while there are few reviews to count.
    """

    def __init__(self, quotes: Sequence[Quote], counts: Mapping[Kind, int], reviews: int):
        kinds = [((quote.aspects or (GENERAL,))[0], quote.sentiment) for quote in quotes]
        votes: dict[Kind, float] = {
            kind: count * (_GENERAL_DISCOUNT if kind[0] == GENERAL else 1)
            for kind, count in sorted(counts.items())
        }
        sides: dict[str, float] = defaultdict(float)
        for (_, sentiment), count in votes.items():
            sides[sentiment] += count
        numbers = {name: i for i, name in enumerate([*votes, *sides])}
        self._parties = np.array([[numbers[kind], numbers[kind[1]]] for kind in kinds])
        self._votes = np.array([*votes.values(), *sides.values()])
        self._seats = np.zeros(len(numbers))
        self._pull = _PULL * reviews / (reviews + _MANY_REVIEWS)

    def weights(self) -> np.ndarray:
        return ((self._votes / (2 * self._seats + 1)) ** self._pull)[self._parties].prod(1)

    def record(self, index: int) -> None:
        self._seats[self._parties[index]] += 1


def choose(
    quotes: Sequence[Quote],
    scores: np.ndarray,
    vectors: np.ndarray,
    *,
    costs: np.ndarray,
    budget: int,
    max_similarity: float,
    proportions: Proportions | None = None,
) -> list[Quote]:
    """The best quotes that fit the budget. Each is compared with the chosen ones only."""
    available = costs <= budget
    strong = scores >= _FLOOR * scores.max()
    positive = np.array([quote.sentiment == POSITIVE for quote in quotes])
    chosen: list[Quote] = []
    left = budget
    while available.any():
        weighted = scores * proportions.weights() if proportions else scores
        best = int(np.where(available, weighted, -np.inf).argmax())
        available[best] = False
        if any(_overlap(quotes[best], quote) for quote in chosen):
            continue
        chosen.append(quotes[best])
        left -= costs[best]
        similar = vectors @ vectors[best] > max_similarity + 1e-4
        if proportions:
            proportions.record(best)
            similar &= positive == positive[best]  # to disagree is not to repeat
            available &= strong | (left > (1 - _ENOUGH) * budget)
        available &= (costs <= left) & ~similar
    return chosen


def _overlap(a: Quote, b: Quote) -> bool:
    return a.review == b.review and a.start < b.end and b.start < a.end
