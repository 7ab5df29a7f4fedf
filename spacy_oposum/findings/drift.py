"""How the reviews themselves changed over time, which the tests of changes allow for."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, ndtri

from .mentions import Mentions, month_of
from .significance import FEWEST_A_SIDE, LEAST_RATIO

_BEYOND_CHANCE = 0.001
_LEAST_ASSOCIATION = 0.2  # Cramér's V of product and half, beyond what chance gives


class Drift(NamedTuple):
    """The distinct dated reviews from `since` on, about half of them, against the earlier ones."""

    dated: int
    months: int = 0
    since: str | None = None
    lengths: tuple[int, int] | None = None  # typical characters before and after, if they differ
    mix_moved: bool = False  # other products are reviewed


def find_drift(mentions: Mentions) -> Drift:
    ordinals = mentions.facts["month"]
    rows = np.flatnonzero((ordinals >= 0) & mentions.facts["distinct"])
    months, sizes = np.unique(ordinals[rows], return_counts=True)
    if len(months) < 2:
        return Drift(len(rows), len(months))
    since = months[1 + np.abs(sizes.cumsum()[:-1] - len(rows) / 2).argmin()].item()
    later = ordinals[rows] >= since
    if min(later.sum(), (~later).sum()) < FEWEST_A_SIDE:
        return Drift(len(rows), len(months))
    lengths = _lengths(mentions.facts["length"][rows], later)
    moved = _mix_moved(mentions.products.codes[rows], later)
    return Drift(len(rows), len(months), month_of(since), lengths, moved)


def _lengths(lengths: np.ndarray, later: np.ndarray) -> tuple[int, int] | None:
    """Geometric means, since a few reviews are very long."""
    before, after = halves = [np.log(lengths[half].clip(1)) for half in (~later, later)]
    error = np.sqrt(sum(half.var() / len(half) for half in halves))
    least = max(np.log(LEAST_RATIO), ndtri(1 - _BEYOND_CHANCE / 2) * error)
    if abs(after.mean() - before.mean()) < least:
        return None
    return round(np.exp(before.mean())), round(np.exp(after.mean()))


def _mix_moved(products: np.ndarray, later: np.ndarray) -> bool:
    _, products, sizes = np.unique(products, return_inverse=True, return_counts=True)
    share, freedom = later.mean(), len(sizes) - 1
    excess = np.bincount(products, later) - sizes * share
    chi_square = (excess**2 / (sizes * share * (1 - share))).sum()
    large = chi_square - freedom >= _LEAST_ASSOCIATION**2 * len(later)
    return bool(large and chdtrc(freedom, chi_square) < _BEYOND_CHANCE)
