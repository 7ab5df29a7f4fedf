"""What each review says, as a sparse table from which every figure is counted."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..codebook import Codebook
from ..summary.records import (
    COMPLAINT,
    GENERAL,
    NEGATIVE,
    POSITIVE,
    PRAISE,
    Opinion,
    Point,
    ScoredReview,
)
from .significance import Compared, length_class

MENTION = "mention"
UNEXPLAINED = "unexplained"  # a complaint about an aspect, in a clause that has no point
_KINDS = {POSITIVE: PRAISE, NEGATIVE: COMPLAINT}

_FACTS = np.dtype(
    [
        ("original", "i8"),  # its own number, unless it is a copy
        ("distinct", "?"),
        ("stars", "f8"),  # NaN where there is no rating
        ("month", "i4"),  # as `ordinal_of` counts it
        ("length", "i4"),
        ("length_class", "i1"),
        ("opinions", "i4"),  # clauses that are not neutral
        ("unassigned", "i4"),  # those of them that fit no aspect
    ]
)


def ordinal_of(month: str | None) -> int:
    """Months since the year 0; -1 for none."""
    return 12 * int(month[:4]) + int(month[5:]) - 1 if month else -1


@cache
def month_of(ordinal: int) -> str:
    return f"{ordinal // 12:04}-{ordinal % 12 + 1:02}"


class Subject(NamedTuple):
    """A column of the table: a point, or one way of speaking about an aspect."""

    point: str | None
    aspect: str | None
    kind: str

    @property
    def is_reported(self) -> bool:
        return self.aspect != GENERAL and self.kind not in (MENTION, UNEXPLAINED)


class Row(NamedTuple):
    facts: tuple  # as _FACTS
    keys: tuple[str | None, ...]  # its product, then its segments
    columns: list[int]


class Subjects:
    """The table's columns. The points come first, in the codebook's order.

    `known` holds the ids of a given codebook, and `by` the names of the segments' columns.
    """

    def __init__(
        self,
        codebook: Codebook,
        aspects: Sequence[str],
        known: Collection[str] | None = None,
        by: Sequence[str] = (),
    ) -> None:
        self.codebook, self.by = codebook, list(by)
        self.aspects = [aspect for aspect in aspects if aspect != GENERAL]
        of_aspect: dict[str | None, tuple[str, ...]] = {a: (a,) for a in self.aspects}
        new = set() if known is None else codebook.points.keys() - known
        self.points = [
            Point(e.id, e.kind, e.label, of_aspect.get(e.aspect, ()), new=e.id in new)
            for e in codebook.shown
        ]
        self.entries = codebook.shown
        self.alone = {entry.id for entry in self.entries if entry.alone}
        self.all = [Subject(point.id, None, point.kind) for point in self.points] + [
            Subject(None, aspect, kind)
            for aspect in (*self.aspects, GENERAL)
            for kind in (MENTION, PRAISE, COMPLAINT, UNEXPLAINED)
        ]
        self.point_column = {point.id: column for column, point in enumerate(self.points)}
        self.column = {(s.aspect, s.kind): i for i, s in enumerate(self.all) if s.aspect}
        self.reported = np.flatnonzero([subject.is_reported for subject in self.all])
        self._seen: dict[tuple, tuple[list[int], bool]] = {}  # few clauses differ in these

    def count_columns(self, aspect: str) -> list[int]:
        """In the order of `Counts`."""
        return [self.column[aspect, kind] for kind in (MENTION, PRAISE, COMPLAINT)]

    def row(self, review: ScoredReview) -> Row:
        said: set[int] = set()
        opinions = unassigned = 0
        for opinion in review.opinions:
            key = opinion.aspects, opinion.sentiment, opinion.sentiments, opinion.points
            if key not in self._seen:
                judges = any(sentiment in _KINDS for _, sentiment in opinion.signs())
                self._seen[key] = list(self._columns(opinion)), judges
            columns, judges = self._seen[key]
            said.update(columns)
            opinions += judges
            unassigned += judges and not opinion.aspects
        source = review.source
        stars = np.nan if source.stars is None else source.stars
        facts = review.original, not review.is_repeat, stars, ordinal_of(source.month)
        sizes = len(source.text), length_class(review), opinions, unassigned
        return Row((*facts, *sizes), (review.product, *review.kept[: len(self.by)]), sorted(said))

    def _columns(self, opinion: Opinion) -> Iterator[int]:
        yield from map(self.point_column.__getitem__, opinion.points)
        for aspect, sentiment in opinion.signs():
            yield self.column[aspect, MENTION]
            if kind := _KINDS.get(sentiment):
                yield self.column[aspect, kind]
            if sentiment == NEGATIVE and self.alone.issuperset(opinion.points):
                yield self.column[aspect, UNEXPLAINED]


class Grouping:
    """Reviews by a key, such as their product."""

    def __init__(self) -> None:
        self.places: dict[str | None, int] = {}  # of the keys, in the order of their first reviews
        self._codes = array("i")

    def add(self, key: str | None) -> int:
        self._codes.append(code := self.places.setdefault(key, len(self.places)))
        return code

    @property
    def codes(self) -> np.ndarray:
        """Each review's place of its key."""
        return np.asarray(self._codes)


class Mentions:
    """Takes about 150 bytes a review. All rows are added before any is read."""

    def __init__(self, subjects: Subjects) -> None:
        self.subjects = subjects
        self.products = Grouping()
        self.segments = {column: Grouping() for column in subjects.by}
        self._facts = [np.zeros(0, _FACTS)]
        self._columns, self._ends = array("i"), array("q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add(self, rows: Iterable[Row]) -> None:
        groupings, facts = (self.products, *self.segments.values()), []
        for row in rows:
            facts.append(row.facts)
            for grouping, key in zip(groupings, row.keys, strict=True):
                grouping.add(key)
            self._columns.extend(row.columns)
            self._ends.append(len(self._columns))
        self._facts.append(np.array(facts, _FACTS))

    @cached_property
    def facts(self) -> np.ndarray:
        self._facts = [np.concatenate(self._facts)]
        return self._facts[0]

    @cached_property
    def table(self) -> csr_array:
        """(reviews, subjects): 1 where the review says it."""
        ones = np.ones(len(self._columns), "int8")
        ends = np.asarray(self._ends, "int32" if len(ones) < 2**31 else "int64")
        shape = len(self), len(self.subjects.all)
        return csr_array((ones, np.asarray(self._columns), ends), shape)

    def compared(self) -> Compared:
        """All the reviews, with the reported subjects."""
        said, facts = self.table[:, self.subjects.reported], self.facts
        return Compared(said, self.products.codes, facts["length_class"], facts["length"])
