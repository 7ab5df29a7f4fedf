"""MILNET as Angelidis and Lapata (2018) built it: Kim's (2014) CNN over trainable word vectors."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..ragged import group_max, group_of_row, place_in_group
from ..weights import Network
from .milnet import MilnetHead


class WindowConvolution(nn.Module):
    """y_t = b + sum_k W_k x_(t+k), where x is zero past the end of the clause.

    W_k x is worked out once for each word type, so the cost follows the vocabulary of a batch.
    """

    def __init__(self, *, width: int, window: int, maps: int):
        super().__init__()
        self.window = window
        self.taps = nn.Linear(width, window * maps, bias=False)
        self.bias = nn.Parameter(torch.zeros(maps))

    def forward(self, types: Tensor, words: Tensor, lengths: Tensor) -> Tensor:
        """(types, width), (words,) each one's type, (clauses,) -> (words, maps)"""
        products = functional.pad(self.taps(types), (0, 0, 0, 1)).view(-1, len(self.bias))
        steps = torch.arange(self.window, device=words.device)
        ahead = functional.pad(words, (0, self.window)).unfold(0, self.window, 1)[: len(words)]
        left = lengths[group_of_row(lengths)] - place_in_group(lengths)
        ahead = ahead.masked_fill(steps >= left[:, None], len(types))
        rows = ahead * self.window + steps
        return functional.embedding_bag(rows, products.float(), mode="sum") + self.bias


class WordMilnet(Network):
    """u = dropout(max over time of ReLU(convolutions)), and then MILNET's head."""

    def __init__(
        self,
        *,
        rows: int,
        width: int,
        windows: Sequence[int],
        maps: int,
        dropout: float,
        classes: int,
    ):
        super().__init__(
            rows=rows, width=width, windows=windows, maps=maps, dropout=dropout, classes=classes
        )
        self.table = nn.Embedding(rows, width)
        self.convolutions = nn.ModuleList(
            WindowConvolution(width=width, window=window, maps=maps) for window in windows
        )
        self.dropout = nn.Dropout(dropout)
        self.head = MilnetHead(
            width=maps * len(windows), classes=classes, gru_width=50, attention_width=100
        )

    def forward(
        self, *, types: Tensor, words: Tensor, lengths: Tensor, counts: Tensor, **_: Tensor
    ) -> dict[str, Tensor]:
        vectors = self.table(types)
        maps = torch.cat([layer(vectors, words, lengths) for layer in self.convolutions], 1)
        return self.head(self.dropout(group_max(maps, lengths).relu()), counts)
