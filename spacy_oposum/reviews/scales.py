"""The scale of a file's ratings, once all of them have been seen."""

from collections import Counter, defaultdict
from typing import NamedTuple

from .values.names import is_opaque
from .values.phrases import pattern
from .values.questions import is_question, reads_as, stated_scale
from .values.ratings import THUMBS, Rating

_STRAY_SHARE = 0.01  # so few ratings are slips, and no sign of a longer scale
_MIN_RATINGS = 12  # fewer show no shape
# Ratings that all stay within 5 this seldom by chance are out of 5: a site's, and a period's.
_SITE_CHANCE, _PERIOD_CHANCE, _MIN_PERIOD_RATINGS = 0.05, 1e-6, 30

Ratings = Counter[tuple[Rating, str | None]]  # with their dates
Values = Counter[float]


class Scale(NamedTuple):
    top: float | None = None  # the best possible rating
    by_site: tuple[tuple[str, float], ...] = ()  # where sites differ
    from_zero: bool = False
    counts_down: bool = False  # 1 is the best
    out_of_five: tuple[str, str] = ("", "")  # the first and last date, where the scale changed

    def stars(self, rating: Rating, date: str | None) -> float | None:
        """From 1 to 5. None off the scale, and for 0 out of 5, which sites write for "unrated"."""
        changed = date and self.out_of_five[0] <= date <= self.out_of_five[1]
        scale = 5 if changed else dict(self.by_site).get(rating.site, self.top)
        value, top = rating.value, rating.out_of or scale
        if not scale or not top or value > top or (value == 0 and top in (5, 50)):
            return None
        if scale != THUMBS and (value < 0 or top == THUMBS):
            return None
        value = top + 1 - value if self.counts_down and not rating.out_of else value
        return round(min(max(value * 5 / top, 1.0), 5.0), 2)

    def describe(self) -> str | None:
        tops = {top for _, top in self.by_site} or {self.top or 0, 5 * any(self.out_of_five)}
        return ", ".join(self._range(top) for top in sorted(tops) if top) or None

    def _range(self, top: float) -> str:
        lowest = 10 if top == 50 else int(top > THUMBS and not (self.from_zero and top == 10))
        return f"{top:g} to {lowest}" if self.counts_down else f"{lowest} to {top:g}"


def settle_scale(ratings: Ratings, name: str, given: float | None) -> tuple[Scale, str | None]:
    """The scale of the column `name`, and any doubt about it."""
    stated: Values = Counter()  # as in "4 out of 10"
    by_site: dict[str, Values] = defaultdict(Counter)
    for ((value, out_of, site), _), count in ratings.items():
        (stated if out_of else by_site[site])[out_of or value] += count
    values: Values = sum(by_site.values(), Counter())
    scale = Scale(given, (), 0 in values, bool(pattern("best_first").search(name)))
    named = None if is_opaque(name) else stated_scale(name)
    if given or not values or stated.total() > values.total():
        return scale._replace(top=given or max(stated, key=stated.__getitem__, default=None)), None
    if 0 < max(values) <= -min(values) and values.keys() != {-1, 1}:
        return scale, "Ratings left out: their scale runs below zero."
    if values.keys() == {1} and reads_as(name, "asks_for_thumbs"):
        return scale._replace(top=THUMBS), None
    if named and 10 * _count(values, named, 1000) <= values.total():
        return scale._replace(top=named), None
    tops = {site: _find_top(own) for site, own in by_site.items()}
    short = sum((by_site[site] for site in tops if tops[site] <= 5), Counter[float]())
    long_tops = {top for top in tops.values() if top >= 10}
    if len(long_tops) > 1 or _chance(short, values) < _SITE_CHANCE:
        return scale._replace(top=max(tops.values()), by_site=tuple(sorted(tops.items()))), None
    scale = scale._replace(top=(top := _find_top(values)))
    if top >= 10 and (period := _period_out_of_five(ratings, values)):
        return scale._replace(out_of_five=period), (
            f"The rating scale seems to have changed: ratings from {period[0]} to {period[1]} were "
            f"read as out of 5. If they are not, pass --rating-scale {top:g}."
        )
    # Out of 10, ratings of 4 and 5 are rarer than those just above. Out of 5 they are most.
    peak = _count(values, 3, 5)
    two_peaks = 5 * peak >= values.total() >= _MIN_RATINGS and peak > 1.5 * _count(values, 5, 7)
    doubt = "Many ratings look as if out of 5. If so, add a column called source that tells which."
    return scale, doubt if top >= 10 and two_peaks and not is_question(name) else None


def _find_top(values: Values) -> float:
    total = values.total()
    if values.keys() in ({0, 1}, {-1, 1}) or (max(values) <= 1 and any(v % 1 for v in values)):
        return THUMBS
    if _count(values, 10, 100) > _count(values, 0, 10) - values[10]:
        if not _count(values, 20, 100) and any(value % 5 for value in values):
            return 20
        return 100 if _count(values, 50, 100) > total * _STRAY_SHARE else 50
    if _count(values, 5, 10) <= max(total * _STRAY_SHARE, total >= 20):
        return 5
    # Of eight ratings out of 10, with a 7 among them, one is all but surely higher.
    return 7 if total >= 8 and 7 in values and values.keys() <= {*range(1, 8)} else 10


def _period_out_of_five(ratings: Ratings, values: Values) -> tuple[str, str] | None:
    """The months before the first rating above 5, or after the last, if it cannot be chance."""
    dated = [(date, rating.value, n) for (rating, date), n in ratings.items() if date]
    high = sorted(date for date, value, _ in dated if value > 5) or [""]
    for outside in ([d for d in dated if d[0] < high[0]], [d for d in dated if d[0] > high[-1]]):
        short = Counter(value for _, value, count in outside for _ in range(count))
        # Ratings that only fell would not crowd at exactly 5.
        if 6 * short[5] >= short.total() >= _MIN_PERIOD_RATINGS:
            first, last = min(outside)[0], max(outside)[0]
            if first[:7] != last[:7] and _chance(short, values) < _PERIOD_CHANCE:
                return first, last
    return None


def _chance(short: Values, values: Values) -> float:
    """That these would all stay within 5, if they were on the scale of the other `values`."""
    rest = values - short
    return ((_count(rest, -1, 5) + 1) / (rest.total() + 1)) ** short.total()


def _count(values: Values, low: float, high: float) -> int:
    return sum(count for value, count in values.items() if low < value <= high)
