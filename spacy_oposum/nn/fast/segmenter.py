from collections.abc import Sequence

from torch import Tensor, nn

from ..convolution import RaggedConvolutions
from ..weights import Network
from .table import PieceTable, with_shapes


class BoundaryTagger(Network):
    """Says of each word whether a clause starts at it, from its subwords, shape and spacing."""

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

    def forward(
        self, *, pieces: Tensor, words: Tensor, shapes: Tensor, lengths: Tensor, **inputs: Tensor
    ) -> dict[str, Tensor]:
        """-> logits: (words,), with the words' shapes and positions passed on"""
        rows = with_shapes(self.widen(self.table(pieces)), words, self.shapes, shapes)
        logits = self.output(self.convolutions(rows, lengths))[:, 0]
        return {**inputs, "logits": logits, "shapes": shapes}
