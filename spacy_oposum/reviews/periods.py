"""How dates are read, once all of them have been seen: their order, and which are strays."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from .values.dates import Readings

# A date is a stray if the time between it and the rest is this many times what the rest cover.
# A product's first reviews can be years before the others, so the gap must be wide.
_GAP_FACTOR, _MIN_GAP_MONTHS, _MAX_GAP_MONTHS = 3, 48, 120
_OUTER_SHARE = 0.05  # the most, at either end, that can be strays
_MIN_DATES = 8  # among fewer, none stands out


class Period(NamedTuple):
    order: str | None = None  # a field of `Readings`; None where the dates don't say
    first: str = ""  # the months that are believed
    last: str = "9999"

    def date(self, readings: Readings) -> str | None:
        certain = readings.dotted or readings.day_first == readings.month_first
        day = getattr(readings, self.order or "day_first") if self.order or certain else None
        return day if day and self.first <= day[:7] <= self.last else None


def find_order(dates: Collection[Readings]) -> str | None:
    """The one order that the dates allow."""
    if all(each.year_first for each in dates):
        # Days that are taken for years scatter the reviews over decades.
        if_last = {(each.day_first or "")[:4] for each in dates}
        if_first = {(each.year_first or "")[:4] for each in dates}
        if len(if_last) >= max(4, 2 * len(if_first)) and min(if_first) > "2001":
            return "year_first"
    one_way = [each for each in dates if bool(each.day_first) != bool(each.month_first)]
    orders = {"day_first" if each.day_first else "month_first" for each in one_way}
    return orders.pop() if len(orders) == 1 else None


def count_months(dates: Counter[Readings], order: str | None) -> Counter[str]:
    """Those that cannot be read in this order are under ""."""
    months: Counter[str] = Counter()
    for readings, count in dates.items():
        months[(Period(order).date(readings) or "")[:7]] += count
    return months


def believed_months(months: Counter[str]) -> tuple[str, str]:
    """The first and last that are neither in the future nor far from the rest."""
    tomorrow = f"{date.today() + timedelta(days=1):%Y-%m}"  # it is that already in some zones
    ordered = sorted(month for month in months if "" < month <= tomorrow)
    each = [month for month in ordered for _ in range(months[month])]
    if len(each) < _MIN_DATES:
        return "", tomorrow
    outer = max(1, int(len(each) * _OUTER_SHARE))
    inner = each[outer], each[-outer - 1]
    covered = _count(inner[-1]) - _count(inner[0])
    longest = min(max(_MIN_GAP_MONTHS, _GAP_FACTOR * covered), _MAX_GAP_MONTHS)
    gaps = [(a, b) for a, b in pairwise(ordered) if _count(b) - _count(a) > longest]
    first = max((after for _, after in gaps if after <= inner[0]), default=ordered[0])
    return first, min((before for before, _ in gaps if before >= inner[-1]), default=ordered[-1])


def _count(month: str) -> int:
    return int(month[:4]) * 12 + int(month[5:])
