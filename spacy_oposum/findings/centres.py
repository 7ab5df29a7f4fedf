"""Picks the few statements that stand for the most others: greedy facility location."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

_REFINEMENTS = 2


class Similarity(NamedTuple):
    """Cosines, on one matcher's scale."""

    related: float  # from which a statement may belong to a centre
    same: float  # from which two centres say the same


def choose_centres(
    vectors: Tensor,
    weights: Tensor,
    candidates: Tensor,
    known: Tensor,
    similarity: Similarity,
    *,
    least_gain: float,
    most: int,
) -> Tensor:
    """(centres, width) at unit length, none of which repeats another or a known one.

    Each adds the most to the sum, over the statements, of weight times closeness to the nearest
    centre. Closeness runs from 0, at the cosine `related`, to 1.
    """
    floor = similarity.related

    def closeness(centres: Tensor) -> Tensor:
        return (centres @ vectors.T).sub_(floor).clamp_(min=0).div_(1 - floor)

    offers = closeness(candidates)
    covered = functional.pad(closeness(known), (0, 0, 0, 1)).amax(0)
    gains = (offers - covered).clamp_(min=0) @ weights
    centres = known
    while len(centres) < len(known) + most and len(gains) and gains.max() >= least_gain:
        best = int(gains.argmax())
        centre = candidates[best]
        for _ in range(_REFINEMENTS):  # towards the statements that it would win
            won = (closeness(centre[None])[0] - covered).clamp_(min=0) * weights
            centre = functional.normalize(won @ vectors + 1e-6 * centre, dim=0)
        if not len(centres) or (centres @ centre).max() < similarity.same:
            centres = torch.cat([centres, centre[None]])
        raised = covered.maximum(offers[best])
        [moved] = (raised > covered).nonzero().T
        lost = offers[:, moved].minimum(raised[moved]).sub_(covered[moved]).clamp_(min=0)
        gains -= lost @ weights[moved]
        covered, gains[best] = raised, 0
    return centres[len(known) :]
