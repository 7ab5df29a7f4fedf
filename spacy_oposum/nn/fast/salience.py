"""How quotable a clause is, judged from its own review alone."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..paper.salience import aspect_margin
from ..ragged import group_of_row, group_sum, neighbours, place_in_group
from ..weights import Network


class SalienceRanker(Network):
    """The share of readers who would pick a clause, from its words, scores and place.

    Each subword has a few learned numbers: for being in the clause, and for being its first or
    last word. Nothing in them names an aspect, so the ranker serves any seeds.
    """

    piece_scores: Tensor
    FEATURES = 16

    def __init__(self, *, rows: int, shapes: int):
        super().__init__(rows=rows, shapes=shapes)
        self.register_buffer("piece_scores", torch.zeros(rows, 3))
        self.shapes = nn.Embedding(shapes, 3)
        self.combine = nn.Sequential(nn.Linear(self.FEATURES, 16), nn.Tanh(), nn.Linear(16, 1))
        nn.init.zeros_(self.shapes.weight)

    def forward(
        self,
        *,
        pieces: Tensor,
        words: Tensor,
        shapes: Tensor,
        lengths: Tensor,
        counts: Tensor,
        polarity: Tensor,
        aspect_scores: Tensor,
        **_: Tensor,
    ) -> dict[str, Tensor]:
        """-> salience: (clauses,)"""
        rows = self.piece_scores[pieces].sum(1)[words]
        rows = torch.cat([rows, self.shapes(shapes)], 1)
        ends = lengths.cumsum(0)
        edges = torch.stack([ends - lengths, ends - 1]).masked_fill(lengths == 0, -1)
        first, last = (row.unbind(1) for row in functional.pad(rows, (0, 0, 0, 1))[edges])
        size, strength, specific = lengths.clamp(min=1), polarity.abs(), 1 - aspect_scores[:, -1]
        before, after = neighbours(torch.stack([strength, last[5]], 1), counts)
        reviews = group_of_row(counts)
        features = [
            group_sum(rows[:, 0], lengths) / size.sqrt(),
            first[1] + first[4],
            last[2] + last[5],
            before[:, 1],
            polarity,
            strength,
            specific,
            aspect_margin(aspect_scores),
            strength * specific,
            polarity * (group_sum(polarity, counts) / counts.clamp(min=1))[reviews],
            size.log() - 2,
            (size < 4).float(),
            place_in_group(counts).log1p() / 2,
            counts[reviews].log().clamp(max=4) / 2,
            before[:, 0],
            after[:, 0],
        ]
        return {"salience": self.combine(torch.stack(features, 1))[:, 0].sigmoid()}
