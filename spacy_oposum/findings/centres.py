"""Chooses the labels that cover some statements, by facility location, and drops the repeats."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

# Chosen on the coded corpus's development domains, Banking77's training split and the small cases.
_APART = 0.8  # two groups' distance, in their own spread, below which they say the same
_LEAST_SPREAD = 0.28  # a few wordings, repeated, hide how far others of their point would lie
_DOUBT, _WIDE = 25, 0.48  # small groups are taken to have so many more statements, so far out
_MIXED = 0.3  # of its distance from the nearest centre, that the sum of several leaves


class Groups(NamedTuple):
    centres: Tensor  # (groups, width), at unit length; zeros for an empty group
    masses: Tensor  # (groups,) the weight of each one's statements
    spreads: Tensor  # (groups,) their weighted distance from its centre


def choose_candidates(
    closeness: Tensor, weights: Tensor, given: list[int], *, least_gain: float, most: int
) -> list[int]:
    """Each one adds the most to the weighted sum of the statements' closeness to their nearest.

    closeness: (statements, candidates), from 0 to 1. given: Those chosen already, which lead.
    """
    covered = functional.pad(closeness[:, given], (0, 1)).amax(1)
    gains = weights @ (closeness - covered[:, None]).clamp_(min=0)
    chosen: list[int] = []
    while len(chosen) < min(most, len(gains)) and gains.max() >= least_gain:
        chosen.append(best := int(gains.argmax()))
        [moved] = (closeness[:, best] > covered).nonzero().T
        before, after = covered[moved, None], closeness[moved, best, None]
        gains -= weights[moved] @ closeness.index_select(0, moved).clamp_(before, after).sub_(
            before
        )
        covered[moved], gains[best] = after[:, 0], 0
    return given + chosen


def group_around(anchors: Tensor, vectors: Tensor, weights: Tensor, related: float) -> Groups:
    """Each statement joins its nearest anchor, if their cosine is above `related`."""
    cosines, nearest = (vectors @ anchors.T).max(1)
    shares = weights * (cosines - related).clamp(min=0)
    sums = torch.zeros_like(anchors).index_add_(0, nearest, vectors * shares[:, None])
    masses = anchors.new_zeros(len(anchors)).index_add_(0, nearest, shares)
    return Groups(functional.normalize(sums), masses, masses - sums.norm(dim=1))


def distinct(groups: Groups, fixed: int) -> list[int]:
    """The first `fixed`, and those that neither repeat an earlier one nor list several others."""
    centres, masses, spreads = groups
    spread = (spreads + spreads[:, None] + _DOUBT * _WIDE) / (masses + masses[:, None] + _DOUBT)
    apart = (1 - centres @ centres.T) / spread.clamp(min=_LEAST_SPREAD)
    kept = list(range(fixed))
    for place in range(fixed, len(centres)):
        if masses[place] > 0 and (apart[place, kept] >= _APART).all():
            kept.append(place)
    return [place for place in kept if place < fixed or not _is_mixture(centres, place, kept)]


def _is_mixture(centres: Tensor, place: int, kept: list[int]) -> bool:
    """Whether it stands for clauses that list several of the other points."""
    others = centres[[other for other in kept if other != place]]
    cosines, nearest = (others @ centres[place]).topk(min(3, len(others)))
    if len(others) < 2:
        return False
    fit = (functional.normalize(others[nearest].cumsum(0)) @ centres[place]).max()
    return bool(1 - fit < _MIXED * (1 - cosines[0]))
