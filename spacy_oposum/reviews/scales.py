"""The scale of a file's ratings, once all of them have been seen."""

from collections import Counter, defaultdict
from typing import NamedTuple

from .records import Columns
from .values import questions
from .values.names import is_opaque
from .values.ratings import THUMBS, Rating, find_scale, to_stars

# Ratings that all stay within 5 this seldom by chance are taken to be out of 5.
_CHANCE = 0.05
_MIN_RATINGS = 12  # fewer show no shape
_MIN_EARLIER_RATINGS, _CHANCE_IN_TIME = 30, 1e-6

Dated = Counter[tuple[str, Rating]]  # the ratings of one file, by their dates


class Scale(NamedTuple):
    """The best possible rating."""

    top: float | None = None
    by_site: tuple[tuple[str, float], ...] = ()  # where sites differ
    from_zero: bool = False
    counts_down: bool = False  # 1 is the best
    out_of_five: tuple[str, str] | None = None  # the first and last date, where the scale changed

    def stars(self, rating: Rating, date: str | None = None) -> float | None:
        top = next((top for site, top in self.by_site if site == rating.site), self.top)
        if date and self.out_of_five and self.out_of_five[0] <= date <= self.out_of_five[1]:
            top = 5
        if top and self.counts_down and not rating.out_of and 1 <= rating.value <= top:
            rating = Rating(top + 1 - rating.value)
        return to_stars(rating, top) if top else None

    def describe(self) -> str | None:
        tops = sorted({top for _, top in self.by_site}) or [
            5 * bool(self.out_of_five),
            self.top or 0,
        ]
        return ", ".join(self._range(top) for top in tops if top) or None

    def _range(self, top: float) -> str:
        lowest = 10 if top == 50 else int(top > THUMBS and not (self.from_zero and top == 10))
        return f"{top:g} to {lowest}" if self.counts_down else f"{lowest} to {top:g}"


def settle_scale(
    ratings: Counter[Rating], dated: Dated, columns: Columns, given: float | None
) -> tuple[Scale, list[str]]:
    """The scale, and any doubt about it."""
    pooled: Counter[Rating] = Counter()
    by_site: dict[str, Counter[Rating]] = defaultdict(Counter)
    for (value, out_of, site), count in ratings.items():
        pooled[Rating(value, out_of)] += count
        by_site[site][Rating(value, out_of)] += count
    name = columns.rating or ""
    values = {rating.value for rating in pooled if not rating.out_of}
    scale = Scale(given, (), 0 in values, questions.counts_down(name))
    if given or not ratings:
        return scale, []
    if values and 0 < max(values) <= -min(values) and values != {-1, 1}:
        return scale, ["Ratings left out: their scale runs below zero."]
    if values == {1} and questions.asks_for_thumbs(name):
        return scale._replace(top=THUMBS), []
    stated = None if is_opaque(name) else questions.stated_scale(name)
    if stated and 10 * _count(pooled, stated, 1000) <= pooled.total():
        return scale._replace(top=stated), []
    if tops := _site_scales(by_site):
        return scale._replace(top=max(top for _, top in tops), by_site=tops), []
    scale = scale._replace(top=find_scale(pooled))
    if (scale.top or 0) >= 10 and (period := _period_out_of_five(dated)):
        return scale._replace(out_of_five=period), [
            f"The rating scale seems to have changed: ratings from {period[0]} to {period[1]} were "
            f"read as out of 5. If they are not, pass --rating-scale {scale.top:g}."
        ]
    if (scale.top or 0) >= 10 and not questions.is_question(name) and _has_two_peaks(pooled):
        return scale, [
            f"The ratings were read as out of {scale.top:g}, but many look as if out of 5. "
            "If so, add a column called source that tells them apart."
        ]
    return scale, []


def _site_scales(by_site: dict[str, Counter[Rating]]) -> tuple[tuple[str, float], ...]:
    """Each site's scale, if one site's ratings are too low for the scale of the others."""
    tops = {site: find_scale(ratings) or 0 for site, ratings in by_site.items()}
    longer: Counter[Rating] = sum((by_site[s] for s, top in tops.items() if top > 5), Counter())
    low_share = (_count(longer, -1, 5) + 1) / (longer.total() + 2)
    shorter = sum(by_site[site].total() for site, top in tops.items() if top <= 5)
    lengths = {top for top in tops.values() if top >= 10}
    differ = len(lengths) > 1 or (longer and low_share**shorter < _CHANCE)
    return tuple(sorted(tops.items())) if differ else ()


def _period_out_of_five(dated: Dated) -> tuple[str, str] | None:
    """The time before the first rating above 5, or after the last, if it cannot be chance."""
    high = [date for date, rating in dated if rating.value > 5]
    for outside in (min(high).__gt__, max(high).__lt__) if high else ():
        dates = sorted({date for date, _ in dated if outside(date)})
        short: Counter[Rating] = Counter()
        long: Counter[Rating] = Counter()
        for (date, rating), count in dated.items():
            (short if outside(date) else long)[rating] += count
        chance = ((_count(long, -1, 5) + 1) / (long.total() + 2)) ** short.total()
        # Ratings that only fell would not crowd at exactly 5.
        crowded = 6 * _count(short, 4, 5) >= short.total() >= _MIN_EARLIER_RATINGS
        if crowded and chance < _CHANCE_IN_TIME and dates[0][:7] != dates[-1][:7]:
            return dates[0], dates[-1]
    return None


def _has_two_peaks(ratings: Counter[Rating]) -> bool:
    """Out of 10, ratings of 4 and 5 are rarer than those just above. Out of 5 they are most."""
    peak, total = _count(ratings, 3, 5), ratings.total()
    crowded = 5 * peak >= total >= _MIN_RATINGS and peak > 1.5 * _count(ratings, 5, 7)
    return crowded and _count(ratings, 5, 100) > 0


def _count(ratings: Counter[Rating], low: float, high: float) -> int:
    return sum(n for r, n in ratings.items() if not r.out_of and low < r.value <= high)
