"""Groups statements: too finely at first, by facility location, and then by dropping repeats."""

import torch
from torch import Tensor
from torch.nn import functional

# Chosen on the coded corpus's development domains, Banking77's training split and the small cases.
_APART = 1.05  # two groups' distance, in their own spread, below which they say the same
_LEAST_SPREAD = 0.28  # a few wordings, repeated, hide how far others of their point would lie
_REFINEMENTS = 2
_MIXED = 0.5  # of its distance from the nearest centre, that the sum of several leaves


def choose_candidates(
    closeness: Tensor, weights: Tensor, covered: Tensor, *, least_gain: float, most: int
) -> list[int]:
    """Each one adds the most to the weighted sum of the statements' closeness to their nearest.

    closeness: (candidates, statements), from 0 to 1. covered: (statements,) the same, so far.
    """
    gains = (closeness - covered).clamp_(min=0) @ weights
    chosen: list[int] = []
    while len(chosen) < min(most, len(gains)) and gains.max() >= least_gain:
        chosen.append(best := int(gains.argmax()))
        raised = covered.maximum(closeness[best])
        [moved] = (raised > covered).nonzero().T
        lost = closeness[:, moved].minimum(raised[moved]).sub_(covered[moved]).clamp_(min=0)
        gains -= lost @ weights[moved]
        covered, gains[best] = raised, 0
    return chosen


def settle(vectors: Tensor, weights: Tensor, centres: Tensor, fixed: int, related: float) -> Tensor:
    """Moves each centre to its statements' mean, and drops those that repeat earlier ones.

    The first `fixed` centres stay as they are, and are not returned.
    """
    centres, masses, spreads = _refined(vectors, weights, centres, fixed, related)
    spread = (spreads + spreads[:, None]) / (masses + masses[:, None]).clamp(min=1e-6)
    apart = (1 - centres @ centres.T) / spread.clamp(min=_LEAST_SPREAD)
    kept = list(range(fixed))
    for place in range(fixed, len(centres)):
        if centres[place].any() and (apart[place, kept] >= _APART).all():
            kept.append(place)
    kept = [place for place in kept if place < fixed or not _is_mixture(centres, place, kept)]
    return _refined(vectors, weights, centres[kept], fixed, related)[0][fixed:]


def _is_mixture(centres: Tensor, place: int, kept: list[int]) -> bool:
    """Whether it stands for clauses that list several of the other points."""
    others = centres[[other for other in kept if other != place]]
    cosines, nearest = (others @ centres[place]).topk(min(3, len(others)))
    if len(others) < 2:
        return False
    fit = (functional.normalize(others[nearest].cumsum(0)) @ centres[place]).max()
    return bool(1 - fit < _MIXED * (1 - cosines[0]))


def _refined(
    vectors: Tensor, weights: Tensor, centres: Tensor, fixed: int, related: float
) -> tuple[Tensor, Tensor, Tensor]:
    """-> the centres; the weight of each one's statements; their weighted distance from it"""
    for _ in range(_REFINEMENTS):
        cosines, nearest = (vectors @ centres.T).max(1)
        shares = weights * (cosines - related).clamp(min=0)
        sums = torch.zeros_like(centres).index_add_(0, nearest, vectors * shares[:, None])
        centres = torch.cat([centres[:fixed], functional.normalize(sums[fixed:])])
    shares = weights * (cosines > related)
    sums = torch.zeros_like(centres).index_add_(0, nearest, vectors * shares[:, None])
    masses = centres.new_zeros(len(centres)).index_add_(0, nearest, shares)
    return centres, masses, masses - (sums * centres).sum(1)
