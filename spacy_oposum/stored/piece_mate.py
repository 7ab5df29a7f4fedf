"""The network of `FastMate.v1`: MATE over a subword table."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..nn.fast.table import PieceTable
from ..nn.paper.attention import AttentionEncoder
from ..nn.ragged import gathered_sum, group_max, group_mean, group_of_row, neighbours
from ..nn.seeds import SeedMatrices
from ..nn.weights import Network

_NEAR, _SAME = 0.5, 0.85  # cosines at which a word is close to a seed, and is that seed
_UNRELATED, _PENALTY = 0.2, 0.5
_NAMED = 0.6  # the closeness at which a word names an aspect


EVIDENCE = 18


def seed_evidence(
    seeds: SeedMatrices,
    types: Tensor,
    clauses: Tensor,
    words: Tensor,
    lengths: Tensor,
    counts: Tensor,
) -> Tensor:
    """How each clause relates to each aspect's seeds, in terms that hold for any aspect.

    types: (word types, width); clauses: (clauses, width), unit length; words: (words,) each one's
    type; lengths: (clauses,); counts: (reviews,). Returns (clauses, aspects, EVIDENCE).
    """
    centres = seeds.centres()
    tightness = centres.norm(dim=1)
    centres = functional.normalize(centres)
    units = functional.normalize(types)
    relative = (
        seeds.weights
        / group_max(seeds.weights[:, None], seeds.counts)[group_of_row(seeds.counts), 0]
    )
    to_seeds = seeds.vectors @ units.T
    nearest = group_max(to_seeds, seeds.counts).T
    weighted = group_max(to_seeds * relative[:, None].sqrt(), seeds.counts).T
    to_centres = units @ centres.T
    # A word speaks only for the aspect that it is closest to.
    closeness = weighted + to_centres
    own = closeness * (closeness == closeness.amax(1, keepdim=True)) / 2
    by_word = torch.cat([own, nearest, weighted, to_centres], 1).index_select(0, words)
    best = group_max(by_word, lengths).unflatten(1, (4, -1)).unbind(1)

    whole = clauses @ centres.T
    near = (whole + best[2] + best[3]) / 3
    rivals = near[:, :-1].topk(min(2, len(centres) - 1)).values
    runner_up = rivals[:, -1:] * (rivals.shape[1] - 1)
    rival = torch.where(near == rivals[:, :1], runner_up, rivals[:, :1])
    before, after = neighbours(near, counts)
    review = group_mean(near, counts)[group_of_row(counts)]
    columns = [
        *best,
        whole,
        rival,
        before,
        after,
        neighbours(before, counts)[0],
        review,
        whole[:, -1:],
        best[2][:, -1:],
        (seeds.counts[-1] > 0).float(),
        tightness,
        seeds.counts.float().log1p() / 3,
        lengths[:, None].float().log1p() / 3,
        ((best[1] - _SAME) / (1 - _SAME)).clamp(min=0),
        (best[3] - _NEAR).clamp(min=0),
    ]
    return torch.stack([column.expand_as(whole) for column in columns], 2)


def context_penalty(evidence: Tensor) -> Tensor:
    """(clauses, aspects) off the logit of an aspect that only neighbouring clauses speak for.

    A complaint counted under the wrong aspect misleads more than one left unassigned.
    """
    own = torch.maximum(evidence[:, :-1, 1], evidence[:, :-1, 4])  # a word's, and the clause's
    return functional.pad(_PENALTY * (2 - 2 * own / _UNRELATED).clamp(0, 1), (0, 1))


class SeedScorer(nn.Module):
    """Turns evidence into logits, the same way for every aspect. Fitted once, over many domains."""

    def __init__(self, *, width: int):
        super().__init__()
        self.specific = nn.Sequential(nn.Linear(EVIDENCE, 24), nn.ReLU(), nn.Linear(24, 1))
        self.generality = nn.Linear(width, 1)

    def forward(self, evidence: Tensor, clauses: Tensor) -> Tensor:
        """-> (clauses, aspects)"""
        return torch.cat([self.specific(evidence[:, :-1])[..., 0], self.generality(clauses)], 1)


class PieceMate(Network):
    """logits = scorer(the seeds' evidence) + W v_s + b"""

    def __init__(self, *, rows: int, width: int, seeds: int = 0, aspects: int = 1):
        super().__init__(rows=rows, width=width)
        self.table = PieceTable(rows=rows, width=width)
        self.scorer = SeedScorer(width=width)
        self.encoder = AttentionEncoder(width=width)
        self.use_seeds(SeedMatrices(seeds=seeds, aspects=aspects, width=width))

    def use_seeds(self, seeds: SeedMatrices) -> None:
        self.seeds = seeds
        self.settings.update(seeds=len(seeds.vectors), aspects=len(seeds.counts))
        self.classifier = nn.Parameter(
            seeds.vectors.new_zeros(len(seeds.counts), seeds.vectors.shape[1])
        )
        nn.init.zeros_(self.encoder.matrix)
        self.bias = nn.Parameter(seeds.vectors.new_zeros(len(seeds.counts)))

    def embed(self, pieces: Tensor, words: Tensor, lengths: Tensor) -> Tensor:
        """-> (texts, width), unit length"""
        return functional.normalize(gathered_sum(self.table(pieces), words, lengths))

    def forward(
        self, *, pieces: Tensor, words: Tensor, lengths: Tensor, counts: Tensor, **_: Tensor
    ) -> dict[str, Tensor]:
        """-> logits, also: (clauses, aspects); vectors: (clauses, width)"""
        types = self.table(pieces)
        vectors = functional.normalize(gathered_sum(types, words, lengths))
        evidence = seed_evidence(self.seeds, types, vectors, words, lengths, counts)
        seed_logits = self.scorer(evidence, vectors) - context_penalty(evidence)
        logits = seed_logits + self.bias
        if self.classifier.any():
            attended = self.encoder(types.index_select(0, words), lengths)
            logits = logits + functional.normalize(attended) @ self.classifier.T
        # A second aspect needs a word of its own, and must be likelier than no aspect at all.
        also = (evidence[..., 0] > _NAMED) & (logits > logits[:, -1:])
        return {"logits": logits, "also": also, "vectors": vectors}
