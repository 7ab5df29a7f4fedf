"""The networks of `ListeningSegmenter.v1` and `ListeningMilnet.v1`."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ..nn.encoder.segmenter import StateTagger
from ..nn.fast.segmenter import BoundaryTagger
from ..nn.paper.milnet import MilnetHead
from ..nn.ragged import group_max, group_mean
from ..nn.weights import Network
from .piece_milnet import PieceMilnet

_WARM_UP = 600
_WORD_WIDTH, _CLAUSE_WIDTH = 128, 64
_RENAMED = {"partnership.partner.": "ensemble.fast.", "partnership.": "ensemble."}


class Ensemble(nn.Module):
    """Averages a head's answers with a `fast` network's. The head's share grew as it trained."""

    updates: Tensor

    def __init__(self, fast: Network | None, *, share: float):
        super().__init__()
        self.fast, self.share = fast, share
        self.register_buffer("updates", torch.zeros(()))

    def forward(self, own: dict[str, Tensor], inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        if self.fast is None:
            return own
        share = self.share * (self.updates / _WARM_UP).clamp(max=1)
        other = self.fast(**inputs)
        return {name: other[name].lerp(value, share) for name, value in own.items()}


class EnsembleTagger(StateTagger):
    renamed = _RENAMED

    def __init__(self, *, width: int, shapes: int, fast: dict[str, Any] | None, share: float):
        super().__init__(width=width, shapes=shapes)
        self.settings.update(fast=fast, share=share)
        self.ensemble = Ensemble(BoundaryTagger(**fast) if fast else None, share=share)

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        logits = super().forward(states=states, **inputs)["logits"]
        return {**inputs, **self.ensemble({"logits": logits}, inputs)}


class StateMilnet(Network):
    """MILNET, with a clause's vector pooled from its words' states."""

    renamed = _RENAMED

    def __init__(self, *, width: int, fast: dict[str, Any] | None, share: float):
        super().__init__(width=width, fast=fast, share=share)
        self.features = nn.Sequential(nn.Linear(width, _WORD_WIDTH), nn.GELU())
        self.mix = nn.Sequential(nn.Linear(2 * _WORD_WIDTH, _CLAUSE_WIDTH), nn.GELU())
        classes = fast["classes"] if fast else 5
        self.head = MilnetHead(
            width=_CLAUSE_WIDTH, classes=classes, gru_width=16, attention_width=32
        )
        self.ensemble = Ensemble(PieceMilnet(**fast) if fast else None, share=share)

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        """-> polarity, attention: (clauses,); review: (reviews, classes)"""
        rows, lengths = self.features(states), inputs["lengths"]
        clauses = self.mix(torch.cat([group_max(rows, lengths), group_mean(rows, lengths)], 1))
        return self.ensemble(self.head(clauses, inputs["counts"]), inputs)
