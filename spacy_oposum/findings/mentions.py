"""What each review says, as a sparse table from which every finding is counted."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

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
from .points import NO_POINT

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MENTION = "mention"
UNEXPLAINED = "unexplained"  # a complaint about an aspect, in a clause that has no point
_KINDS = {POSITIVE: PRAISE, NEGATIVE: COMPLAINT}


class Subject(NamedTuple):
    """A column of the table: a point, or one way of speaking about an aspect."""

    point: str | None
    aspect: str | None
    kind: str

    @property
    def is_reported(self) -> bool:
        return self.aspect != GENERAL and self.kind not in (MENTION, UNEXPLAINED)


class Row(NamedTuple):
    number: int
    stars: float | None
    keys: tuple[str | None, ...]  # its product, its month, then its segments
    columns: list[int]
    points: list[int]  # of its clauses


class Subjects:
    """The table's columns. The points come first, in their order."""

    def __init__(self, points: Sequence[Point], aspects: Sequence[str]) -> None:
        self.points = list(points)
        self.aspects = [aspect for aspect in aspects if aspect != GENERAL]
        self.all = [Subject(point.id, None, point.kind) for point in points] + [
            Subject(None, aspect, kind)
            for aspect in (*self.aspects, GENERAL)
            for kind in (MENTION, PRAISE, COMPLAINT, UNEXPLAINED)
        ]
        self.column = {(s.aspect, s.kind): i for i, s in enumerate(self.all) if s.aspect}
        self.reported = np.flatnonzero([subject.is_reported for subject in self.all])
        self._known: dict[tuple, list[int]] = {}  # few clauses differ in aspects and signs

    def row(self, review: ScoredReview, points: list[int], segments: Sequence[str] = ()) -> Row:
        said = set(points) - {NO_POINT}
        for opinion, point in zip(review.opinions, points, strict=True):
            key = opinion.aspects, opinion.sentiment, opinion.sentiments, point == NO_POINT
            if key not in self._known:
                self._known[key] = list(self._columns(opinion, explained=point != NO_POINT))
            said.update(self._known[key])
        source = review.source
        keys = (review.product, source.month, *segments)
        return Row(source.number, source.stars, keys, sorted(said), points)

    def _columns(self, opinion: Opinion, *, explained: bool) -> Iterator[int]:
        for aspect, sentiment in opinion.signs():
            yield self.column[aspect, MENTION]
            if kind := _KINDS.get(sentiment):
                yield self.column[aspect, kind]
            if sentiment == NEGATIVE and not explained:
                yield self.column[aspect, UNEXPLAINED]


class Grouping:
    """Reviews by a key, such as their product."""

    def __init__(self) -> None:
        self.places: dict[str | None, int] = {}  # of the keys, in the order of their first reviews
        self._codes = array("i")

    def add(self, key: str | None) -> None:
        self._codes.append(self.places.setdefault(key, len(self.places)))

    @property
    def codes(self) -> np.ndarray:
        """Each review's place of its key."""
        return np.asarray(self._codes)


class Mentions:
    """Takes about 100 bytes a review. Rows are added in the order of their numbers, then read."""

    def __init__(self, subjects: Subjects, segment_columns: Sequence[str] = ()) -> None:
        self.subjects = subjects
        self.products, self.months = Grouping(), Grouping()
        self.segments = {column: Grouping() for column in segment_columns}
        self._numbers, self._stars = array("q"), array("d")
        self._columns, self._column_ends = array("i"), array("q", [0])
        self._points, self._point_ends = array("h"), array("q", [0])

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, row: Row) -> None:
        self._numbers.append(row.number)
        self._stars.append(np.nan if row.stars is None else row.stars)
        groupings = (self.products, self.months, *self.segments.values())
        for grouping, key in zip(groupings, row.keys, strict=True):
            grouping.add(key)
        self._columns.extend(row.columns)
        self._column_ends.append(len(self._columns))
        self._points.extend(row.points)
        self._point_ends.append(len(self._points))

    def points_of(self, number: int) -> Sequence[int]:
        """For each clause of the review with this number, its point's place, or NO_POINT."""
        row = bisect_left(self._numbers, number)
        return self._points[self._point_ends[row] : self._point_ends[row + 1]]

    @property
    def clause_points(self) -> np.ndarray:
        return np.asarray(self._points)

    @property
    def stars(self) -> np.ndarray:
        """NaN where a review has no rating."""
        return np.asarray(self._stars)

    @cached_property
    def table(self) -> "csr_array":
        """(reviews, subjects): 1 where the review says it."""
        from scipy.sparse import csr_array

        ones = np.ones(len(self._columns), "int32")
        ends = np.asarray(self._column_ends, "int32" if len(ones) < 2**31 else "int64")
        shape = len(self), len(self.subjects.all)
        return csr_array((ones, np.asarray(self._columns), ends), shape)


def sum_by(
    codes: np.ndarray, groups: int, table: "csr_array", weights: np.ndarray | None = None
) -> "csr_array":
    """(groups, columns): the table's rows added up by their codes."""
    from scipy.sparse import csr_array

    weights = np.ones(len(codes), "int32") if weights is None else weights
    rows = np.arange(len(codes), dtype=codes.dtype)
    return csr_array((weights, (codes, rows)), (groups, len(codes))) @ table


def dense_row(table: "csr_array", row: int) -> np.ndarray:
    """Twenty times as quick as indexing, which counts with thousands of products."""
    values, entries = np.zeros(table.shape[1], table.dtype), slice(*table.indptr[row : row + 2])
    values[table.indices[entries]] = table.data[entries]
    return values
