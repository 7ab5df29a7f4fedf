"""The month of a date as exports spell it. Nothing finer is reported, so nothing finer is read."""

import re
import unicodedata
from datetime import date, timedelta
from typing import NamedTuple

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.]|年 ?)(\d\d?)(?:[-/.月]|$)")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-/. ]) ?(\d\d?)(?:[-/.]|,) ?(\d{4}|\d\d)(?![\d.])")
_TIME = re.compile(r"(\d{4}),? \d\d?[.:]\d\d.*")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/](\d{4})")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)[0-3]\d")
_NUMBER = re.compile(r"\d{5,19}(?:\.\d+)?")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|(?<=[a-z][- ])\d\d$")
_MONTH_NAMES = (
    "january jan enero ene gener janvier janv januar gennaio janeiro januari",
    "february feb febrero febrer février févr februar febbraio fevereiro februari",
    "march mar marzo març mars märz março maart",
    "april apr abril abr avril avr aprile",
    "may mayo maig mai maggio maio mei",
    "june jun junio juny juin juni giugno junho",
    "july jul julio juliol juillet juil juli luglio julho",
    "august aug agosto agost août augustus",
    "september sep sept septiembre setembre septembre settembre setembro",
    "october oct octubre octobre oktober okt ottobre outubro",
    "november nov noviembre novembre novembro",
    "december dec diciembre dic desembre décembre déc dezember dez dicembre dezembro",
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_SPREADSHEET_DAYS = range(20_000, 70_000)


class Month(NamedTuple):
    """A date's month under each reading; None where the reading is impossible."""

    day_first: str | None
    month_first: str | None
    dotted: bool = False  # wherever dots are the custom, the day is first

    def read_as(self, day_first: bool | None) -> str | None:
        """`day_first` is the order of the date's file, where that is known."""
        if day_first is None and not self.dotted and self.day_first != self.month_first:
            return None
        return self.month_first if day_first is False else self.day_first


def parse_month(cell: str) -> Month | None:
    if not cell or len(cell) > 80:
        return None
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell)
    if match := _YEAR_FIRST.match(cell) or _COMPACT.fullmatch(cell):
        return _certain(int(match[1]), int(match[2]))
    if _NUMBER.fullmatch(cell):
        return _from_count(float(cell))
    if match := _MONTH_AND_YEAR.fullmatch(cell):
        return _certain(int(match[2]), int(match[1]))
    if match := _YEAR_LAST.search(_TIME.sub(r"\1", cell)):
        first, second, year = int(match[1]), int(match[3]), _year(match[4])
        if match[2] == " " and first <= 12 and "," in match[0]:  # Amazon's "05 21, 2014"
            return _certain(year, first)
        month = Month(_spell(year, second), _spell(year, first), match[2] == "." and second <= 12)
        return month if any(month[:2]) and max(first, second) <= 31 else None
    cell = cell.lower()
    names = [word for word in re.findall(r"[^\W\d_]+", cell) if word in _MONTHS]
    years = _YEAR.findall(cell)
    return _certain(_year(years[0]), _MONTHS[names[-1]]) if names and years else None


def _from_count(count: float) -> Month | None:
    """Days as spreadsheets count them, or Unix time in any unit from seconds to nanoseconds."""
    if int(count) in _SPREADSHEET_DAYS:
        day = date(1899, 12, 30) + timedelta(days=int(count))
        return _certain(day.year, day.month)
    while count > 1e11:
        count /= 1000
    if not 1e8 < count < 4e9:
        return None
    day = date(1970, 1, 1) + timedelta(seconds=count)
    return _certain(day.year, day.month)


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)


def _spell(year: int, month: int) -> str | None:
    return f"{year}-{month:02}" if 1 <= month <= 12 and 1970 < year < 2100 else None


def _certain(year: int, month: int) -> Month | None:
    spelt = _spell(year, month)
    return Month(spelt, spelt) if spelt else None
