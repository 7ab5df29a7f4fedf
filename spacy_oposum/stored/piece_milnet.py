"""The network of `FastMilnet.v1`."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..nn.convolution import RaggedConvolutions
from ..nn.fast.table import PieceTable
from ..nn.paper.milnet import MilnetHead
from ..nn.ragged import group_max, group_mean
from ..nn.weights import Network


class PieceMilnet(Network):
    """MILNET with a small convolutional clause encoder over a subword table."""

    def __init__(
        self, *, rows: int, table_width: int, width: int, dilations: Sequence[int], classes: int
    ):
        super().__init__(
            rows=rows, table_width=table_width, width=width, dilations=dilations, classes=classes
        )
        self.table: nn.Module = PieceTable(rows=rows, width=table_width)
        self.widen = nn.Linear(table_width, width)
        self.convolutions = RaggedConvolutions(width=width, dilations=dilations)
        self.mix = nn.Sequential(nn.Linear(2 * width, width // 2), nn.ReLU())
        self.head = MilnetHead(width=width // 2, classes=classes, gru_width=16, attention_width=32)

    def encode(self, *, pieces: Tensor, words: Tensor, lengths: Tensor, **_: Tensor) -> Tensor:
        """-> (clauses, width / 2)"""
        rows = self.convolutions(self.widen(self.table(pieces)).index_select(0, words), lengths)
        return self.mix(torch.cat([group_max(rows, lengths), group_mean(rows, lengths)], 1))

    def forward(self, *, counts: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        return self.head(self.encode(**inputs), counts)
