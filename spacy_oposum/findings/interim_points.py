"""Today's clustering in the shape of a codebook and an assigner, until the matcher replaces it."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ..codebook import Codebook, Entry
from ..errors import OposumError
from ..summary.records import Point, ScoredReview, Theme
from .points import NO_POINT, PointFinder, find_points
from .statements import StatementReader
from .table import OpinionTable
from .themes import find_themes

SAMPLE_CHARACTERS = 2_000_000


class _Assigner(NamedTuple):
    finder: PointFinder

    def assign(self, reviews: Sequence[ScoredReview]) -> list[list[tuple[str, ...]]]:
        ids = {NO_POINT: ()} | {i: (point.id,) for i, point in enumerate(self.finder.points)}
        return [[ids[place] for place in places] for places in self.finder.assign(reviews)]


def choose_points(
    table: OpinionTable, reader: StatementReader, given: Codebook | None
) -> tuple[Codebook, _Assigner]:
    if given and given.points:
        raise OposumError("This pipeline cannot match given points.")
    finder = find_points(table.sample(SAMPLE_CHARACTERS), reader)
    entries = (Entry(p.id, p.kind, p.label, next(iter(p.aspects), None)) for p in finder.points)
    return Codebook().with_points(entries), _Assigner(finder)


def themes_of(points: Sequence[Point]) -> tuple[Theme, ...]:
    finder: Any = SimpleNamespace(points=points, keywords=[p.label.lower() for p in points])
    clauses = np.arange(len(points)).repeat([point.reviews for point in points])
    return find_themes(finder, SimpleNamespace(clause_points=clauses))  # type: ignore[arg-type]
