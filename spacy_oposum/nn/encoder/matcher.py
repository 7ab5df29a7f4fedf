"""The point matcher over a pretrained sentence encoder."""

from torch import Tensor, nn
from torch.nn import functional

from ..points import GATES, PointScorer
from ..ragged import group_mean, group_of_row, group_sum
from ..weights import Network
from .low_rank import LowRankUpdates


class EncoderMatcher(Network):
    """v = unit(the mean state of a clause + that of its sentence)        gates = W v + b"""

    def __init__(self, *, width: int):
        super().__init__(width=width)
        self.gates = nn.Linear(width, GATES)
        self.scorer = PointScorer()
        nn.init.zeros_(self.gates.weight)

    def forward(self, *, states: Tensor, lengths: Tensor, sentences: Tensor) -> dict[str, Tensor]:
        """states: (pieces, width); lengths: (clauses,) pieces in each; sentences: clauses in each

        -> vectors: (clauses, width); gates: (clauses, GATES)
        """
        whole = group_mean(states, group_sum(lengths, sentences))
        vectors = functional.normalize(group_mean(states, lengths) + whole[group_of_row(sentences)])
        return {"vectors": vectors, "gates": self.gates(vectors * (0.4 * vectors.shape[1] ** 0.5))}


class MatcherAdaptation(Network):
    """All that the matcher adds to its public encoder, as the one file that the package holds."""

    def __init__(self, *, width: int, shapes: dict[str, list[int]], rank: int):
        super().__init__(width=width, shapes=shapes, rank=rank)
        self.updates = LowRankUpdates(shapes=shapes, rank=rank)
        self.matcher = EncoderMatcher(width=width)
