"""Counts, shares and mean ratings for groups of reviews: products, segments, or all of them."""

from typing import NamedTuple

import numpy as np

from ..summary.records import COMPLAINT, GENERAL, PRAISE, Counts, Point
from .mentions import MENTION, Mentions, Subjects
from .sums import dense_row, sum_by

DECIMALS = 6  # of shares and stars: enough to be rounded again, and free of a float's last bits


class AspectFigures(NamedTuple):
    """An aspect's distinct reviews, and the mean ratings of those that praise and complain."""

    aspect: str
    mentions: int
    positive: int
    negative: int
    positive_stars: float | None = None
    negative_stars: float | None = None
    stars_at_stake: float | None = None


class Figures(NamedTuple):
    """Of one group. The lists have a value for each subject."""

    subjects: Subjects
    reviews: int
    stars: float | None
    counts: list[int]
    means: list[float]  # the mean rating of those that say it; NaN where none is rated
    stakes: list[float] | None = None

    def with_stakes(self, stakes: np.ndarray) -> "Figures":
        return self if self.stars is None else self._replace(stakes=stakes.round(DECIMALS).tolist())

    def point(self, column: int) -> Point:
        point, count = self.subjects.points[column], self.counts[column]
        return point._replace(
            reviews=count,
            share=count / self.reviews,
            stars=self._mean(column),
            stars_at_stake=self.stakes[column] if self.stakes and point.kind == COMPLAINT else None,
        )

    def points(self, *, even_unsaid: bool = False) -> list[Point]:
        """The most frequent first."""
        counts = self.counts[: len(self.subjects.points)]
        columns = [column for column, count in enumerate(counts) if count or even_unsaid]
        return list(map(self.point, sorted(columns, key=counts.__getitem__, reverse=True)))

    def aspect(self, aspect: str) -> AspectFigures:
        _, praise, complaint = columns = aspect_columns(self.subjects, aspect)
        stake = self.stakes[complaint] if self.stakes and aspect != GENERAL else None
        counts = Counts(*(self.counts[column] for column in columns))
        return AspectFigures(aspect, *counts, self._mean(praise), self._mean(complaint), stake)

    def _mean(self, column: int) -> float | None:
        mean = self.means[column]
        return None if mean != mean else mean


def aspect_columns(subjects: Subjects, aspect: str) -> list[int]:
    """In the order of `Counts`."""
    return [subjects.column[aspect, kind] for kind in (MENTION, PRAISE, COMPLAINT)]


class Groups:
    """The reviews by their `codes`, which run from 0 to `size`. Only the `counted` ones count."""

    def __init__(
        self, mentions: Mentions, codes: np.ndarray, size: int, counted: np.ndarray | None = None
    ) -> None:
        ones = (np.ones(len(codes)) if counted is None else counted).astype("int32")
        rated = ones * ~np.isnan(mentions.facts["stars"])
        stars = ones * np.nan_to_num(mentions.facts["stars"])
        self.subjects = mentions.subjects
        self._reviews, self._rated, self._stars = (
            np.bincount(codes, weights, size).tolist() for weights in (ones, rated, stars)
        )
        self._counts, self._rated_counts, self._star_sums = (
            sum_by(codes, size, mentions.table, weights) for weights in (ones, rated, stars)
        )

    def __getitem__(self, group: int) -> Figures:
        rated = dense_row(self._rated_counts, group)
        means = dense_row(self._star_sums, group) / np.where(rated, rated, np.nan)
        return Figures(
            self.subjects,
            int(self._reviews[group]),
            round(self._stars[group] / self._rated[group], DECIMALS)
            if self._rated[group]
            else None,
            dense_row(self._counts, group).tolist(),
            means.round(DECIMALS).tolist(),
        )


class Month(NamedTuple):
    month: str
    reviews: int
    points: dict[str, int]  # the reviews of each, by its id


def by_month(mentions: Mentions) -> list[Month]:
    """Of all the products together."""
    months, ids = mentions.months, list(mentions.subjects.point_column)
    groups = Groups(mentions, months.codes, len(months.places), mentions.facts["distinct"])
    dated = ((month, groups[months.places[month]]) for month in sorted(filter(None, months.places)))
    return [Month(m, each.reviews, dict(zip(ids, each.counts, strict=False))) for m, each in dated]
