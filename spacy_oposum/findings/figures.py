"""Counts, shares and mean ratings for groups of reviews: products, segments, or all of them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..summary.records import COMPLAINT, GENERAL, Point
from .mentions import Mentions, Subjects, month_of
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
    opinions: int
    unassigned: int
    stars: float | None
    counts: list[int]
    means: list[float]  # the mean rating of those that say it; NaN where none is rated
    stakes: list[float] | None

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
        _, praise, complaint = columns = self.subjects.count_columns(aspect)
        stake = self.stakes[complaint] if self.stakes and aspect != GENERAL else None
        mentions, positive, negative = (self.counts[column] for column in columns)
        stars = self._mean(praise), self._mean(complaint)
        return AspectFigures(aspect, mentions, positive, negative, *stars, stake)

    def _mean(self, column: int) -> float | None:
        mean = self.means[column]
        return None if mean != mean else mean


def group_figures(
    mentions: Mentions,
    codes: np.ndarray,
    counted: np.ndarray | None = None,
    stakes: csr_array | None = None,
) -> Iterator[Figures]:
    """Of the reviews with each code, from 0. Only the `counted` ones count.

    stakes: (groups, subjects)
    """
    facts = mentions.facts
    ones = (np.ones(len(codes)) if counted is None else counted).astype("int32")
    weights = ones, ones * ~np.isnan(facts["stars"]), ones * np.nan_to_num(facts["stars"])
    clauses = ones * facts["opinions"], ones * facts["unassigned"]
    totals = np.column_stack([np.bincount(codes, each) for each in (*weights, *clauses)]).tolist()
    tables = [sum_by(codes, len(totals), mentions.table, each) for each in weights]
    for group, (reviews, rated, stars, opinions, unassigned) in enumerate(totals):
        counts, rated_counts, star_sums = (dense_row(table, group) for table in tables)
        at_stake = dense_row(stakes, group) if rated and stakes is not None else None
        yield Figures(
            mentions.subjects,
            int(reviews),
            int(opinions),
            int(unassigned),
            round(stars / rated, DECIMALS) if rated else None,
            counts.tolist(),
            (star_sums / np.where(rated_counts, rated_counts, np.nan)).round(DECIMALS).tolist(),
            None if at_stake is None else at_stake.round(DECIMALS).tolist(),
        )


def overall_figures(mentions: Mentions, stakes: csr_array) -> Figures:
    """A review that stands under several products counts once. `stakes` end with their row."""
    codes = np.zeros(len(mentions), "int32")
    return next(group_figures(mentions, codes, mentions.facts["distinct"], stakes[[-1]]))


class Month(NamedTuple):
    month: str
    reviews: int
    points: dict[str, int]  # the reviews of each, by its id


def by_month(mentions: Mentions) -> list[Month]:
    """Of all the products together."""
    ordinals, codes = np.unique(mentions.facts["month"], return_inverse=True)
    figures = group_figures(mentions, codes, mentions.facts["distinct"])
    ids = list(mentions.subjects.point_column)
    return [
        Month(month_of(ordinal), each.reviews, dict(zip(ids, each.counts, strict=False)))
        for ordinal, each in zip(ordinals.tolist(), figures, strict=True)
        if ordinal >= 0
    ]
