"""Finding points is choosing a codebook: statements that many reviews repeat, each with a label.

The counts then come from matching clauses against it, as against any other codebook.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress, count
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..codebook import Codebook, Entry
from ..codebook.model import MAX_POINTS
from ..summary.records import COMPLAINT, KINDS, NEGATIVE, POSITIVE, PRAISE, REQUEST, ScoredReview
from .centres import choose_candidates, settle
from .labels import Member, describe
from .matching import Assigner, Matcher
from .meanings import Meanings

SAMPLE_CHARACTERS = 2_000_000  # of the reviews that points are found on
FEWEST_REVIEWS = 3  # in that sample, of a point
_STATEMENTS, _CANDIDATES = 5000, 1500  # of each kind, at most; time goes by their product
_MOST = {COMPLAINT: 100, PRAISE: 15, REQUEST: 8}
_OPPOSITE = {COMPLAINT: POSITIVE, PRAISE: NEGATIVE}
_FEWEST_NEW = 8  # of each kind, for which a full codebook still has room
_RECENT_MONTHS, _MOST_RECENT = 3, 6
# Chosen on the coded corpus's development domains, and on complaints planted in training ones.
_CLEAR = 0.2  # the chance of saying something specific, from which a clause is a statement
_RELATED = 2.0  # the matcher's logit from which a statement may join a group
_LEAST_GAIN, _GAIN_SHARE = 1.0, 0.001  # in statements, and as a share of them all
_NEW_POINTS_GAIN = 1.5  # times that: a codebook passed back should not grow by its own near misses
_OLDER_WEIGHT = 2.0  # how far what older reviews say counts against a recent complaint
_CORE, _BEGUN_THRESHOLD = 8, 0.9  # if a point's most central clauses are recent, it is so strict
_NEW_SHARE = 0.004  # of the reviews, that a point needs to join a given codebook
_TWINS = 0.15  # of its clauses, that a point may share with a larger one
_ASPECT_SHARE = 0.4  # of a point's clauses, for an aspect to be the point's


class _Sample:
    """Every clause of some reviews, one after another."""

    def __init__(self, reviews: Sequence[ScoredReview]):
        self.members = [Member(r, i) for r in reviews for i in range(len(r.opinions))]
        self.texts = [member.text for member in self.members]
        self.review_of = np.arange(len(reviews)).repeat([len(r.opinions) for r in reviews])
        self.sentiments = np.array([member.opinion.sentiment for member in self.members])
        self.meanings = Meanings.of(reviews)
        months = sorted({review.source.month for review in reviews if review.source.month})
        self.latest = months[-_RECENT_MONTHS:] if len(months) > 2 * _RECENT_MONTHS else []
        self.recent = np.array([r.source.month in self.latest for r in reviews])[self.review_of]


class _Statements(NamedTuple):
    """The clauses of one kind that may make a point."""

    rows: np.ndarray  # in the sample
    vectors: Tensor
    weights: Tensor
    leading: Tensor  # whether it is of this kind above all, and so may stand for a point


@torch.no_grad()
def find_points(
    reviews: Sequence[ScoredReview], matcher: Matcher, given: Codebook | None = None
) -> Codebook:
    """The given points, and in a later round, those that they leave uncovered."""
    given = given or Codebook()
    sample = _Sample(reviews)
    if not sample.members:
        return given
    rivals = [point for point in given.points.values() if not point.alone]
    assigner = Assigner(given, matcher)
    taken = assigner.match(sample.meanings, sample.texts)[1]
    drafts = [draft for kind in KINDS for draft in _draft(sample, kind, rivals, taken, matcher)]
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
    drafts: list[Entry], sample: _Sample, taken: np.ndarray, matcher: Matcher, fewest: float
) -> list[tuple[Entry, list[int]]]:
    """With their clauses, the largest first: those that enough reviews make, and no twins.

    Dropping a point moves its rivals' clauses, so the rest are matched again.
    """
    while drafts:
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
        if len(kept) == len(drafts):
            return [(drafts[place], clauses[place]) for place in kept]
        drafts = [drafts[place] for place in kept]
    return []


def _draft(
    sample: _Sample, kind: str, rivals: Sequence[Entry], taken: np.ndarray, matcher: Matcher
) -> Iterator[Entry]:
    statements = _statements(sample, kind)
    if len(statements.rows) < FEWEST_REVIEWS:
        return
    vectors, related = statements.vectors, matcher.point_scorer.cosine_at(_RELATED)
    known = _centres_of([point for point in rivals if point.kind == kind], matcher, statements)
    weights = statements.weights * torch.from_numpy(~taken[statements.rows])
    recent = torch.from_numpy(sample.recent[statements.rows])

    def closeness(centres: Tensor) -> Tensor:
        return (centres @ vectors.T).sub_(related).clamp_(min=0).div_(1 - related)

    def with_more(centres: Tensor, worth: Tensor, least: float, most: int) -> Tensor:
        [rows] = (statements.leading & (worth > 0)).nonzero().T
        rows = rows[worth[rows].argsort(descending=True, stable=True)[:_CANDIDATES]]
        covered = functional.pad(closeness(centres), (0, 0, 0, 1)).amax(0)
        offers = closeness(vectors[rows])
        chosen = choose_candidates(offers, worth, covered, least_gain=least, most=most)
        return torch.cat([centres, vectors[rows[chosen]]])

    least = max(_LEAST_GAIN, _GAIN_SHARE * float(statements.weights.sum()))
    least *= _NEW_POINTS_GAIN if len(known) else 1
    centres = with_more(known, weights, least, max(_MOST[kind] - len(known), _FEWEST_NEW))
    if kind == COMPLAINT and recent.any() and not recent.all():
        # One that has only just begun is small among all the reviews, and absent from older ones.
        against = -_OLDER_WEIGHT * recent.sum() / (~recent).sum()
        worth = weights * torch.where(recent, 1, against)
        centres = with_more(centres, worth, _LEAST_GAIN, _MOST_RECENT)
    if len(centres) == len(known):
        return
    centres = torch.cat([known, settle(vectors, statements.weights, centres, len(known), related)])

    cosines, nearest = (vectors @ centres.T).max(1)
    usable = (cosines > related) & (weights > 0)
    groups = []
    for place in range(len(known), len(centres)):
        [own] = (usable & (nearest == place)).nonzero().T
        best_first = (cosines[own] + 0.1 * weights[own].log()).argsort(descending=True, stable=True)
        groups.append([sample.members[row] for row in statements.rows[own[best_first].tolist()]])
    for group, draft in describe(groups, centres[len(known) :], kind, matcher):
        # A few wrong clauses in every month would hide the rise of one that has only just begun.
        core = [member.review.source.month in sample.latest for member in group[:_CORE]]
        begun = len(core) > FEWEST_REVIEWS and np.mean(core) > (1 + sample.recent.mean()) / 2
        yield replace(draft, threshold=_BEGUN_THRESHOLD) if begun else draft


def _statements(sample: _Sample, kind: str) -> _Statements:
    gates = sample.meanings.gates
    column, chances = KINDS.index(kind), gates.sigmoid()
    weights = chances[:, column] * chances[:, -1]
    leading = gates[:, : len(KINDS)].argmax(1) == column
    # A request may restate a complaint. The pipeline's own signs veto the matcher's slips.
    possible = (weights > _CLEAR) & (leading | (kind == COMPLAINT))
    rows = np.flatnonzero(possible.numpy() & (sample.sentiments != _OPPOSITE.get(kind, "")))
    # Reviews are counted, not clauses, so a long one must not outweigh the rest.
    reviews = sample.review_of[rows]
    weights = weights[rows] / torch.from_numpy(np.bincount(reviews)[reviews] ** 0.25).float()
    chosen = np.sort(np.random.default_rng(0).permutation(len(rows))[:_STATEMENTS])
    rows = rows[chosen]
    return _Statements(rows, sample.meanings[rows].vectors, weights[chosen], leading[rows])


def _centres_of(points: Sequence[Entry], matcher: Matcher, like: _Statements) -> Tensor:
    texts = [point.examples or (point.description,) for point in points]
    if not texts:
        return like.vectors[:0]
    each = matcher.embed(list(chain(*texts))).vectors.split(list(map(len, texts)))
    return functional.normalize(torch.stack([vectors.sum(0) for vectors in each]))


def _aspect(sample: _Sample, rows: Sequence[int]) -> str | None:
    aspects = Counter(a for row in rows for a in sample.members[row].opinion.aspects)
    return next((a for a, n in aspects.most_common(1) if n >= _ASPECT_SHARE * len(rows)), None)
