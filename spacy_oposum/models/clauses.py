from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import attrgetter

import numpy as np
from spacy.tokens import Doc, Span

_EXTENT = attrgetter("start", "end", "start_char", "end_char")


@dataclass(frozen=True)
class Clauses:
    """What every model reads: a batch of Docs, and the spans in them to be scored."""

    docs: Sequence[Doc]
    counts: np.ndarray  # (docs,) clauses in each
    bounds: np.ndarray  # (clauses, 2) first and past-the-last token, within the clause's Doc
    offsets: np.ndarray  # (clauses, 2) the same in characters
    values: Mapping[str, np.ndarray] = field(default_factory=dict)  # from earlier components

    @classmethod
    def of(cls, docs: Sequence[Doc], groups: Sequence[Sequence[Span]]) -> "Clauses":
        numbers = chain.from_iterable(map(_EXTENT, chain.from_iterable(groups)))
        table = np.fromiter(numbers, "int64").reshape(-1, 4)
        counts = np.array([len(group) for group in groups], dtype="int64")
        return cls(docs, counts, table[:, :2], table[:, 2:])

    @classmethod
    def whole(cls, docs: Sequence[Doc]) -> "Clauses":
        """Each Doc as one span, which is how the segmenter reads it."""
        return cls.of(docs, [[Span(doc, 0, len(doc))] for doc in docs])

    def __len__(self) -> int:
        return len(self.bounds)

    @cached_property
    def lengths(self) -> np.ndarray:
        """(clauses,) tokens in each."""
        return self.bounds[:, 1] - self.bounds[:, 0]

    @cached_property
    def tokens(self) -> np.ndarray:
        """The clauses' tokens, one clause after another, as indexes into all the Docs' tokens."""
        sizes = np.array([len(doc) for doc in self.docs], dtype="int64")
        firsts = self.bounds[:, 0] + np.repeat(sizes.cumsum() - sizes, self.counts)
        shifts = firsts - (self.lengths.cumsum() - self.lengths)
        return np.arange(self.lengths.sum()) + np.repeat(shifts, self.lengths)

    @cached_property
    def slices(self) -> list[slice]:
        """Each Doc's rows in an array that has one row a clause."""
        ends = self.counts.cumsum().tolist()
        return list(map(slice, [0, *ends], ends))
