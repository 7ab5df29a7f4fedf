"""Chooses the labels that cover some statements, by facility location, and drops the repeats."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

# Chosen on the coded corpus's development domains, Banking77's training split and the small cases.
_KMEANS_STEPS = 6
# Two groups are duplicates if the cosine distance between their centres, divided by their pooled
# spread (the mean distance from a statement to its centre), is below this.
_MIN_SEPARATION = 0.8
# A few wordings, however often repeated, underestimate the spread, so it is shrunk towards a prior.
# The evidence against the prior is the summed distance of the distinct wordings from their centres.
_PRIOR_SPREAD = 0.48
_PRIOR_STRENGTH = 3  # with this much evidence, the prior and the measured spread weigh the same
# A centre is a mixture if its distance to the sum of a few others is under this fraction of its
# distance to the nearest of them.
_MIXTURE_RATIO = 0.3
_MAX_MIXTURE_PARTS = 3
_DUPLICATE_COSINE = 0.85  # two centres at least this similar are duplicates


class Groups(NamedTuple):
    centres: Tensor  # (groups, width), at unit length; zeros for an empty group
    masses: Tensor  # (groups,) the total weight of each group's statements
    spreads: Tensor  # (groups,) the weighted sum of their cosine distances to its centre
    members: Tensor  # (groups, statements)
    cosines: Tensor  # (statements,) to the centre of the nearest group


def choose_candidates(
    closeness: Tensor, weights: Tensor, given: list[int], *, least_gain: float, most: int
) -> list[int]:
    """Greedy facility location: each pick most raises the statements' closeness to a pick.

    closeness: (statements, candidates), from 0 to 1. given: Earlier picks, returned first.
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


def refine_groups(
    centres: Tensor, vectors: Tensor, weights: Tensor, unique: Tensor, related: float, fixed: int
) -> Groups:
    """Runs k-means from the chosen labels, and drops the later of two centres that converge.

    unique: (statements,) true for one statement of each wording.
    fixed: The number of leading centres that are never dropped.
    """
    groups = _group_around(centres, vectors, weights, related)
    centres = groups.centres[_distinct(groups, unique, fixed)]
    for _ in range(_KMEANS_STEPS):
        groups = _group_around(centres, vectors, weights, related)
        duplicate = (groups.centres @ groups.centres.T).tril(-1).amax(1) >= _DUPLICATE_COSINE
        duplicate[:fixed] = False
        centres = groups.centres[~duplicate]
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
    """The groups to keep: the first `fixed`, and those that are no duplicate or mixture."""
    centres, masses, spreads, members, cosines = groups
    evidence = members.float() @ ((1 - cosines) * unique)
    spread = (spreads + spreads[:, None]) / (masses + masses[:, None]).clamp(min=1e-6)
    shrinkage = _PRIOR_STRENGTH / (_PRIOR_STRENGTH + evidence + evidence[:, None])
    separation = (1 - centres @ centres.T) / (spread + shrinkage * (_PRIOR_SPREAD - spread))
    differ, kept = (separation >= _MIN_SEPARATION).tolist(), list(range(fixed))
    for place in range(fixed, len(centres)):
        new = masses[place] > 0 and all(differ[place][other] for other in kept)
        if new and not _is_mixture(centres, place, differ):
            kept.append(place)
    return kept


def _is_mixture(centres: Tensor, place: int, differ: list[list[bool]]) -> bool:
    """Whether a centre is near the sum of distinct others, as when clauses list several points."""
    cosines = centres @ centres[place]
    order = cosines.argsort(descending=True)
    parts: list[int] = []
    for other in order[cosines[order] < _DUPLICATE_COSINE].tolist():
        if len(parts) < _MAX_MIXTURE_PARTS and all(differ[other][part] for part in parts):
            parts.append(other)
    if len(parts) < 2:
        return False
    fit = (functional.normalize(centres[parts].cumsum(0)) @ centres[place]).max()
    return bool(1 - fit < _MIXTURE_RATIO * (1 - cosines[parts[0]]))
