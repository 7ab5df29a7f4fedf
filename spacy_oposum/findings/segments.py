"""Who says it: the counts for each value of a column, and where a value differs from the rest."""

from typing import NamedTuple

import numpy as np

from ..summary.records import COMPLAINT, PRAISE, Counts, Point
from .figures import Figures, Groups
from .mentions import MENTION, Mentions
from .significance import Contrast, discoveries

MAX_VALUES = 1000  # of one column


class Difference(NamedTuple):
    point: str | None
    aspect: str | None
    kind: str
    share: float  # of the segment's reviews
    others: float  # of all the other reviews


class Segment(NamedTuple):
    column: str
    value: str  # empty for the reviews whose cell is
    reviews: int
    stars: float | None
    aspects: dict[str, Counts]
    points: list[Point]
    differences: list[Difference]  # those beyond chance, the strongest first


def find_segments(mentions: Mentions) -> list[Segment]:
    """Column by column, the most reviewed value first."""
    columns = mentions.subjects.reported
    segments: list[Segment] = []
    compared: list[Segment] = []
    tests = []
    for column, grouping in mentions.segments.items():
        groups = Groups(mentions, grouping.codes, len(grouping.places))
        totals = groups.counts.sum(0)[columns]
        values = {value or "": groups[place] for value, place in grouping.places.items()}
        for value in sorted(values, key=lambda value: (-values[value].reviews, value)):
            figures = values[value]
            segments.append(_segment(column, value, figures))
            if others := len(mentions) - figures.reviews:
                said = figures.counts[columns]
                compared.append(segments[-1])
                tests.append(np.broadcast_arrays(said, figures.reviews, totals - said, others))
    if tests:
        contrast = Contrast(*np.concatenate(tests, axis=1))
        shares, rest = (each.tolist() for each in contrast.shares())
        for test in discoveries(contrast):
            segment, place = divmod(test, len(columns))
            point, aspect, kind = mentions.subjects.all[columns[place]]
            difference = Difference(point, aspect, kind, shares[test], rest[test])
            compared[segment].differences.append(difference)
    return segments


def _segment(column: str, value: str, figures: Figures) -> Segment:
    place, counts = figures.subjects.column, figures.counts.tolist()
    aspects = {
        aspect: Counts(*(counts[place[aspect, kind]] for kind in (MENTION, PRAISE, COMPLAINT)))
        for aspect in figures.subjects.aspects
    }
    return Segment(column, value, figures.reviews, figures.stars, aspects, figures.points(), [])
