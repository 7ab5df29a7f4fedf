"""Which points of a codebook a clause makes: the equations that all the matchers share."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .ragged import group_max, group_mean, group_of_row, group_sum, neighbours

GATES = 4  # logits: a clause complains, praises, requests; and, if it does, of something specific
NEVER = -1e4  # a logit; finite, so that a chance of 0 times it is 0


class PointScorer(nn.Module):
    """logit(c, p) = scale (cos(v_c, v_p) - offset) + log P(p's kind | c) + log P(specific | c)

    A softmax over the points, and a logit of 0 for "none", gives their chances. No weight belongs
    to any one point. Descriptions and examples each have a scale and an offset of their own.

    caution: What a logit loses for a point that a run found, whose label is read as true of every
    clause. A better matcher can afford more. Chosen on the coded corpus's development domains.
    """

    def __init__(self, caution: float = 1.0) -> None:
        super().__init__()
        self.caution = caution
        self.scale = nn.Parameter(torch.zeros(2))
        self.offset = nn.Parameter(torch.zeros(2))

    def forward(self, cosines: Tensor, *, of_examples: bool) -> Tensor:
        """The first term, for cosines of any shape."""
        way = int(of_examples)
        return 20 * self.scale[way].exp() * (cosines - 0.3 * (1 + self.offset[way]))

    def cosine_at(self, logit: float) -> float:
        """The cosine to an example at which the first term is so large."""
        return (0.3 * (1 + self.offset[1]) + logit / (20 * self.scale[1].exp())).item()


def gate_terms(gates: Tensor, kinds: Tensor) -> Tensor:
    """gates: (clauses, GATES); kinds: (points,) -> (clauses, points), the other two terms"""
    terms = functional.logsigmoid(gates)
    return terms[:, kinds] + terms[:, -1:]


def log_chances(logits: Tensor) -> Tensor:
    """(clauses, points) -> the same. What they leave is the chance of no point."""
    return functional.pad(logits, (0, 1)).log_softmax(1)[:, :-1]


def surroundings(sentences: Tensor, reviews: Tensor) -> tuple[Tensor, Tensor]:
    """(sentences, width) -> the same of the sentences beside each, and of its review's others"""
    review_of = group_of_row(reviews)
    others = (reviews[review_of, None] - 1).clamp(min=1) ** 0.8
    before, after = neighbours(sentences, reviews)
    return before + after / 2, (group_sum(sentences, reviews)[review_of] - sentences) / others


class PointLabels(NamedTuple):
    """What is known of some sentences, each of one or more clauses. Values run from 0 to 1."""

    counts: Tensor  # (sentences,) clauses in each
    points: Tensor  # (sentences, points)
    gates: Tensor  # (sentences, GATES); NaN where unknown
    kinds: Tensor  # (points,)


def matching_loss(
    scorer: PointScorer, vectors: Tensor, gates: Tensor, described: Tensor, labels: PointLabels
) -> Tensor:
    """Multiple-instance: a sentence makes a point, or passes a gate, if its best clause does.

    Points are matched three times: by their descriptions; by a few of those, so that a point is
    calibrated without its rivals; and by the batch's other sentences as their examples.
    """
    counts, points = labels.counts, labels.points
    terms = gate_terms(gates, labels.kinds)
    logits = scorer(vectors @ described.T, of_examples=False) + terms
    share = 0.1 + 0.4 * torch.rand(()).item() ** 2
    few = torch.rand(len(described), device=logits.device) < share

    examples = functional.normalize(group_mean(vectors, counts))
    sentence = torch.arange(len(counts), device=counts.device)
    others = (group_of_row(counts)[:, None] != sentence).float()
    weights = points / points.sum(1, keepdim=True).clamp(min=1)
    totals = others @ weights
    cosines = (vectors @ examples.T * others) @ weights / totals.clamp(min=1e-3)
    by_examples = scorer(cosines, of_examples=True) + terms
    gate_loss = functional.binary_cross_entropy_with_logits(
        group_max(gates, counts), labels.gates.nan_to_num(), weight=labels.gates.isfinite().float()
    )
    return (
        _point_loss(logits, torch.ones_like(few), labels)
        + 0.5 * _point_loss(logits, few, labels)
        + 0.7 * _point_loss(by_examples, totals > 0.2, labels)
        + 2 * gate_loss
    )


def _point_loss(logits: Tensor, offered: Tensor, labels: PointLabels) -> Tensor:
    best = group_max(log_chances(logits.masked_fill(~offered, NEVER)), labels.counts)
    offered = group_max(offered.expand_as(logits).float(), labels.counts)
    made = labels.points * offered
    missed = -(best * made).sum(1) / made.sum(1).clamp(min=1).sqrt()
    false = -(torch.log1p(-best.exp().clamp(max=0.999)) * (offered - made)).sum(1)
    return (missed + 0.5 * false).mean()
