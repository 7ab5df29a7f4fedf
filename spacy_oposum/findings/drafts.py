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
from .centres import choose_candidates, refine_groups
from .label_words import word_costs
from .labels import Candidates, as_label, candidates_among, standing_alone, with_central
from .matching import Matcher, plain
from .sample import Sample

FEWEST_REVIEWS = 3  # that a point needs in the sample
_MAX_STATEMENTS = 5000  # of each kind
_MAX_POINTS = {COMPLAINT: 100, PRAISE: 15, REQUEST: 8}
_OPPOSITE = {COMPLAINT: POSITIVE, PRAISE: NEGATIVE}
_ROOM_FOR_NEW = 8  # even a full codebook may gain this many points of each kind
_MAX_RECENT_POINTS, _MAX_EXAMPLES = 6, 10
# Chosen on the coded corpus's development domains, and on complaints planted in training ones.
_STATEMENT_CHANCE = 0.2  # a clause is a statement above this chance of being specific and of a kind
_RELATED_LOGIT = 1.0  # a statement may join a group if the matcher's logit is above this
# A label must add this much coverage: in statements, and as a share of all statements.
_LEAST_GAIN, _GAIN_SHARE = 0.8, 0.0015
_NEW_POINTS_GAIN = 1.5  # multiplies that gain, so that a given codebook's near misses add no points
_OLDER_WEIGHT = 2.0  # how much older reviews count against an emerging complaint
# A point is emerging if the statements nearest to its centre are mostly recent.
_CENTRAL_STATEMENTS = 8  # how many of them are checked
_EMERGING_THRESHOLD = 0.9  # the stricter matching threshold that such a point gets
_LABEL_WEIGHT = 3.0  # examples aim at a weighted mean of the label and the centre, which weighs 1
_MARGIN = 0.08  # in cosine: an example is this much nearer to its point than to another or none


class _Statements(NamedTuple):
    """The clauses of one kind that may make a point."""

    rows: np.ndarray  # in the sample
    vectors: Tensor  # without the subject
    weights: Tensor
    leading: Tensor  # whether this is its likeliest kind, so that it may be a label or an example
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
    related, known = matcher.point_scorer.cosine_at(_RELATED_LOGIT), len(rivals)
    costs = functional.pad(candidates.costs, (known, 0))
    closeness = (vectors @ anchors.T).sub_(costs + related).clamp_(min=0).div_(1 - related)
    recent = torch.from_numpy(sample.recent[rows])
    least = max(_LEAST_GAIN, _GAIN_SHARE * float(weights.sum())) * (
        _NEW_POINTS_GAIN if known else 1
    )
    room = max(_MAX_POINTS[kind] - known, _ROOM_FOR_NEW)
    chosen = choose_candidates(closeness, free, [*range(known)], least_gain=least, most=room)
    if kind == COMPLAINT and recent.any() and not recent.all():
        # An emerging complaint is rare among all the reviews, and absent from older ones.
        worth = free * torch.where(recent, 1, -_OLDER_WEIGHT * recent.sum() / (~recent).sum())
        chosen = choose_candidates(
            closeness, worth, chosen, least_gain=_LEAST_GAIN, most=_MAX_RECENT_POINTS
        )
    if len(chosen) == known:
        return
    centres, _, _, members, cosines = refine_groups(
        anchors[chosen], vectors, weights, unique, related, known
    )
    texts = [[sample.texts[row] for row in rows[each.numpy()]] for each in members]
    central = ((rows[each.numpy()], cosines[each]) for each in members[known:] & offered)
    candidates = with_central(candidates, sample, said, central, kind, matcher)
    bare = sample.without_subject(candidates.vectors)
    for place, examples in _choose_examples(candidates, bare, centres, texts, known, related):
        # A few false matches in every month would hide the rise of an emerging point.
        nearest = (vectors @ centres[place]).topk(min(_CENTRAL_STATEMENTS, len(rows))).indices
        core = recent[nearest].float()
        emerging = len(core) > FEWEST_REVIEWS and core.mean() > (1 + sample.recent.mean()) / 2
        threshold = _EMERGING_THRESHOLD if emerging else None
        yield Entry("", kind, as_label(examples[0]), examples=examples, threshold=threshold)


def _choose_examples(
    candidates: Candidates,
    bare: Tensor,
    centres: Tensor,
    texts: list[list[str]],
    known: int,
    related: float,
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each new group's place and examples, the label first.

    Examples are added greedily to bring their mean nearest to the label, so that the label
    describes what they match. `centres` and the candidates' `bare` vectors have the reviews'
    subject projected out, which favours statements that do not name the company or product.
    """
    cosines, nearest = functional.pad(bare @ centres.T, (0, 1), value=related).topk(2)
    apart = candidates.exemplary & (cosines[:, 0] - cosines[:, 1] > _MARGIN)
    for place in range(known, len(centres)):
        [own] = (nearest[:, 0] == place).nonzero().T
        labels, said = [candidates.texts[i] for i in own.tolist()], candidates.said[own]
        penalties = word_costs(labels, said, cosines[own, 0], texts[place])
        # Skip a group if every label has an unsupported word, or no reviewer wrote any of them.
        if penalties.isinf().all() or not said.any():
            continue
        chosen = [int(own[(cosines[own, 0] - candidates.costs[own] - penalties).argmax()])]
        target = functional.normalize(centres[place] + _LABEL_WEIGHT * bare[chosen[0]], dim=0)
        own = own[apart[own]]
        while len(chosen) < _MAX_EXAMPLES and len(own := own[own != chosen[-1]]):
            means = functional.normalize(
                candidates.vectors[chosen].sum(0) + candidates.vectors[own]
            )
            scores = means @ target - candidates.costs[own] / _MAX_EXAMPLES
            chosen.append(int(own[scores.argmax()]))
        yield place, tuple(candidates.texts[i] for i in chosen)


def _statements(sample: Sample, kind: str) -> _Statements:
    gates = sample.meanings.gates
    column, chances = KINDS.index(kind), gates.sigmoid()
    weights = chances[:, column] * chances[:, -1]
    leading = gates[:, : len(KINDS)].argmax(1) == column
    # A request may restate a complaint. A clause of the opposite sentiment is left out, as the
    # matcher has probably mistaken its kind.
    possible = (weights > _STATEMENT_CHANCE) & (leading | (kind == COMPLAINT))
    rows = np.flatnonzero(possible.numpy() & (sample.sentiments != _OPPOSITE.get(kind, "")))
    # Reviews are counted, not clauses, so a long one must not outweigh the rest.
    reviews = sample.review_of[rows]
    weights = weights[rows] / torch.from_numpy(np.bincount(reviews)[reviews] ** 0.25).float()
    chosen = np.sort(np.random.default_rng(0).permutation(len(rows))[:_MAX_STATEMENTS])
    rows = rows[chosen]
    vectors = sample.without_subject(sample.meanings[rows].vectors)
    unique = torch.zeros(len(rows), dtype=torch.bool)
    unique[[*{plain(sample.texts[row]): place for place, row in enumerate(rows)}.values()]] = True
    return _Statements(rows, vectors, weights[chosen], leading[rows], unique)


def _centres_of(points: Sequence[Entry], matcher: Matcher) -> list[Tensor]:
    """For each point, the (1, width) sum of its examples' vectors, or its description's vector."""
    if not (texts := [point.examples or (point.description,) for point in points]):
        return []
    each = matcher.embed(list(chain(*texts))).vectors.split(list(map(len, texts)))
    return [vectors.sum(0, keepdim=True) for vectors in each]
