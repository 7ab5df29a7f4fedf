from torch import Tensor, nn

from ..convolution import RaggedConvolutions
from ..weights import Network

_TAGGER_WIDTH = 96


class StateTagger(Network):
    """Says of each word whether a clause starts at it.

    Encoders may be blind to case and spacing, so each word's shape is added to its state. The
    convolutions see across the edges of the windows that were encoded.
    """

    def __init__(self, *, width: int, shapes: int):
        super().__init__(width=width, shapes=shapes)
        self.narrow = nn.Linear(width, _TAGGER_WIDTH)
        self.shapes = nn.Embedding(shapes, _TAGGER_WIDTH)
        self.convolutions = RaggedConvolutions(width=_TAGGER_WIDTH, dilations=[1, 2])
        self.output = nn.Linear(_TAGGER_WIDTH, 1)
        nn.init.normal_(self.shapes.weight, std=0.1)

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        """-> logits: (words,), with the words' shapes and positions passed on"""
        rows = self.narrow(states) + self.shapes(inputs["shapes"])
        logits = self.output(self.convolutions(rows, inputs["lengths"]))[:, 0]
        return {**inputs, "logits": logits}
