"""Who says it: the counts for each value of a column, and where a value differs from the rest."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ..errors import OposumError
from ..summary.records import Counts, Point
from .figures import Figures, group_figures
from .mentions import Grouping, Mentions
from .significance import Comparison, cutoff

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


class Segments(NamedTuple):
    found: list[Segment]  # column by column, the most reviewed value first
    untested: list[str]  # the columns in which no like reviews have different values


def require_few_values(rows: Iterable[Sequence[str]], columns: Sequence[str]) -> None:
    """`rows` start with the reviews' cells in those columns."""
    values: list[set[str]] = [set() for _ in columns]
    for row in rows if columns else ():
        for column, seen, cell in zip(columns, values, row, strict=False):
            seen.add(cell)
            if len(seen) > MAX_VALUES:
                raise OposumError(
                    f"--by compares up to {MAX_VALUES:,} values, and {column!r} has more. "
                    "To have it in opinions.csv, pass it to --keep."
                )


def find_segments(mentions: Mentions) -> Segments:
    """A review that stands under several products counts once for each value that it has."""
    result, tests = Segments([], []), []
    for column, grouping in mentions.segments.items():
        counted, one_sided = _copies(mentions, grouping)
        figures = group_figures(mentions, grouping.codes, counted)
        segments = list(map(partial(_segment, column), grouping.places, figures))
        result.found.extend(sorted(segments, key=lambda each: (-each.reviews, each.value)))
        reviews = mentions.compared().rows(rows := np.flatnonzero(one_sided))
        tested = reviews.often_said()
        comparison = Comparison(reviews, grouping.codes[rows], len(segments))
        contrasts = comparison.contrast(tested, np.eye(len(segments)))
        values, places = contrasts.variance.nonzero()
        if not len(values):
            result.untested.append(column)
        subjects = mentions.subjects.reported[tested][places]
        tests.append((segments, values, subjects, contrasts.at(values, places)))

    level = cutoff(np.concatenate([[], *(each.p_values() for *_, each in tests)]))
    for segments, values, subjects, each in tests:
        found = np.flatnonzero(each.p_values() <= level)
        for i in found[np.argsort(-each.strength()[found], kind="stable")]:
            point, aspect, kind = mentions.subjects.all[subjects[i]]
            difference = Difference(point, aspect, kind, each.share.item(i), each.others.item(i))
            segments[values[i]].differences.append(difference)
    return result


def _copies(mentions: Mentions, grouping: Grouping) -> tuple[np.ndarray, np.ndarray]:
    """Which reviews are the first copy with their value, and which of those have no other value."""
    originals = np.unique(mentions.facts["original"], return_inverse=True)[1]
    counted = np.zeros(len(mentions), bool)
    counted[np.unique(originals * len(grouping.places) + grouping.codes, return_index=True)[1]] = 1
    return counted, counted & (np.bincount(originals, counted)[originals] == 1)


def _segment(column: str, value: str | None, own: Figures) -> Segment:
    aspects = {
        aspect: Counts(*(own.counts[each] for each in own.subjects.count_columns(aspect)))
        for aspect in own.subjects.aspects
    }
    return Segment(column, value or "", own.reviews, own.stars, aspects, own.points(), [])
