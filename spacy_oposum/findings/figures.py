"""Counts, shares and mean ratings for groups of reviews: products, segments, or all of them."""

from typing import NamedTuple

import numpy as np

from ..summary.records import COMPLAINT, Point
from .mentions import Mentions, Subjects, dense_row, sum_by


class Figures(NamedTuple):
    """Of one group. The arrays have a value for each subject."""

    subjects: Subjects
    reviews: int
    stars: float | None
    counts: np.ndarray
    means: np.ndarray  # the mean rating of those that say it; NaN where none is rated
    stakes: np.ndarray | None = None

    def mean_stars(self, column: int) -> float | None:
        mean = self.means[column].item()
        return None if mean != mean else round(mean, 2)

    def stake(self, column: int) -> float | None:
        if self.stakes is None or self.stars is None:
            return None
        return round(self.stakes[column].item(), 3)

    def points(self) -> list[Point]:
        """Those that the group makes, the most frequent first."""
        points = self.subjects.points
        counts = self.counts[: len(points)]
        return [
            points[place]._replace(
                reviews=counts[place].item(),
                share=counts[place].item() / self.reviews,
                stars=self.mean_stars(place),
                stars_at_stake=self.stake(place) if points[place].kind == COMPLAINT else None,
            )
            for place in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
        ]


class Groups:
    """The reviews by their `codes`, which run from 0 to `size`."""

    def __init__(self, mentions: Mentions, codes: np.ndarray, size: int) -> None:
        rated, stars = (~np.isnan(mentions.stars)).astype("int32"), np.nan_to_num(mentions.stars)
        self.subjects = mentions.subjects
        self.reviews = np.bincount(codes, minlength=size)
        self.rated, self._stars = (np.bincount(codes, each, size) for each in (rated, stars))
        self.counts, self._rated_counts, self._star_sums = (
            sum_by(codes, size, mentions.table, weights) for weights in (None, rated, stars)
        )

    def __getitem__(self, group: int) -> Figures:
        rated = dense_row(self._rated_counts, group)
        stars = (self._stars[group] / self.rated[group]).item() if self.rated[group] else None
        return Figures(
            self.subjects,
            self.reviews[group].item(),
            stars and round(stars, 2),
            dense_row(self.counts, group),
            dense_row(self._star_sums, group) / np.where(rated, rated, np.nan),
        )
