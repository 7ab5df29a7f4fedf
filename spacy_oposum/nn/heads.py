"""Segmentation and polarity from a shared encoder's states."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from .boundaries import BoundaryTagger
from .convolution import RaggedConvolutions
from .milnet import MilnetHead, PieceMilnet
from .ragged import group_max, group_mean
from .weights import Network

_UPDATES_TO_TRUST = 600  # two fifths of the `transformer` config's schedule
# Saved weights have these widths.
_TAGGER_WIDTH, _WORD_WIDTH, _CLAUSE_WIDTH = 96, 128, 64


class Ensemble(nn.Module):
    """Averages a head's answers with those of a frozen `fast` network, whose errors differ.

    The head's share grows from 0 as it is trained, so that it can do no harm while untrained.
    Saved weights name this module `partnership`, and the frozen network `partner`.
    """

    updates: Tensor

    def __init__(self, partner: Network | None, *, share: float):
        super().__init__()
        self.partner = partner if partner is None else partner.requires_grad_(False)
        self.share = share
        self.register_buffer("updates", torch.zeros(()))

    def forward(self, own: dict[str, Tensor], inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        if self.training:
            self.updates += 1
        if self.training or self.partner is None:
            return own
        share = self.share * (self.updates / _UPDATES_TO_TRUST).clamp(max=1)
        other = self.partner(**inputs)
        return {name: other[name].lerp(value, share) for name, value in own.items()}


class StateTagger(Network):
    """Says of each word whether a clause starts at it.

    Encoders may be blind to case and spacing, so each word's shape is added to its state. The
    convolutions see across the edges of the sentences that were encoded.
    """

    def __init__(self, *, width: int, shapes: int, fast: dict[str, Any] | None, share: float):
        super().__init__(width=width, shapes=shapes, fast=fast, share=share)
        self.narrow = nn.Linear(width, _TAGGER_WIDTH)
        self.shapes = nn.Embedding(shapes, _TAGGER_WIDTH)
        self.convolutions = RaggedConvolutions(width=_TAGGER_WIDTH, dilations=[1, 2])
        self.output = nn.Linear(_TAGGER_WIDTH, 1)
        self.partnership = Ensemble(BoundaryTagger(**fast) if fast else None, share=share)
        nn.init.normal_(self.shapes.weight, std=0.1)

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        """-> logits: (words,), with the words' shapes and positions passed on"""
        rows = self.narrow(states) + self.shapes(inputs["shapes"])
        logits = self.output(self.convolutions(rows, inputs["lengths"]))[:, 0]
        return {**inputs, **self.partnership({"logits": logits}, inputs)}


class StateMilnet(Network):
    """MILNET, with a clause's vector pooled from its words' states."""

    def __init__(self, *, width: int, fast: dict[str, Any] | None, share: float):
        super().__init__(width=width, fast=fast, share=share)
        self.features = nn.Sequential(nn.Linear(width, _WORD_WIDTH), nn.GELU())
        self.mix = nn.Sequential(nn.Linear(2 * _WORD_WIDTH, _CLAUSE_WIDTH), nn.GELU())
        classes = fast["classes"] if fast else 5
        self.head = MilnetHead(
            width=_CLAUSE_WIDTH, classes=classes, gru_width=16, attention_width=32
        )
        self.partnership = Ensemble(PieceMilnet(**fast) if fast else None, share=share)

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        """-> polarity, attention: (clauses,); review: (reviews, classes)"""
        rows, lengths = self.features(states), inputs["lengths"]
        clauses = self.mix(torch.cat([group_max(rows, lengths), group_mean(rows, lengths)], 1))
        return self.partnership(self.head(clauses, inputs["counts"]), inputs)
