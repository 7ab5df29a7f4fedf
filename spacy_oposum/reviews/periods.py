"""How a file's dates are read, once all of them have been seen."""

from collections import Counter
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from .values.dates import Month

# A date is a slip if the time between it and the rest is this many times what the rest cover.
# A product's first reviews can be years before the others, so the gap must be wide.
_GAP_FACTOR = 3
_MIN_GAP_MONTHS, _MAX_GAP_MONTHS = 48, 120
_OUTER_SHARE = 0.05  # the most, at either end, that can be slips
_TELLING_DATES = 8


class Period(NamedTuple):
    day_first: bool | None = None  # None where the dates don't say
    first: str = ""
    last: str = "9999"

    def month(self, month: Month) -> str | None:
        read = month.read_as(self.day_first)
        return read if read and self.first <= read <= self.last else None


def settle_period(
    dates: Counter[Month], unreadable: int, day_first: bool | None
) -> tuple[Period, list[str]]:
    """The order of day and month, the months that are believed, and notes on the other dates."""
    orders = {bool(m.day_first) for m in dates if not (m.day_first and m.month_first)}
    if day_first is None and len(orders) == 1:
        day_first = orders.pop()
    months: Counter[str] = Counter()
    for month, count in dates.items():
        months[month.read_as(day_first) or ""] += count
    unread, notes = months.pop("", 0), []
    if unread and day_first is None:
        notes.append(
            f"Dates left out because the day or the month could be first: {unread:,}. "
            "Pass --day-first or --month-first."
        )
    if unreadable := unreadable + (0 if day_first is None else unread):
        notes.append(f"Dates left out as unreadable: {unreadable:,}. See --date.")
    tomorrow = f"{date.today() + timedelta(days=1):%Y-%m}"  # it is that already in some zones
    first, last = _believed(Counter({m: n for m, n in months.items() if m <= tomorrow}))
    if stray := sorted(month for month in months if not first <= month <= last):
        notes.append(
            "Dates left out as in the future or far from the rest: "
            f"{sum(months[month] for month in stray):,}, such as one in {stray[-1]}."
        )
    return Period(day_first, first, last), notes


def _believed(months: Counter[str]) -> tuple[str, str]:
    ordered, total = sorted(months), months.total()
    if total < _TELLING_DATES:
        return "", max(ordered, default="")
    outer, seen, inner = max(1, int(total * _OUTER_SHARE)), 0, []
    for month in ordered:
        if seen + months[month] > outer and seen < total - outer:
            inner.append(month)
        seen += months[month]
    covered = _count(inner[-1]) - _count(inner[0])
    longest = min(max(_MIN_GAP_MONTHS, _GAP_FACTOR * covered), _MAX_GAP_MONTHS)
    gaps = [(a, b) for a, b in pairwise(ordered) if _count(b) - _count(a) > longest]
    first = max((after for _, after in gaps if after <= inner[0]), default=ordered[0])
    return first, min((before for before, _ in gaps if before >= inner[-1]), default=ordered[-1])


def _count(month: str) -> int:
    return int(month[:4]) * 12 + int(month[5:])
