import torch
from torch import Tensor, nn
from torch.nn import functional

from ..convolution import RaggedConvolutions
from ..ragged import neighbours
from ..weights import Network

_TAGGER_WIDTH = 96
_WORDS_BEFORE, _ENDING_SCALE = 3, 10.0  # chosen on the Basque treebank's development split
_PRIOR = -2.0  # the logit that a word starts a clause


class StateTagger(Network):
    """Says of each word whether a clause starts at it.

    Encoders may be blind to case and spacing, so each word's shape is added to its state. The
    convolutions see across the edges of the windows that were encoded.

    endings: The rows of an `EndingTagger` to average with, for grammar that encoders lack.
    """

    def __init__(self, *, width: int, shapes: int, endings: int = 0):
        super().__init__(width=width, shapes=shapes)
        self.narrow = nn.Linear(width, _TAGGER_WIDTH)
        self.shapes = nn.Embedding(shapes, _TAGGER_WIDTH)
        self.convolutions = RaggedConvolutions(width=_TAGGER_WIDTH, dilations=[1, 2])
        self.output = nn.Linear(_TAGGER_WIDTH, 1)
        nn.init.normal_(self.shapes.weight, std=0.1)
        self.endings: EndingTagger | None = None
        if endings:
            self.add_endings(endings)

    def add_endings(self, rows: int) -> None:
        self.settings.update(endings=rows)
        self.endings = EndingTagger(rows, self.settings["shapes"])

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        """-> logits: (words,), with the words' shapes and positions passed on

        In training, `ending_logits` come apart: in a sum, the table would learn the treebank by
        heart, and the encoder little.
        """
        rows = self.narrow(states) + self.shapes(inputs["shapes"])
        logits = self.output(self.convolutions(rows, inputs["lengths"]))[:, 0]
        if self.endings is None:
            return {**inputs, "logits": logits}
        if self.training:
            return {**inputs, "logits": logits, "ending_logits": self.endings(**inputs)}
        return {**inputs, "logits": (logits + self.endings(**inputs)) / 2}


class EndingTagger(nn.Module):
    """A linear model over the endings and shapes of a word, the next, and a few before it."""

    def __init__(self, rows: int, shapes: int):
        super().__init__()
        self.pieces = nn.Parameter(torch.zeros(rows, _WORDS_BEFORE + 2))
        self.shapes = nn.Parameter(torch.zeros(shapes, _WORDS_BEFORE + 2))

    def forward(
        self, *, pieces: Tensor, words: Tensor, shapes: Tensor, lengths: Tensor, **_: Tensor
    ) -> Tensor:
        types = functional.embedding_bag(pieces, self.pieces, mode="sum", padding_idx=0)
        total, *nearer, following = (types[words] + self.shapes[shapes]).split(1, 1)
        for votes in nearer:
            total = neighbours(total, lengths)[0] + votes
        return _ENDING_SCALE * (total + neighbours(following, lengths)[1])[:, 0] + _PRIOR
