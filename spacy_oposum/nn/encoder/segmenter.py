import torch
from torch import Tensor, nn
from torch.nn import functional

from ..convolution import RaggedConvolutions
from ..weights import Network

_TAGGER_WIDTH = 96
_ENDING_SCALE, _ENDING_DROPOUT = 3.0, 0.3  # chosen on the Basque treebank's development split


class StateTagger(Network):
    """Says of each word whether a clause starts at it.

    Encoders may be blind to case and spacing, so each word's shape is added to its state. The
    convolutions see across the edges of the windows that were encoded.

    endings: The rows of a table of word endings, for grammar that the encoder does not know.
    """

    def __init__(self, *, width: int, shapes: int, endings: int = 0):
        super().__init__(width=width, shapes=shapes)
        self.narrow = nn.Linear(width, _TAGGER_WIDTH)
        self.shapes = nn.Embedding(shapes, _TAGGER_WIDTH)
        self.convolutions = RaggedConvolutions(width=_TAGGER_WIDTH, dilations=[1, 2])
        self.output = nn.Linear(_TAGGER_WIDTH, 1)
        nn.init.normal_(self.shapes.weight, std=0.1)
        self.endings: nn.Parameter | None = None
        if endings:
            self.add_endings(endings)

    def add_endings(self, rows: int) -> None:
        """They change nothing until they are trained."""
        self.settings.update(endings=rows)
        self.endings = nn.Parameter(torch.zeros(rows, _TAGGER_WIDTH))

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        """-> logits: (words,), with the words' shapes and positions passed on"""
        rows = self.narrow(states) + self.shapes(inputs["shapes"])
        if self.endings is not None:
            each = functional.embedding_bag(
                inputs["pieces"], self.endings, mode="sum", padding_idx=0
            )
            endings = functional.dropout(each[inputs["words"]], _ENDING_DROPOUT, self.training)
            rows = rows + _ENDING_SCALE * endings
        logits = self.output(self.convolutions(rows, inputs["lengths"]))[:, 0]
        return {**inputs, "logits": logits}
