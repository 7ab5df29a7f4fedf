"""Where the header of a grid is, and what it calls each column."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..values.cells import cell_text
from ..values.dates import parse_date
from ..values.names import OPINION, is_heading, is_opaque, meaning
from ..values.profiles import Profile
from ..values.questions import is_question

HEAD_ROWS = 200
_MAX_TITLE_ROWS = 30
_MAX_NAME_CHARS = 120  # but for questions
_MAX_LOWER_ROWS = 2  # Qualtrics has the questions and then their ids
# What SurveyMonkey and Qualtrics write under a question.
_ANSWER_KINDS = ("Response", "Open-Ended Response")
_IMPORT_ID = ('{"ImportId"', "{'ImportId'")


class Row(NamedTuple):
    line: int
    cells: Sequence[Any]
    fault: str | None = None


class Header(NamedTuple):
    start: int  # the index of the first row that is a record
    names: list[str]
    headings: int  # how many of the names are well known ones
    rows: Sequence[Row] = ()


def find_header(head: Sequence[Row]) -> Header:
    """It may be below a title, and have several rows. Without one, columns are numbered."""
    rows = [[cell_text(cell) for cell in row.cells] for row in head]
    filled = [sum(map(bool, row)) for row in rows]
    usual = _commonest(count for count in filled if count)
    # Titles and notes above a table fill fewer cells than its records do.
    full = [i for i, count in enumerate(filled[:_MAX_TITLE_ROWS]) if count >= max(usual, 1)]
    first = full[0] if full else 0
    above = rows[first - 1] if first else []
    if len(above) == 2 == usual and not above[0] and is_heading(above[1]):
        first -= 1  # pandas leaves its index without a name
    scores = {i: _count_headings(row) for i, row in enumerate(rows[:_MAX_TITLE_ROWS]) if any(row)}
    scores = {i: n for i, n in scores.items() if (n > 1 and filled[i] * 2 > usual) or i == first}
    top = max(scores, key=lambda i: scores[i], default=first)
    headings = scores.get(top, 0)
    if (upper := _upper_row(rows, filled, top)) is not None:
        top = upper
    elif not (rows and (headings or _is_unlike(rows[top], rows[top + 1 :]))):
        width = _commonest(len(row) for row in rows if any(row))
        start = next((i for i, count in enumerate(filled) if count > 1 or usual <= 1), 0)
        return Header(start, distinct_names([""] * width), 0)
    names, end = rows[top], top + 1
    for _ in range(_MAX_LOWER_ROWS):
        lower = next((i for i in range(end, len(rows)) if filled[i] or head[i].fault), None)
        if lower is None or not _is_lower_header(rows, lower):
            break
        names, end = _join_names(names, rows[lower]), lower + 1
    return Header(end, distinct_names(names), headings, head[top:end])


def distinct_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _upper_row(rows: list[list[str]], filled: list[int], best: int) -> int | None:
    """The first row of a survey's header, which may be sparse or hold only codes."""
    above = [i for i in range(min(best + 1, len(rows))) if filled[i] > 1]
    for upper, lower in pairwise(above):
        asks = any(cell.endswith("?") for cell in rows[upper] + rows[lower])
        spans = len(rows[upper]) == len(rows[lower]) and lower == upper + 1
        known = any(is_heading(cell) or is_question(cell) for cell in rows[upper])
        if (asks or _is_marked(rows[lower])) and spans and known and _is_lower_header(rows, lower):
            return upper
    return None


def _is_lower_header(rows: list[list[str]], index: int) -> bool:
    """Whether the row has words where the records have numbers and dates, and none of those."""
    row = rows[index]
    if _is_marked(row):
        return True
    if any(map(parse_date, row)):
        return False
    records = [below for below in rows[index + 1 :] if not _is_marked(below)]
    labels = []
    for place, cell in enumerate(row):
        column = Profile("", [below[place] for below in records if place < len(below)])
        if cell and (column.is_number or column.is_date):
            alone = Profile("", [cell])
            if not alone.has_words or (alone.ratings and not is_question(cell)):
                return False
            labels.append(cell)
    # A record may say "unrated" and "yesterday", but these are neither headings nor questions.
    return any(cell in _ANSWER_KINDS or is_heading(cell) or is_question(cell) for cell in labels)


def _is_marked(row: list[str]) -> bool:
    return any(cell == _ANSWER_KINDS[1] or cell.startswith(_IMPORT_ID) for cell in row)


def _join_names(upper: list[str], lower: list[str]) -> list[str]:
    """A question in place of its code, and a heading before each of the choices under it."""
    names, heading = [], ""
    for place in range(max(len(upper), len(lower))):
        above, below = (row[place] if place < len(row) else "" for row in (upper, lower))
        heading = above or heading
        if not below or below in _ANSWER_KINDS or below.startswith(_IMPORT_ID) or below == above:
            names.append(above)
        elif heading and (not above or (is_question(above) and not is_opaque(above))):
            names.append(f"{heading} - {below}")
        else:
            says_more = is_opaque(above) or is_question(below) or not is_heading(above)
            names.append(below if says_more else above)
    return names


def _count_headings(row: list[str]) -> int:
    cells = [cell for cell in row if cell]
    if len(row) == 1 and not meaning(row[0]) & OPINION:
        return 0  # the only column is the text, so "Price" above it is a review
    headings = sum(map(is_heading, cells))
    numbers = sum(cell[0].isdigit() and not any(c.isalpha() for c in cell) for cell in cells)
    return headings if headings > 2 * numbers else 0


def _is_unlike(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row of unknown words is a header: short words above numbers, dates or prose."""
    cells = [cell for cell in row if cell]
    if cells == [str(number) for number in range(len(row))] and len(row) > 1:
        return True  # pandas' default names
    too_long = any(len(cell) > _MAX_NAME_CHARS and "?" not in cell for cell in cells)
    if not cells or too_long or not all(any(map(str.isalpha, c)) or c == "#" for c in cells):
        return False
    if all(map(is_opaque, cells)):
        return True
    if sum(cell.endswith("?") for cell in cells) > max(1, len(cells) / 2):
        return True
    verdicts = []
    for index, cell in enumerate(row):
        column = Profile(cell, [other[index] for other in below if index < len(other)])
        alone = Profile(cell, [cell])
        if cell and column.values and (alone.is_date or (alone.ratings and column.ratings)):
            return False
        if cell and column.values and not column.has_words and not column.is_code:
            return True
        name_like = cell.endswith("?") or (" " not in cell and (len(row) > 1 or cell.islower()))
        verdicts.append(column.length >= 4 and name_like)
    return any(verdicts) and not any(cell in other for cell in cells for other in below)


def _commonest(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)
