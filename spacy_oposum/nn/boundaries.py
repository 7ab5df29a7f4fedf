from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .convolution import RaggedConvolutions
from .table import PieceTable
from .weights import Network


class BoundaryTagger(Network):
    """Says of each word whether a clause starts at it, from its subwords, shape and spacing."""

    never: Tensor

    def __init__(
        self, *, rows: int, table_width: int, shapes: int, width: int, dilations: Sequence[int]
    ):
        super().__init__(
            rows=rows, table_width=table_width, shapes=shapes, width=width, dilations=dilations
        )
        self.table: nn.Module = PieceTable(rows=rows, width=table_width)
        self.widen = nn.Linear(table_width, width)
        self.shapes = nn.Embedding(shapes, width)
        self.convolutions = RaggedConvolutions(width=width, dilations=dilations)
        self.output = nn.Linear(width, 1)
        nn.init.normal_(self.shapes.weight, std=0.1)
        # The shapes at which no clause starts, such as a full stop.
        self.register_buffer("never", torch.zeros(shapes, dtype=torch.bool))

    def forward(
        self, *, shapes: Tensor, positions: Tensor, **inputs: Tensor
    ) -> dict[str, Tensor]:
        """-> logits, positions: (words,)"""
        logits = self.score(shapes=shapes, **inputs)
        return {"logits": logits.masked_fill(self.never[shapes], -20), "positions": positions}

    def score(
        self, *, pieces: Tensor, words: Tensor, shapes: Tensor, lengths: Tensor, **_: Tensor
    ) -> Tensor:
        rows = self.widen(self.table(pieces)).index_select(0, words) + self.shapes(shapes)
        return self.output(self.convolutions(rows, lengths))[:, 0]
