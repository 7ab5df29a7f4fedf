"""Counting is matching every clause against a codebook, whoever wrote it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..codebook import Codebook, Entry
from ..nn.points import PointScorer, gate_terms, log_chances
from ..nn.ragged import group_max, group_mean, group_of_row
from ..summary.records import KINDS, PRAISE, ScoredReview
from .meanings import Meanings

# Chosen on the coded corpus's development domains; those for wrong clauses, by a few examples.
THRESHOLD = 0.35  # the chance from which a clause makes a point
_ALONE = 2.8  # the logit of "none" against one point, which stands in for its missing rivals
_FULL = 40  # points, at which that logit has fallen to 0
_RIVALRY = 4.0  # times its likeness to the best point, what another loses by trailing it
_SOFTNESS = 3.0  # in logits: how far a point's nearest example outweighs the others
_EXAMPLE_SHIFT = -0.75  # chosen examples are clearer than the sentences that training used
# A clause restates one that was marked wrong if it is nearer to that than to the point's own texts.
_PARAPHRASE = 0.68, 0.8  # never below the first cosine, and always from the second
_LIKE_SIGN = 0.45  # in the chance of any kind: "it was refunded" does not restate "it was not"
_CERTAIN = 60.0  # the logit of a clause that is one of the examples
_CELLS = 4_000_000  # of clauses by texts, at a time


class Matcher(Protocol):
    @property
    def point_scorer(self) -> PointScorer: ...

    def embed(self, texts: Sequence[str]) -> Meanings:
        """Each text as a clause on its own."""


def plain(text: str) -> str:
    """The form in which a clause is compared with an example."""
    return " ".join(text.casefold().split()).strip(" .,;:!?…-'\"")


class _Texts(NamedTuple):
    """Some texts of each of a round's points, one point after another."""

    meanings: Meanings
    counts: Tensor  # (points,)
    owners: dict[str, list[int]]  # of each text, in its plain form

    @classmethod
    def of(cls, texts: Sequence[Sequence[str]], matcher: Matcher) -> "_Texts":
        owners = defaultdict(list)
        for point, own in enumerate(texts):
            for text in own:
                owners[plain(text)].append(point)
        flat = [text for own in texts for text in own]
        return cls(matcher.embed(flat), torch.tensor(list(map(len, texts))), dict(owners))

    def quoted(self, texts: Sequence[str]) -> Tensor:
        """(texts, points): where a text is one of the point's own."""
        found = torch.zeros(len(texts), len(self.counts), dtype=torch.bool)
        for row in (row for row, text in enumerate(texts) if text in self.owners):
            found[row, self.owners[texts[row]]] = True
        return found


