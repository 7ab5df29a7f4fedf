"""Greedy choice of quotes that do not repeat each other."""

from typing import NamedTuple

import numpy as np


class Selection(NamedTuple):
    """The settings of `opinion_summarizer`, which documents them."""

    agreement: float
    max_similarity: float
    whole_quotes: bool
    balance: bool


def choose(
    scores: np.ndarray, vectors: np.ndarray, costs: np.ndarray, budget: int, max_similarity: float
) -> list[int]:
    """The best that still fit the budget. Each is compared with the chosen ones only."""
    scores = scores.astype("float64")
    chosen = []
    while len(scores):
        scores[costs > budget] = -np.inf
        best = int(scores.argmax())
        if scores[best] == -np.inf:
            break
        chosen.append(best)
        budget -= costs[best]
        scores[vectors @ vectors[best] > max_similarity + 1e-4] = scores[best] = -np.inf
    return chosen
