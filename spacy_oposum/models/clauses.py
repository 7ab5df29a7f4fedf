from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from operator import attrgetter

import numpy as np
from spacy.attrs import IDX, LENGTH, ORTH, SPACY
from spacy.tokens import Doc, Span

_EXTENT = attrgetter("start", "end", "start_char", "end_char")
_EXTENT_BYTES = 4 * 8
_TOKEN_ATTRIBUTES = [ORTH, SPACY, IDX, LENGTH]


def extents_of(spans: Iterable[Span]) -> bytes:
    """Each span's bounds and offsets, as int64."""
    return array("q", chain.from_iterable(map(_EXTENT, spans))).tobytes()


@dataclass(frozen=True)
class Clauses:
    """What every model reads: a batch of Docs, and the spans in them to be scored."""

    docs: Sequence[Doc]
    counts: np.ndarray  # (docs,) clauses in each
    bounds: np.ndarray  # (clauses, 2) first and past-the-last token, within the clause's Doc
    offsets: np.ndarray  # (clauses, 2) the same in characters
    values: Mapping[str, np.ndarray] = field(default_factory=dict)  # from earlier components
    moved: tuple[int, ...] = ()  # the Docs whose spans were found again, after retokenizing
    # (all the Docs' tokens, 4) each one's hash, space after it, offset and length. It is read from
    # the Docs unless given, so that `replace` keeps it.
    table: np.ndarray = field(default_factory=partial(np.zeros, (0, 4), "uint64"))

    def __post_init__(self) -> None:
        if self.docs and not len(self.table):
            tables = [doc.to_array(_TOKEN_ATTRIBUTES) for doc in self.docs]
            object.__setattr__(self, "table", np.concatenate(tables))

    @classmethod
    def of(cls, docs: Sequence[Doc], groups: Sequence[Iterable[Span]]) -> "Clauses":
        return cls.from_extents(docs, list(map(extents_of, groups)))

    @classmethod
    def from_extents(cls, docs: Sequence[Doc], extents: Sequence[bytes]) -> "Clauses":
        table = np.frombuffer(bytearray().join(extents), "int64").reshape(-1, 4)
        counts = np.fromiter(map(len, extents), "int64") // _EXTENT_BYTES
        return cls(docs, counts, table[:, :2], table[:, 2:])

    @classmethod
    def whole(cls, docs: Sequence[Doc]) -> "Clauses":
        """Each Doc as one span, which is how the segmenter reads it."""
        return cls.of(docs, [[Span(doc, 0, len(doc))] for doc in docs])

    def cut(self, edges: Sequence[Sequence[int]]) -> "Clauses":
        """The same Docs, with a clause between each two of their edges, which are token indexes."""
        counts = np.array([max(len(each) - 1, 0) for each in edges], "int64")
        starts = np.fromiter(chain.from_iterable(each[:-1] for each in edges), "int64")
        ends = np.fromiter(chain.from_iterable(each[1:] for each in edges), "int64")
        shifts = (self.sizes.cumsum() - self.sizes).repeat(counts)
        offsets = self._characters(starts + shifts, ends + shifts - 1)
        return Clauses(self.docs, counts, np.array([starts, ends]).T, offsets, table=self.table)

    def __len__(self) -> int:
        return len(self.bounds)

    @cached_property
    def lengths(self) -> np.ndarray:
        """(clauses,) tokens in each."""
        return self.bounds[:, 1] - self.bounds[:, 0]

    @cached_property
    def sizes(self) -> np.ndarray:
        """(docs,) tokens in each."""
        return np.fromiter(map(len, self.docs), "int64")

    @cached_property
    def firsts(self) -> np.ndarray:
        """(clauses,) each one's first token, as an index into all the Docs' tokens."""
        return self.bounds[:, 0] + (self.sizes.cumsum() - self.sizes).repeat(self.counts)

    @cached_property
    def tokens(self) -> np.ndarray:
        """The clauses' tokens, one clause after another, as indexes into all the Docs' tokens."""
        shifts = self.firsts - (self.lengths.cumsum() - self.lengths)
        return np.arange(self.lengths.sum()) + shifts.repeat(self.lengths)

    def _characters(self, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
        """(runs, 2) the offsets of runs of tokens, which are indexes into all the Docs' tokens."""
        offsets, lengths = self.table.view("int64").T[2:]
        return np.array([offsets[firsts], offsets[lasts] + lengths[lasts]]).T

    def texts(self) -> list[str]:
        whole = zip((doc.text for doc in self.docs), self.slices, strict=True)
        return [text[a:b] for text, rows in whole for a, b in self.offsets[rows].tolist()]

    def count(self, tokens: np.ndarray) -> np.ndarray:
        """(clauses,) how many of these each holds; they are sorted indexes into `self.tokens`."""
        ends = self.lengths.cumsum()
        return tokens.searchsorted(ends) - tokens.searchsorted(ends - self.lengths)

    def in_place(self) -> np.ndarray:
        """(clauses,) whether each one's tokens are still those of its characters."""
        right = self.bounds[:, 1] <= self.sizes.repeat(self.counts)
        rows = right & (self.lengths > 0)
        firsts = self.firsts[rows]
        found = self._characters(firsts, firsts + self.lengths[rows] - 1)
        right[rows] = (found == self.offsets[rows]).all(1)
        return right

    @cached_property
    def slices(self) -> list[slice]:
        """Each Doc's rows in an array that has one row a clause."""
        ends = self.counts.cumsum().tolist()
        return list(map(slice, [0, *ends], ends))
