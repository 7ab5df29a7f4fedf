"""What a matcher makes of clauses, in the few bytes that the table of opinions keeps of each."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, starmap
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..models.sentences import sentence_sizes
from ..nn.points import GATES
from ..summary.records import ScoredReview

_GATE_STEPS = 8  # in a logit
_HEAD = 1 + GATES  # bytes before the vector
# What the question adds to each gate. "The breakfast" is a complaint if one was asked for.
_BY_SIDE = torch.tensor([[0.0, 0, 0, 0], [-5, 5, 0, 0], [5, -5, 0, 0]])


class Meanings:
    """Rows of signed bytes: whether the clause starts a sentence, its gates, and its vector.

    sides: 1 for a clause that answers "What did you like?", -1 for the opposite, or else 0.
    """

    def __init__(self, rows: np.ndarray, sides: Tensor | None = None):
        self.rows = rows
        self.sides = torch.zeros(len(rows), dtype=torch.long) if sides is None else sides

    @classmethod
    def pack(cls, starts: np.ndarray, gates: np.ndarray, vectors: np.ndarray) -> "Meanings":
        vectors = vectors * (127 / np.abs(vectors).max(1, keepdims=True).clip(1e-9))
        rows = np.column_stack([starts, (gates * _GATE_STEPS).clip(-127, 127), vectors])
        return cls(np.rint(rows).astype("i1"))

    @classmethod
    def of(cls, reviews: Sequence[ScoredReview]) -> "Meanings":
        opinions = [opinion for review in reviews for opinion in review.opinions]
        rows = np.frombuffer(bytearray().join([opinion.meaning for opinion in opinions]), "i1")
        sides = torch.tensor([opinion.side for opinion in opinions], dtype=torch.long)
        return cls(rows.reshape(len(opinions), -1 if opinions else _HEAD), sides)

    def to_bytes(self) -> list[bytes]:
        return self.rows.view(f"V{self.rows.shape[1]}")[:, 0].tolist()

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: Any) -> "Meanings":
        return Meanings(self.rows[rows], self.sides[rows])

    @property
    def unasked(self) -> "Meanings":
        """As if they answered no question."""
        return Meanings(self.rows)

    @property
    def starts(self) -> np.ndarray:
        return self.rows[:, 0] > 0

    @property
    def gates(self) -> Tensor:
        return (
            torch.from_numpy(self.rows[:, 1:_HEAD] / np.float32(_GATE_STEPS)) + _BY_SIDE[self.sides]
        )

    @property
    def vectors(self) -> Tensor:
        """At unit length."""
        codes, lengths = self._codes
        return codes / lengths

    def cosines(self, others: "Meanings") -> Tensor:
        """(these, others). Sums of whole numbers are exact, and so the same in any batch."""
        (codes, lengths), (other_codes, other_lengths) = self._codes, others._codes
        return (codes @ other_codes.T).div_(lengths).div_(other_lengths.T)

    def sentence_sizes(self) -> Tensor:
        return torch.from_numpy(sentence_sizes(self.starts))

    def slices(self, size: int) -> Iterator[slice]:
        """Of about so many rows, in whole sentences."""
        starts = np.flatnonzero(self.starts)
        firsts = starts[np.unique(starts // max(size, 1), return_index=True)[1]]
        return starmap(slice, pairwise([*firsts.tolist(), len(self)]))

    @cached_property
    def _codes(self) -> tuple[Tensor, Tensor]:
        codes = torch.from_numpy(self.rows[:, _HEAD:].astype("f4"))
        return codes, codes.square().sum(1, keepdim=True).sqrt().clamp(min=1)
