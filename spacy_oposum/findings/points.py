"""Finding points is choosing a codebook: statements that many reviews repeat, each with a label.

The counts then come from matching clauses against it, as against any other codebook.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, count

import numpy as np
import torch

from ..codebook import Codebook, Entry
from ..codebook.model import MAX_POINTS
from ..summary.records import KINDS, ScoredReview
from .drafts import FEWEST_REVIEWS, draft_points
from .matching import Assigner, Matcher
from .sample import Sample

SAMPLE_CHARACTERS = 2_000_000  # of the reviews that points are found on
# Chosen on the coded corpus's development domains.
_NEW_SHARE = 0.004  # of the reviews, that a point needs to join a given codebook
_TWINS = 0.15  # of its clauses, that a point may share with a larger one
_ASPECT_SHARE = 0.4  # of a point's clauses, for an aspect to be the point's


@torch.no_grad()
def find_points(
    reviews: Sequence[ScoredReview], matcher: Matcher, given: Codebook | None = None
) -> Codebook:
    """The given points, and in a later round, those that they leave uncovered."""
    given = given or Codebook()
    if not any(review.opinions for review in reviews):
        return given
    sample = Sample(reviews, matcher)
    rivals = [point for point in given.points.values() if not point.alone]
    assigner = Assigner(given, matcher)
    taken = assigner.match(sample.meanings, sample.texts)[1]
    drafts: list[Entry] = []
    for kind in KINDS:
        drafts += draft_points(sample, kind, [p for p in rivals if p.kind == kind], taken, matcher)
    if rivals and drafts:  # what a given point misses by a little is nothing new
        labels = [draft.examples[0] for draft in drafts]
        drafts = list(compress(drafts, ~assigner.match(matcher.embed(labels), labels)[1]))
    fewest = max(FEWEST_REVIEWS, _NEW_SHARE * len(reviews) * bool(rivals))
    kept = _worth_keeping(drafts[: MAX_POINTS - len(given.points)], sample, taken, matcher, fewest)
    free = (id for n in count(1) if (id := f"p{n}") not in given.points)
    return given.with_points(
        replace(draft, id=next(free), aspect=_aspect(sample, rows), round=given.next_round)
        for draft, rows in kept
    )


def _worth_keeping(
    drafts: list[Entry], sample: Sample, taken: np.ndarray, matcher: Matcher, fewest: float
) -> list[tuple[Entry, list[int]]]:
    """With their clauses, the largest first: those that enough reviews make, and no twins."""
    trial = Codebook({str(i): replace(draft, id=str(i)) for i, draft in enumerate(drafts)})
    clauses: list[list[int]] = [[] for _ in drafts]
    for row, ids in enumerate(Assigner(trial, matcher).match(sample.meanings, sample.texts)[0]):
        for id in () if taken[row] else ids:
            clauses[int(id)].append(row)
    sizes = [len(set(sample.review_of[own].tolist())) for own in clauses]
    kept: list[int] = []
    for place in sorted(range(len(drafts)), key=lambda place: -sizes[place]):
        own = set(clauses[place])
        shared = max((len(own.intersection(clauses[other])) for other in kept), default=0)
        if sizes[place] >= fewest and shared <= _TWINS * len(own) + FEWEST_REVIEWS:
            kept.append(place)
    return [(drafts[place], clauses[place]) for place in kept]


def _aspect(sample: Sample, rows: Sequence[int]) -> str | None:
    aspects = Counter(a for row in rows for a in sample.members[row].opinion.aspects)
    return next((a for a, n in aspects.most_common(1) if n >= _ASPECT_SHARE * len(rows)), None)
