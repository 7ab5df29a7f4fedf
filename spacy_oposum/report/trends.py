"""Praise and complaint by month, as the outlines of small bar charts."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..summary.records import AspectSummary, Summary
from .wording import ENOUGH_REVIEWS, discussed

_MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905


class Bars(NamedTuple):
    """SVG paths in which a month is 10 wide and a full bar is 100 high."""

    solid: str
    thin: str  # the months with too few reviews


@dataclass(frozen=True)
class Trend:
    reviews: dict[str, int]  # every month of the axis, in order
    earlier: int  # dated reviews from before the first of them
    aspects: list[AspectSummary]
    top: float  # the share of a month's reviews that fills a bar

    @classmethod
    def of(cls, summary: Summary, most_months: int) -> "Trend | None":
        """None where the reviews span no two months, or judge no aspect."""
        aspects = discussed(summary)
        if len(summary.months) < 2 or not aspects:
            return None
        last = _ordinal(max(summary.months))
        first = min(n for n in map(_ordinal, summary.months) if n > last - most_months)
        axis = (f"{n // 12:04}-{n % 12 + 1:02}" for n in range(first, last + 1))
        reviews = {month: summary.months.get(month, 0) for month in axis}
        shares = [
            max(counts.positive, counts.negative) / reviews[month]
            for aspect in aspects
            for month, counts in aspect.months.items()
            if reviews.get(month, 0) >= ENOUGH_REVIEWS
        ]
        earlier = sum(summary.months.values()) - sum(reviews.values())
        return cls(reviews, earlier, aspects, top=max(shares, default=0) or 1.0)

    @property
    def ends(self) -> tuple[str, str]:
        return month_name(min(self.reviews)), month_name(max(self.reviews))

    def volume(self) -> Bars:
        busiest = max(self.reviews.values())
        return self._bars({m: -max(n / busiest, 0.01) for m, n in self.reviews.items() if n})

    def praise(self, aspect: AspectSummary) -> Bars:
        return self._shares({month: -counts.positive for month, counts in aspect.months.items()})

    def complaints(self, aspect: AspectSummary) -> Bars:
        return self._shares({month: counts.negative for month, counts in aspect.months.items()})

    def _shares(self, counts: dict[str, int]) -> Bars:
        return self._bars(
            {month: counts.get(month, 0) / n / self.top for month, n in self.reviews.items() if n}
        )

    def _bars(self, heights: dict[str, float]) -> Bars:
        """A negative height points up, as in SVG."""
        solid: list[str] = []
        thin: list[str] = []
        for index, (month, reviews) in enumerate(self.reviews.items()):
            if height := round(100 * heights.get(month, 0)):
                bars = solid if reviews >= ENOUGH_REVIEWS else thin
                bars.append(f"M{10 * index + 1} 0v{height}h8V0")
        return Bars("".join(solid), "".join(thin))


@cache
def month_name(month: str) -> str:
    year, index = divmod(_ordinal(month), 12)
    return f"{_MONTH_NAMES[index]} {year}"


def _ordinal(month: str) -> int:
    year, number = month.split("-")
    return 12 * int(year) + int(number) - 1
