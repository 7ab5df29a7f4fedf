"""The network of `ListeningMate.v1`: MATE over an encoder's states and a subword table."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..nn.fast.table import PieceTable
from ..nn.ragged import gathered_sum, group_mean
from ..nn.seeds import SeedMatrices
from ..nn.weights import Network
from .piece_mate import SeedScorer, context_penalty, seed_evidence

_NEAR = 0.5  # the closeness at which a word is near a seed


class View(NamedTuple):
    evidence: Tensor  # (clauses, aspects, EVIDENCE)
    vectors: Tensor  # (clauses, width), unit length


class StateMate(Network):
    """logits = scorer(evidence of the seeds) + W v_s + b

    The table finds the seeds and their like among the words; the encoder knows what a clause means.
    `table_scorer` reads the table's evidence, and `scorer` that of both. `share` is the latter's
    part in the answer, which is 0 until it has been fitted.
    """

    share: Tensor

    def __init__(self, *, width: int, rows: int, table_width: int, aspects: int = 1):
        super().__init__(width=width, rows=rows, table_width=table_width)
        self.table = PieceTable(rows=rows, width=table_width)
        self.project = nn.Linear(width, width)  # learned with the encoder
        self.table_scorer = SeedScorer(width=table_width)
        self.scorer = SeedScorer(width=width)
        self.register_buffer("share", torch.zeros(()))
        self.use_aspects(aspects)

    def use_aspects(self, count: int) -> None:
        self.settings.update(aspects=count)
        weight = self.project.weight
        self.classifier = nn.Parameter(
            weight.new_zeros(count, self.table.codes.shape[1] + len(weight))
        )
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
    ) -> tuple[View, View]:
        """-> what `table_scorer` reads, and what `scorer` does"""
        types = self.table(pieces)
        sums = functional.normalize(gathered_sum(types, words, lengths))
        meanings = functional.normalize(self.project(group_mean(states, lengths)))
        in_table = gathered_sum(self.table(seed_pieces), seed_words, seed_lengths)
        seeds = SeedMatrices.of(in_table, seed_weights, seed_counts)
        of_table = seed_evidence(seeds, types, sums, words, lengths, counts)
        seeds = SeedMatrices.of(self.project(seed_states), seed_weights, seed_counts)
        each = torch.arange(len(states), device=states.device)
        of_states = seed_evidence(seeds, self.project(states), meanings, each, lengths, counts)
        return View(of_table, sums), View(of_table.maximum(of_states), meanings)

    def forward(self, **inputs: Tensor) -> dict[str, Tensor]:
        """-> logits, also: (clauses, aspects); vectors: (clauses, width)"""
        words, whole = self.read(**inputs)
        seed_logits = self.table_scorer(*words).lerp(self.scorer(*whole), self.share)
        seed_logits = seed_logits - context_penalty(words.evidence)
        both = torch.cat([words.vectors, whole.vectors], 1)
        logits = seed_logits + self.bias + both @ self.classifier.T
        # A second aspect needs a word of its own, and must be likelier than no aspect at all.
        also = (words.evidence[..., 0] > _NEAR) & (logits > logits[:, -1:])
        return {"logits": logits, "also": also, "vectors": whole.vectors}
