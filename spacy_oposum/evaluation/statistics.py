"""Significance of a difference between systems, and agreement between annotators."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike


def paired_bootstrap(system: ArrayLike, rival: ArrayLike, samples: int = 10_000) -> float:
    """The p-value of "the system is no better than its rival" (Koehn 2004).

    Both have one score a test item. Items are resampled with replacement, the same for both.
    """
    gains = np.asarray(system, dtype=float) - np.asarray(rival, dtype=float)
    means = np.random.default_rng(0).choice(gains, size=(samples, len(gains))).mean(axis=1)
    return float(((means <= 0).sum() + 1) / (samples + 1))


def mean_kappa(votes: ArrayLike) -> float:
    """Cohen's kappa, averaged over the pairs of annotators. `votes` is (items, annotators)."""
    from sklearn.metrics import cohen_kappa_score

    pairs = combinations(np.asarray(votes).T, 2)
    return float(np.mean([cohen_kappa_score(first, second) for first, second in pairs]))
