"""MILNET (Angelidis and Lapata 2018): clause polarity learned from whole reviews' ratings."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from ..ragged import group_of_row, group_softmax, group_sum, place_in_group


def weigh_clauses(logits: Tensor, importance: Tensor, counts: Tensor) -> dict[str, Tensor]:
    """p_i = softmax(logits_i)      polarity_i = p_i . linspace(-1, 1)      p_review = sum_i a_i p_i

    logits: (clauses, classes); importance: (clauses, 1), whose softmax in each review is a
    -> polarity, attention: (clauses,); review: (reviews, classes)
    """
    probabilities = logits.float().softmax(1)
    scale = torch.linspace(-1, 1, logits.shape[1], device=logits.device)
    attention = group_softmax(importance[:, 0], counts)
    review = group_sum(probabilities * attention[:, None], counts)
    return {"polarity": (probabilities * scale).sum(1), "attention": attention, "review": review}


class MilnetHead(nn.Module):
    """Classifies each clause vector u_i, and weighs the clauses into a review's rating.

    logits_i = W u_i + b      h = BiGRU(u)      importance_i = tanh(W_a h_i + b_a) . key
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

    def forward(self, clauses: Tensor, counts: Tensor) -> dict[str, Tensor]:
        """clauses: (clauses, width); counts: (reviews,)"""
        importance = self.attention(self._in_context(clauses, counts))
        return weigh_clauses(self.classifier(clauses), importance, counts)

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
