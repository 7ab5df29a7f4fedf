"""Chooses the labels that cover some statements, by facility location, and drops the repeats."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

# Chosen on the coded corpus's development domains, Banking77's training split and the small cases.
_STEPS = 6
_APART = 0.8  # two groups' distance, in their own spread, below which they say the same
# A few wordings, however often repeated, hide how far others of their point would lie. So the
# less variety two groups show (their wordings' distances, summed), the wider they are taken to be.
_WIDE, _DOUBT = 0.48, 3  # the spread with no variety; and the variety that halves its weight
_MIXED = 0.3  # of its distance from the nearest centre, that the sum of several leaves
_MOST_PARTS = 3  # of such a sum
_TWIN = 0.85  # the cosine from which two centres are one


class Groups(NamedTuple):
    centres: Tensor  # (groups, width), at unit length; zeros for an empty group
    masses: Tensor  # (groups,) the weight of each one's statements
    spreads: Tensor  # (groups,) their weighted distance from its centre
    members: Tensor  # (groups, statements)
    cosines: Tensor  # (statements,) to the centre of the nearest group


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


def settle(
    centres: Tensor, vectors: Tensor, weights: Tensor, unique: Tensor, related: float, fixed: int
) -> Groups:
    """Steps of k-means, which free groups from their first labels. Of two that meet, one goes.

    unique: (statements,) true for one of each wording. fixed: So many of the first always stay.
    """
    groups = _group_around(centres, vectors, weights, related)
    centres = groups.centres[_distinct(groups, unique, fixed)]
    for _ in range(_STEPS):
        groups = _group_around(centres, vectors, weights, related)
        met = (groups.centres @ groups.centres.T).tril(-1).amax(1) >= _TWIN
        met[:fixed] = False
        centres = groups.centres[~met]
    return groups


def _group_around(anchors: Tensor, vectors: Tensor, weights: Tensor, related: float) -> Groups:
    """Each statement joins its nearest anchor, if their cosine is above `related`."""
    cosines, nearest = (vectors @ anchors.T).max(1)
    shares = weights * (cosines - related).clamp(min=0)
    sums = torch.zeros_like(anchors).index_add_(0, nearest, vectors * shares[:, None])
    masses = anchors.new_zeros(len(anchors)).index_add_(0, nearest, shares)
    centres = functional.normalize(sums)
    members = (nearest == torch.arange(len(anchors))[:, None]) & (cosines > related)
    own = (vectors * centres[nearest]).sum(1)
    return Groups(centres, masses, masses - sums.norm(dim=1), members, own)


def _distinct(groups: Groups, unique: Tensor, fixed: int) -> list[int]:
    """The first `fixed`, and those that neither repeat an earlier one nor list several others."""
    centres, masses, spreads, members, cosines = groups
    varieties = members.float() @ ((1 - cosines) * unique)
    spread = (spreads + spreads[:, None]) / (masses + masses[:, None]).clamp(min=1e-6)
    unknown = _DOUBT / (_DOUBT + varieties + varieties[:, None])
    apart = (1 - centres @ centres.T) / (spread + unknown * (_WIDE - spread))
    differ, kept = (apart >= _APART).tolist(), list(range(fixed))
    for place in range(fixed, len(centres)):
        new = masses[place] > 0 and all(differ[place][other] for other in kept)
        if new and not _is_mixture(centres, place, differ):
            kept.append(place)
    return kept


def _is_mixture(centres: Tensor, place: int, differ: list[list[bool]]) -> bool:
    """Whether it stands for clauses that list several points, which differ from each other."""
    cosines = centres @ centres[place]
    order = cosines.argsort(descending=True)
    parts: list[int] = []
    for other in order[cosines[order] < _TWIN].tolist():
        if len(parts) < _MOST_PARTS and all(differ[other][part] for part in parts):
            parts.append(other)
    if len(parts) < 2:
        return False
    fit = (functional.normalize(centres[parts].cumsum(0)) @ centres[place]).max()
    return bool(1 - fit < _MIXED * (1 - cosines[parts[0]]))
