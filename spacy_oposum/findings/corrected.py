"""Shares of reviews, corrected by a random sample that a person has checked.

With yes-or-no predictions, prediction-powered inference (Angelopoulos et al. 2023) at its best
weight (PPI++) is the estimate stratified by the prediction:

    share = q P(said | counted) + (1 - q) P(said | not counted)

q is known from all the reviews, and the two rates come from the checked ones. A normal interval
fails for rare aspects, so each rate gets a beta interval, and the two are joined by the method of
variance estimates recovery (Zou and Donner 2008).
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..summary.records import NEGATIVE, POSITIVE

LEVEL = 0.9
SIGNS = (POSITIVE, NEGATIVE)
# Halfway from Jeffreys' interval (0), which covered some aspects' shares only 84% of the time on
# the labelled sets' training splits, to Clopper and Pearson's (0.5), which is needlessly wide.
_CAUTION = 0.25


class CheckedShare(NamedTuple):
    aspect: str
    sentiment: str
    precision: float | None  # None if the pipeline counted no checked review
    recall: float | None  # None if no checked review says it
    counted: float  # the pipeline's own share
    share: float
    low: float
    high: float


class CheckedPoint(NamedTuple):
    id: str
    label: str
    precision: float | None
    recall: float | None
    counted: float
    share: float
    low: float
    high: float


class Checked(NamedTuple):
    reviews: int
    aspects: list[CheckedShare]
    points: Sequence[CheckedPoint] = ()


class Stratum(NamedTuple):
    reviews: float
    checked: int
    said: int  # of the checked ones
    presumed: bool  # the pipeline's answer, which stands if none was checked


def corrected_shares(
    aspects: Sequence[str],
    counted: np.ndarray,
    places: Sequence[int],
    said: np.ndarray,
    drawn_from: np.ndarray | None = None,
) -> Checked:
    """counted: (reviews, aspects, signs), the pipeline's answers.

    said: (checked reviews, aspects, signs), a person's, for the reviews at `places`.
    drawn_from: (reviews,), those that could be drawn, if not all. They stand for the others.
    """
    shares = [
        CheckedShare(
            aspect,
            sentiment,
            *corrected_share(counted[:, column, side], places, said[:, column, side], drawn_from),
        )
        for column, aspect in enumerate(aspects)
        for side, sentiment in enumerate(SIGNS)
    ]
    return Checked(len(places), shares)


def corrected_share(
    counted: np.ndarray, places: Sequence[int], said: np.ndarray, drawn_from: np.ndarray | None
) -> tuple[float | None, float | None, float, float, float, float]:
    """The same for one yes-or-no question: the figures of a `CheckedShare` or `CheckedPoint`."""
    pool = counted if drawn_from is None else counted[drawn_from]
    found, size = counted[places], len(counted) * int(pool.sum()) / len(pool)
    yes = Stratum(size, int(found.sum()), int(said[found].sum()), True)
    no = Stratum(len(counted) - size, int((~found).sum()), int(said[~found].sum()), False)
    precision = yes.said / yes.checked if yes.checked else None
    recall = yes.said / (yes.said + no.said) if yes.said + no.said else None
    return precision, recall, float(counted.mean()), *stratified_share([yes, no])


def stratified_share(strata: Sequence[Stratum]) -> tuple[float, float, float]:
    """The share and its interval, which closes as the checked reviews near all of them."""
    count = below = above = 0.0
    for reviews, checked, said, _ in (stratum for stratum in strata if stratum.checked):
        rate, low, high = _rate(said, checked)
        unchecked = (reviews - checked) / max(reviews - 1, 1)
        count += reviews * rate
        below += (reviews * (rate - low)) ** 2 * unchecked
        above += (reviews * (high - rate)) ** 2 * unchecked
    count = round(count, 6)  # so that a whole number is not widened by its last bit
    # Of a stratum that the sample missed, none or all may say it.
    missed = [stratum for stratum in strata if not stratum.checked]
    fewest = math.floor(count - math.sqrt(below))
    most = math.ceil(count + math.sqrt(above) + sum(stratum.reviews for stratum in missed))
    count += sum(stratum.reviews for stratum in missed if stratum.presumed)
    total = round(sum(stratum.reviews for stratum in strata))
    fewest = max(fewest, sum(stratum.said for stratum in strata))
    most = min(most, total - sum(stratum.checked - stratum.said for stratum in strata))
    return count / total, fewest / total, most / total


def _rate(said: int, checked: int) -> tuple[float, float, float]:
    from scipy.special import betaincinv

    tail, yes, no = (1 - LEVEL) / 2, said + 0.5, checked - said + 0.5
    low = betaincinv(yes - _CAUTION, no + _CAUTION, tail) if said else 0
    high = betaincinv(yes + _CAUTION, no - _CAUTION, 1 - tail) if said < checked else 1
    return said / checked, float(low), float(high)
