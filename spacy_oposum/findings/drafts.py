"""Drafts the points of one kind: the labels that cover most statements, each with its examples."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..codebook import Entry
from ..summary.records import COMPLAINT, KINDS, NEGATIVE, POSITIVE, PRAISE, REQUEST
from .centres import choose_candidates, settle
from .label_words import narrowness
from .labels import Candidates, as_label, candidates_among, standing_alone, with_central
from .matching import Matcher, plain
from .sample import Sample

FEWEST_REVIEWS = 3  # in the sample, of a point
_STATEMENTS = 5000  # of each kind, at most
_MOST = {COMPLAINT: 100, PRAISE: 15, REQUEST: 8}
_OPPOSITE = {COMPLAINT: POSITIVE, PRAISE: NEGATIVE}
_FEWEST_NEW = 8  # of each kind, for which a full codebook still has room
_MOST_RECENT, _EXAMPLES = 6, 10
# Chosen on the coded corpus's development domains, and on complaints planted in training ones.
_CLEAR = 0.2  # the chance of saying something specific, from which a clause is a statement
_RELATED = 1.0  # the matcher's logit from which a statement may join a group
_LEAST_GAIN, _GAIN_SHARE = 0.8, 0.0015  # in statements, and as a share of them all
_NEW_POINTS_GAIN = 1.5  # times that: a codebook passed back should not grow by its own near misses
_OLDER_WEIGHT = 2.0  # how far what older reviews say counts against a recent complaint
_CORE, _BEGUN_THRESHOLD = 8, 0.9  # if a point's most central clauses are recent, it is so strict
_LABEL_WEIGHT = 3.0  # against 1 for its group's centre, in what the examples are to say
_MARGIN = 0.08  # in cosine, by which an example is nearer to its point than to another or none


class _Statements(NamedTuple):
    """The clauses of one kind that may make a point."""

    rows: np.ndarray  # in the sample
    vectors: Tensor  # without the subject
    weights: Tensor
    leading: Tensor  # whether it is of this kind above all, and so may stand for a point
    unique: Tensor  # true for one statement of each wording


def draft_points(
    sample: Sample, kind: str, rivals: Sequence[Entry], taken: np.ndarray, matcher: Matcher
) -> Iterator[Entry]:
    """rivals: The given points of that kind. taken: The clauses that any given point has."""
    rows, vectors, weights, leading, unique = _statements(sample, kind)
    free = weights * torch.from_numpy(~taken[rows])
    offered = leading & (free > 0)
    if len(rows) < FEWEST_REVIEWS or not offered.any():
        return
    said = standing_alone(sample, rows[offered.numpy()], kind)
    candidates = candidates_among(sample, said, kind, matcher)
    anchors = sample.without_subject(torch.cat([*_centres_of(rivals, matcher), candidates.vectors]))
    related, known = matcher.point_scorer.cosine_at(_RELATED), len(rivals)
    costs = functional.pad(candidates.costs, (known, 0))
    closeness = (vectors @ anchors.T).sub_(costs + related).clamp_(min=0).div_(1 - related)
    recent = torch.from_numpy(sample.recent[rows])
    least = max(_LEAST_GAIN, _GAIN_SHARE * float(weights.sum())) * (
        _NEW_POINTS_GAIN if known else 1
    )
    room = max(_MOST[kind] - known, _FEWEST_NEW)
    chosen = choose_candidates(closeness, free, [*range(known)], least_gain=least, most=room)
    if kind == COMPLAINT and recent.any() and not recent.all():
        # One that has only just begun is small among all the reviews, and absent from older ones.
        worth = free * torch.where(recent, 1, -_OLDER_WEIGHT * recent.sum() / (~recent).sum())
        chosen = choose_candidates(
            closeness, worth, chosen, least_gain=_LEAST_GAIN, most=_MOST_RECENT
        )
    if len(chosen) == known:
        return
    centres, _, _, members, cosines = settle(
        anchors[chosen], vectors, weights, unique, related, known
    )
    texts = [[sample.texts[row] for row in rows[each.numpy()]] for each in members]
    central = ((rows[each.numpy()], cosines[each]) for each in members[known:] & offered)
    candidates = with_central(candidates, sample, said, central, kind, matcher)
    bare = sample.without_subject(candidates.vectors)
    for place, examples in _described(candidates, bare, centres, texts, known, related):
        # A few wrong clauses in every month would hide the rise of one that has only just begun.
        core = recent[(vectors @ centres[place]).topk(min(_CORE, len(rows))).indices].float()
        begun = len(core) > FEWEST_REVIEWS and core.mean() > (1 + sample.recent.mean()) / 2
        threshold = _BEGUN_THRESHOLD if begun else None
        yield Entry("", kind, as_label(examples[0]), examples=examples, threshold=threshold)


def _described(
    candidates: Candidates,
    bare: Tensor,
    centres: Tensor,
    texts: list[list[str]],
    known: int,
    related: float,
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each new group's place and examples, the label first.

    Each further example is the statement that brings their mean nearest to the label, so that it is
    true of what they match. `centres`, like the candidates' `bare` vectors, are without the
    subject, so statements that name none win.
    """
    cosines, nearest = functional.pad(bare @ centres.T, (0, 1), value=related).topk(2)
    apart = candidates.exemplary & (cosines[:, 0] - cosines[:, 1] > _MARGIN)
    for place in range(known, len(centres)):
        [own] = (nearest[:, 0] == place).nonzero().T
        labels, said = [candidates.texts[i] for i in own.tolist()], candidates.said[own]
        narrow = narrowness(labels, said, cosines[own, 0], texts[place])
        # No label would be true of it, or no reviewer says it clearly.
        if narrow.isinf().all() or not said.any():
            continue
        chosen = [int(own[(cosines[own, 0] - candidates.costs[own] - narrow).argmax()])]
        target = functional.normalize(centres[place] + _LABEL_WEIGHT * bare[chosen[0]], dim=0)
        own = own[apart[own]]
        while len(chosen) < _EXAMPLES and len(own := own[own != chosen[-1]]):
            means = functional.normalize(
                candidates.vectors[chosen].sum(0) + candidates.vectors[own]
            )
            chosen.append(int(own[(means @ target - candidates.costs[own] / _EXAMPLES).argmax()]))
        yield place, tuple(candidates.texts[i] for i in chosen)


def _statements(sample: Sample, kind: str) -> _Statements:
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
    vectors = sample.without_subject(sample.meanings[rows].vectors)
    unique = torch.zeros(len(rows), dtype=torch.bool)
    unique[[*{plain(sample.texts[row]): place for place, row in enumerate(rows)}.values()]] = True
    return _Statements(rows, vectors, weights[chosen], leading[rows], unique)


def _centres_of(points: Sequence[Entry], matcher: Matcher) -> list[Tensor]:
    """(1, width) for each"""
    if not (texts := [point.examples or (point.description,) for point in points]):
        return []
    each = matcher.embed(list(chain(*texts))).vectors.split(list(map(len, texts)))
    return [vectors.sum(0, keepdim=True) for vectors in each]
