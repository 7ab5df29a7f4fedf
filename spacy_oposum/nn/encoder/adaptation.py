"""All that a pipeline adds to its public encoder, as the one file that the package holds."""

from ..opinion_graph import OpinionGraph
from ..weights import Network
from .low_rank import LowRankUpdates
from .matcher import EncoderMatcher
from .opinions import EncoderMate, EncoderMilnet
from .segmenter import StateTagger

_ASPECT_SHARES = 0.7, 0.85  # of mentions and signs; chosen on the coded development domains


class Adaptation(Network):
    """word_shapes: How many the segmenter tells apart. With 0, it finds opinion spans instead."""

    def __init__(self, *, width: int, shapes: dict[str, list[int]], rank: int, word_shapes: int):
        super().__init__(width=width, shapes=shapes, rank=rank, word_shapes=word_shapes)
        self.updates = LowRankUpdates(shapes=shapes, rank=rank)
        self.mate = EncoderMate(width=width, restates=False, shares=_ASPECT_SHARES)
        self.milnet = EncoderMilnet(width=width)
        self.milnet.pooler = self.mate.pooler
        self.matcher = EncoderMatcher(width=width)
        self.tagger = self.graph = None
        if word_shapes:
            self.tagger = StateTagger(width=width, shapes=word_shapes)
        else:
            self.graph = OpinionGraph(input_width=width, width=96, dropout=0.1)
