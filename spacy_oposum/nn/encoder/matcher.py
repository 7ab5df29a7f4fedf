"""The point matcher over the states of a pretrained sentence encoder."""

from torch import Tensor, nn
from torch.nn import functional

from ..points import GATES, PointScorer, surroundings
from ..ragged import group_mean, group_of_row, group_sum
from ..weights import Network


class EncoderMatcher(Network):
    """u = unit(the mean state of a clause + that of its sentence)

    v = unit(u + shares(u) . [the sentences beside it; the rest of its review])
    gates = W u + W' (the rest of its review)
    """

    def __init__(self, *, width: int):
        super().__init__(width=width)
        self.gates = nn.Linear(width, GATES)
        self.review_gates = nn.Linear(width, GATES, bias=False)
        self.shares = nn.Linear(width, 2)
        self.scorer = PointScorer(caution=2.0)
        for layer in (self.gates, self.review_gates, self.shares):
            nn.init.zeros_(layer.weight)
        nn.init.constant_(self.shares.bias, -1.5)

    def forward(
        self, *, states: Tensor, lengths: Tensor, sentences: Tensor, reviews: Tensor, **_: Tensor
    ) -> dict[str, Tensor]:
        """lengths: words in each clause; sentences: clauses in each; reviews: sentences in each

        -> vectors: (clauses, width); gates: (clauses, GATES)
        """
        sentence_of, scale = group_of_row(sentences), 0.4 * states.shape[1] ** 0.5
        whole = group_mean(states, group_sum(lengths, sentences))
        own = functional.normalize(group_mean(states, lengths) + whole[sentence_of])
        near, rest = (x[sentence_of] for x in surroundings(functional.normalize(whole), reviews))
        of_near, of_rest = self.shares(scale * own).sigmoid().split(1, 1)
        return {
            "vectors": functional.normalize(own + 0.5 * (of_near * near + of_rest * rest)),
            "gates": self.gates(scale * own) + self.review_gates(scale / 2 * rest),
        }
