"""The encoder that aspects and polarity share: each word, and each clause, in its review."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..convolution import RaggedConvolutions
from ..ragged import gathered_sum, group_max, group_mean, group_of_row, group_sum, neighbours
from .table import PieceTable, with_shapes

_UNKNOWN = 1  # the table's row for a word that it lacks
# For training only. Chosen on the development splits of domains that were left out.
_WORD_DROPOUT, _CORRECTION_DROPOUT, _DROPOUT = 0.04, 0.3, 0.1


class States(NamedTuple):
    words: Tensor  # (words, width)
    clauses: Tensor  # (clauses, width)


class ContextEncoder(nn.Module):
    """h = convolutions(W table[word] + correction[word] + shape), across a review's clauses.

    u = ReLU(W [max h; mean h])          a clause's own words
    v = u + MLP([u; u before; u after; the review's mean u])

    The table is pretrained and frozen, so a word that no label ever touched still means something.
    Only the `corrected` commonest words have a vector of their own on top.
    """

    def __init__(
        self,
        *,
        rows: int,
        table_width: int,
        corrected: int,
        shapes: int,
        width: int,
        dilations: Sequence[int],
    ):
        super().__init__()
        self.table = PieceTable(rows=rows, width=table_width)
        self.widen = nn.Linear(table_width, width)
        self.corrections = nn.Parameter(torch.zeros(corrected, width))
        self.shapes = nn.Embedding(shapes, width)
        self.convolutions = RaggedConvolutions(width=width, dilations=dilations)
        self.pool, self.surroundings = clause_layers(width)
        nn.init.normal_(self.shapes.weight, std=0.1)
        nn.init.normal_(self.widen.weight, std=0.4)

    def look_up(self, rows: Tensor) -> Tensor:
        """(word types,) -> (word types, table width)"""
        return self.table.codes.index_select(0, rows) * self.table.scales[rows, None]

    def forward(
        self, rows: Tensor, words: Tensor, shapes: Tensor, lengths: Tensor, counts: Tensor
    ) -> States:
        """rows: (word types,); words, shapes: (words,); lengths: (clauses,); counts: (reviews,)"""
        noisy = self.training and self.corrections.requires_grad
        if noisy:
            dropped = torch.rand(len(words), device=words.device) < _WORD_DROPOUT
            words = words.masked_fill(dropped, len(rows))
            rows = functional.pad(rows, (0, 1), value=_UNKNOWN)
        common = rows < len(self.corrections)
        corrections = self.corrections.index_select(0, rows * common) * common[:, None]
        types = self.widen(self.look_up(rows))
        types = types + functional.dropout1d(corrections, _CORRECTION_DROPOUT, noisy)
        inputs = with_shapes(types, words, self.shapes, shapes)
        inputs = functional.dropout(inputs, _DROPOUT, noisy)
        states = self.convolutions(inputs, group_sum(lengths, counts))
        layers = self.pool, self.surroundings
        return States(states, clause_states(states, lengths, counts, *layers, _DROPOUT * noisy))


def clause_layers(width: int) -> tuple[nn.Module, nn.Module]:
    """The `pool` and `surroundings` of `clause_states`."""
    return nn.Linear(2 * width, width), nn.Sequential(
        nn.Linear(4 * width, width), nn.ReLU(), nn.Linear(width, width)
    )


def clause_states(
    words: Tensor,
    lengths: Tensor,
    counts: Tensor,
    pool: nn.Module,
    surroundings: nn.Module,
    dropout: float,
) -> Tensor:
    """(words, width) -> (clauses, width), the v of `ContextEncoder`"""
    each = torch.arange(len(words), device=words.device)
    means = gathered_sum(words, each, lengths) / lengths.clamp(min=1)[:, None]
    own = pool(torch.cat([group_max(words, lengths), means], 1)).relu()
    own = functional.dropout(own, dropout, dropout > 0)
    review = group_mean(own, counts).index_select(0, group_of_row(counts))
    return own + surroundings(torch.cat([own, *neighbours(own, counts), review], 1))
