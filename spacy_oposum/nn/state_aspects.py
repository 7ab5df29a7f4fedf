"""MATE over a shared encoder's states and a subword table together."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .aspects import SeedMatrices, SeedScorer, seed_evidence
from .ragged import group_mean, group_sum
from .table import PieceTable
from .weights import Network

_NEAR = 0.5


class StateMate(Network):
    """logits = scorer(evidence of the seeds) + W v_s + b, where training moves W and b from 0.

    The table finds the seeds and their like among the words; the encoder knows what a clause means.
    """

    def __init__(self, *, width: int, rows: int, table_width: int, aspects: int = 1):
        super().__init__(width=width, rows=rows, table_width=table_width)
        self.table = PieceTable(rows=rows, width=table_width)
        self.project = nn.Linear(width, width).requires_grad_(False)  # learned with the encoder
        self.scorer = SeedScorer(width=table_width + width).requires_grad_(False)
        nn.init.eye_(self.project.weight)
        nn.init.zeros_(self.project.bias)
        self.use_aspects(aspects)

    def use_aspects(self, count: int) -> None:
        self.settings.update(aspects=count)
        weight = self.project.weight
        self.classifier = nn.Parameter(weight.new_zeros(count, self.scorer.generality.in_features))
        self.bias = nn.Parameter(weight.new_zeros(count))

    def read(
        self,
        *,
        states: Tensor,
        pieces: Tensor,
        words: Tensor,
        lengths: Tensor,
        counts: Tensor,
        seed_states: Tensor,
        seed_pieces: Tensor,
        seed_words: Tensor,
        seed_lengths: Tensor,
        seed_weights: Tensor,
        seed_counts: Tensor,
        **_: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """-> evidence (clauses, aspects, 2 EVIDENCE); unit vectors by the table and the encoder"""
        types = self.table(pieces)
        sums = functional.normalize(group_sum(types[words], lengths))
        meanings = functional.normalize(self.project(group_mean(states, lengths)))
        with torch.no_grad():
            in_table = group_sum(self.table(seed_pieces)[seed_words], seed_lengths)
            seeds = SeedMatrices.of(in_table, seed_weights, seed_counts)
            of_table = seed_evidence(seeds, types, sums, words, lengths, counts)
            seeds = SeedMatrices.of(self.project(seed_states), seed_weights, seed_counts)
            each = torch.arange(len(states), device=states.device)
            of_states = seed_evidence(seeds, self.project(states), meanings, each, lengths, counts)
        return torch.cat([of_table, of_states], 2), sums, meanings

    def forward(self, **inputs: Tensor) -> dict[str, Tensor]:
        evidence, sums, meanings = self.read(**inputs)
        both = torch.cat([sums, meanings], 1)
        seed_logits = self.scorer(evidence[..., : evidence.shape[2] // 2], both)
        logits = seed_logits + self.bias + both @ self.classifier.T
        also = (evidence[..., 0] > _NEAR) & (logits > logits[:, -1:])
        return {
            "logits": logits,
            "seed_logits": seed_logits,
            "also": also,
            "vectors": meanings,
            "squared_weights": self.classifier.square().sum(),
        }
