"""MILNET (Angelidis and Lapata 2018): clause polarity learned from whole reviews' ratings."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from ..ragged import group_of_row, group_softmax, group_sum, place_in_group


class MilnetHead(nn.Module):
    """Classifies each clause vector u_i, and weighs the clauses into a review's rating.

    p_i = softmax(W u_i + b)           polarity_i = p_i . linspace(-1, 1)
    h = BiGRU(u)                       a = softmax(tanh(W_a h_i + b_a) . key)
    p_review = sum_i a_i p_i
    """

    def __init__(self, *, width: int, classes: int, gru_width: int, attention_width: int):
        super().__init__()
        self.classifier = nn.Linear(width, classes)
        self.gru = nn.GRU(width, gru_width, bidirectional=True)
        self.attention = nn.Sequential(
            nn.Linear(2 * gru_width, attention_width),
            nn.Tanh(),
            nn.Linear(attention_width, 1, bias=False),
        )

    def classify(self, clauses: Tensor) -> tuple[Tensor, Tensor]:
        """(clauses, width) -> probabilities (clauses, classes), polarity (clauses,)"""
        probabilities = self.classifier(clauses).float().softmax(1)
        scale = torch.linspace(-1, 1, probabilities.shape[1], device=clauses.device)
        return probabilities, (probabilities * scale).sum(1)

    def forward(self, clauses: Tensor, counts: Tensor) -> dict[str, Tensor]:
        """clauses: (clauses, width); counts: (reviews,)

        -> polarity, attention: (clauses,); review: (reviews, classes)
        """
        probabilities, polarity = self.classify(clauses)
        attention = group_softmax(self.attention(self._in_context(clauses, counts))[:, 0], counts)
        review = group_sum(probabilities * attention[:, None], counts)
        return {"polarity": polarity, "attention": attention, "review": review}

    def _in_context(self, clauses: Tensor, counts: Tensor) -> Tensor:
        # Packed directly: padding to the longest review first would take quadratic memory.
        step = place_in_group(counts)
        rank = counts.argsort(descending=True, stable=True).argsort()
        order = (step * len(counts) + rank[group_of_row(counts)]).argsort()
        packed = PackedSequence(clauses[order].float(), step.bincount().cpu())
        # Under autocast cuDNN may take float16, in which small gradients vanish.
        with torch.autocast(clauses.device.type, enabled=False):
            states, _ = self.gru(packed)
        return states.data[order.argsort()]