class _Round:
    """Points that compete for clauses. Each round is embedded apart, so none moves another."""

    def __init__(self, points: Sequence[Entry], codebook: Codebook, matcher: Matcher):
        self.alone = points[0].alone
        self.shown = [codebook.shown_as(point.id) for point in points]
        self.kinds = torch.tensor([KINDS.index(point.kind) for point in points])
        self.thresholds = torch.tensor([point.threshold or THRESHOLD for point in points])
        self.described = _Texts.of([[p.description] * bool(p.description) for p in points], matcher)
        self.examples = _Texts.of([point.examples for point in points], matcher)
        targets = (codebook.points[codebook.counted_as(point.id)] for point in points)
        wrong = [[*dict.fromkeys(p.wrong + t.wrong)] for p, t in zip(points, targets, strict=True)]
        self.wrong = _Texts.of(wrong, matcher)
        parts = [each for each in (self.described, self.examples) if len(each.meanings)]
        # A run's first points were chosen to cover its reviews, so however few, they lack no rival.
        covering = all(point.examples and point.round == 1 and not point.alone for point in points)
        self.shift = -matcher.point_scorer.caution * covering
        self.none = 0 if covering else _ALONE * max(0, 1 - math.log(len(points), _FULL))
        means = torch.stack([group_mean(part.meanings.vectors, part.counts) for part in parts])
        centres = functional.normalize(means.sum(0))
        self.likeness = (centres @ centres.T).clamp(min=0)

    def __len__(self) -> int:
        return sum(len(each.meanings) for each in (self.described, self.examples, self.wrong))

    def chances(self, clauses: Meanings, texts: Sequence[str], scorer: PointScorer) -> Tensor:
        """(clauses, points): 0 where the clause does not make the point."""
        logits, nearest = self._closeness(clauses, scorer)
        logits += gate_terms(clauses.gates, self.kinds) + self.shift
        praise = self.kinds == KINDS.index(PRAISE)
        opposed = clauses.sides[:, None] * torch.where(praise, 1, -1) < 0
        logits.masked_fill_(self.examples.quoted(texts) & ~opposed, _CERTAIN)
        # The softmax shares one chance out, and a clause may list several unlike points.
        best, place = logits.max(1, keepdim=True)
        beside = logits - _ALONE - _RIVALRY * self.likeness[place[:, 0]] * (best - logits)
        chances = log_chances(logits - self.none).exp().maximum(beside.sigmoid())
        # A clause is read in its sentence, so its neighbours match too. Only the best one counts.
        sizes = clauses.sentence_sizes()
        made = (chances >= self.thresholds) | (logits == _CERTAIN)
        logits = logits.masked_fill(~made, -torch.inf)
        made &= logits == group_max(logits, sizes)[group_of_row(sizes)]
        if len(self.wrong.meanings):
            made &= (self._restated(clauses) < nearest.clamp(*_PARAPHRASE)) | (logits == _CERTAIN)
            made &= ~self.wrong.quoted(texts)
        return chances * made

    def _restated(self, clauses: Meanings) -> Tensor:
        """(clauses, points): the cosine to the nearest clause marked wrong, of a like sign."""
        wrong = self.wrong.meanings
        marked, read = (each.gates[:, : len(KINDS)].sigmoid() for each in (wrong, clauses.unasked))
        alike = torch.cdist(marked, read, p=torch.inf) < _LIKE_SIGN
        return group_max(wrong.cosines(clauses) * alike, self.wrong.counts).T

    def _closeness(self, clauses: Meanings, scorer: PointScorer) -> tuple[Tensor, Tensor]:
        """-> (clauses, points) each: its texts' soft mean logit, and the best of their cosines"""
        total = nearest = torch.zeros(len(self.kinds), len(clauses))
        for texts, of_examples in ((self.described, False), (self.examples, True)):
            if len(texts.meanings):
                cosines = texts.meanings.cosines(clauses)
                logits = scorer(cosines, of_examples=of_examples) + _EXAMPLE_SHIFT * of_examples
                total = total + group_mean((logits / _SOFTNESS).exp(), texts.counts)
                if len(self.wrong.meanings):
                    nearest = nearest.maximum(group_max(cosines, texts.counts))
        parts = self.described.counts + self.examples.counts.clamp(max=1)
        return _SOFTNESS * (total.T / parts).log(), nearest.T


class Assigner:
    """Gives clauses their points. It holds no model, and so is cheap to send to a worker."""

    def __init__(self, codebook: Codebook, matcher: Matcher):
        rounds = defaultdict(list)
        for point in codebook.points.values():
            rounds[(np.inf, point.id) if point.alone else (point.round, "")].append(point)
        self._rounds = [_Round(rounds[key], codebook, matcher) for key in sorted(rounds)]
        self._scorer = deepcopy(matcher.point_scorer).cpu()

    def assign(self, reviews: Sequence[ScoredReview]) -> list[list[tuple[str, ...]]]:
        """For each clause of each review, the ids that outputs show, best first."""
        texts = [r.source.text[o.start : o.end] for r in reviews for o in r.opinions]
        points = iter(self.match(Meanings.of(reviews), texts)[0])
        return [list(islice(points, len(review.opinions))) for review in reviews]

    @torch.no_grad()
    def match(
        self, clauses: Meanings, texts: Sequence[str]
    ) -> tuple[list[tuple[str, ...]], np.ndarray]:
        """-> each clause's ids; and whether a round has taken it, if only for a hidden point"""
        found: defaultdict[int, list[tuple[float, str]]] = defaultdict(list)
        taken = torch.zeros(len(clauses), dtype=torch.bool)
        texts = list(map(plain, texts))
        for round in self._rounds:
            for rows in clauses.slices(_CELLS // len(round)):
                chances = round.chances(clauses[rows], texts[rows], self._scorer)
                if not round.alone:
                    chances[taken[rows]] = 0
                    taken[rows] |= chances.any(1)
                made = chances.nonzero()
                pairs = zip(made.tolist(), chances[*made.T].tolist(), strict=True)
                for (row, point), chance in pairs:
                    if (id := round.shown[point]) is not None:
                        # Named points come last, so that naming one changes no clause's best.
                        found[rows.start + row].append((2 * round.alone - chance, id))
        points: list[tuple[str, ...]] = [()] * len(clauses)
        for row, each in found.items():
            points[row] = tuple(dict.fromkeys(id for _, id in sorted(each)))
        return points, taken.numpy()
