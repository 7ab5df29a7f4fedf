"""A product's summary, completed by its points, its ratings and the stars at stake."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..summary.compose import Typicality
from ..summary.records import COMPLAINT, GENERAL, PRAISE, AspectSummary, Summary
from .figures import Figures, Groups
from .mentions import Mentions, dense_row
from .points import NO_POINT
from .stakes import stars_at_stake

# A quote's worth grows with the fourth root of its point's reviews: enough to prefer what many say,
# and too little to lift a clause that is hardly quotable.
_TYPICALITY_POWER = 0.25


class ProductFigures:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._groups = Groups(mentions, mentions.products.codes, len(mentions.products.places))
        self._stakes = stars_at_stake(mentions)

    def overall(self) -> Figures:
        """Of all the products together."""
        rated = self._groups.rated
        figures = Groups(self._mentions, np.zeros(len(self._mentions), "int32"), 1)[0]
        return figures._replace(stakes=self._stakes.T @ rated / max(rated.sum(), 1))

    def summary(self, product: str | None, compose: Callable[[Typicality], Summary]) -> Summary:
        place = self._mentions.products.places[product]
        figures = self._groups[place]._replace(stakes=dense_row(self._stakes, place))

        def typicality(review: int, clause: int) -> float:
            point = self._mentions.points_of(review)[clause]
            return 1.0 if point == NO_POINT else (1 + figures.counts[point]) ** _TYPICALITY_POWER

        summary = compose(typicality)
        return replace(
            summary,
            aspects=[_rated(aspect, figures) for aspect in summary.aspects],
            general=_rated(summary.general, figures),
            points=figures.points(),
            stars=figures.stars,
        )


def _rated(summary: AspectSummary, figures: Figures) -> AspectSummary:
    if figures.stars is None:
        return summary
    praise, complaint = (figures.subjects.column[summary.aspect, k] for k in (PRAISE, COMPLAINT))
    return replace(
        summary,
        positive_stars=figures.mean_stars(praise),
        negative_stars=figures.mean_stars(complaint),
        stars_at_stake=None if summary.aspect == GENERAL else figures.stake(complaint),
    )
