"""Dates as exports spell them. They become "2024-03-09", or "2024-03" where no day is given."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from .phrases import PHRASES, pattern

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年년] ?)(\d\d?)(?:[-/.月월] ?(\d\d?)?|$)")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)([0-3]\d)")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-/. ]) ?(\d\d?)(?:[-/.]|,) ?(\d{4}|\d\d)(?![\d.])")
_TIME = re.compile(r"(?<=\d{4}),? \d\d?\.\d\d.*|\d\d?:\d\d(?::\d\d)?(?: ?[-+]\d\d:?\d\d)?")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/](\d{4})")
_NUMBER = re.compile(r"\d{5,19}(?:\.\d+)?")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|(?<=[a-z][- ])\d\d$")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_MONTHS = {name: n for n, names in enumerate(PHRASES["months"], 1) for name in names.split()}
_SPREADSHEET_DAYS = range(20_000, 70_000)


class Readings(NamedTuple):
    """A date in each order that its numbers may have; None where that is impossible."""

    day_first: str | None
    month_first: str | None
    year_first: str | None
    dotted: bool = False  # wherever dots are the custom, the day is first


@lru_cache(maxsize=4096)
def parse_date(cell: str) -> Readings | None:
    if not cell or len(cell) > 80:
        return None
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell)
    if match := _YEAR_FIRST.match(cell) or _COMPACT.fullmatch(cell):
        return _certain(*match.groups())
    if _NUMBER.fullmatch(cell):
        return _from_count(float(cell))
    if match := _MONTH_AND_YEAR.fullmatch(cell):
        return _certain(match[2], match[1])
    cell = _TIME.sub("", cell).strip().lower()
    if match := _YEAR_LAST.search(cell):
        first, mark, second, last = match.groups()
        if mark == " " and int(first) <= 12 and "," in match[0]:  # Amazon's "05 21, 2014"
            return _certain(last, first, second)
        year_first = _spell(first, second, last) if len(first) == len(last) else None
        orders = _spell(last, second, first), _spell(last, first, second), year_first
        return Readings(*orders, dotted=mark == "." and int(second) <= 12) if any(orders) else None
    months = [_MONTHS[word] for word in re.findall(r"[^\W\d_]+", cell) if word in _MONTHS]
    if not months or not (year := _YEAR.search(cell)):
        return None
    day = _DAY.search(cell, 0, year.start())
    return _certain(year[0], months[-1], day[0] if day else None)


def is_relative_date(cell: str) -> bool:
    return len(cell) < 30 and pattern("relative_date").search(cell) is not None


def _from_count(count: float) -> Readings | None:
    """Days as spreadsheets count them, or Unix time in any unit from seconds to nanoseconds."""
    if int(count) in _SPREADSHEET_DAYS:
        day = date(1899, 12, 30) + timedelta(days=int(count))
    else:
        while count > 1e11:
            count /= 1000
        if not 1e8 < count < 4e9:
            return None
        day = date(1970, 1, 1) + timedelta(seconds=count)
    return _certain(day.year, day.month, day.day)


def _spell(year: str | int, month: str | int, day: str | int | None) -> str | None:
    year, month, day = int(year), int(month), int(day or 0)
    if year < 100:
        year += 1900 if year >= 69 else 2000
    if not (1970 < year < 2100 and 1 <= month <= 12 and day <= 31):
        return None
    try:
        return date(year, month, day).isoformat()
    except ValueError:  # no day, or one that the month lacks
        return f"{year}-{month:02}"


def _certain(year: str | int, month: str | int, day: str | int | None = None) -> Readings | None:
    spelt = _spell(year, month, day)
    return Readings(spelt, spelt, spelt) if spelt else None
