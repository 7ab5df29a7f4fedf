import torch
from torch import Tensor, nn

from ..ragged import group_mean, group_of_row, group_softmax, group_sum


class AttentionEncoder(nn.Module):
    """A clause as the weighted mean of its words (Angelidis and Lapata 2018, equations 1 to 3).

        u_i = v_i' M mean(v)      c = softmax(u)      v_s = sum_i c_i v_i

    `M` starts at zero, where the encoder is the plain mean.
    """

    def __init__(self, *, width: int):
        super().__init__()
        self.matrix = nn.Parameter(torch.zeros(width, width))

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        """(words, width), (clauses,) -> (clauses, width)"""
        queries = group_mean(words, lengths) @ self.matrix.T
        scores = torch.linalg.vecdot(words, queries.index_select(0, group_of_row(lengths)))
        return group_sum(words * group_softmax(scores, lengths)[:, None], lengths)
