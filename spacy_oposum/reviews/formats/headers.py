"""Where the header of a grid is, and what it calls each column."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import multimode
from typing import Any, NamedTuple

from ..values.cells import cell_text
from ..values.dates import parse_date
from ..values.names import OPINION, is_heading, is_opaque, meaning
from ..values.profiles import Profile
from ..values.questions import is_question
from ..values.ratings import parse_rating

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
    usual = max(multimode(filter(None, filled)), default=0)
    # Titles and notes above a table fill fewer cells than its records do.
    first = next((i for i, count in enumerate(filled[:_MAX_TITLE_ROWS]) if count >= usual), 0)
    if first and usual == 2 and rows[first - 1][:1] == [""] and _count_headings(rows[first - 1]):
        first -= 1  # pandas leaves its index without a name
    scores = dict(enumerate(map(_count_headings, rows[:_MAX_TITLE_ROWS])))
    scores = {i: n for i, n in scores.items() if (n > 1 and filled[i] * 2 > usual) or i == first}
    top = max(scores, key=scores.__getitem__, default=0)
    # Labels such as "praise" and "complaint" can give a record more headings than the header has.
    for above in range(top):
        if filled[above] >= filled[top] and "text" in map(str.lower, rows[above]):
            scores[above], top = scores[top], above
            break
    uppers = (i for i in range(top) if filled[i] > 1 and _is_upper_header(rows, i))
    if (upper := next(uppers, None)) is None and not scores.get(top) and not _is_unlike(rows[top:]):
        width = max(multimode(len(row) for row in rows if any(row)), default=0)
        start = next((i for i, count in enumerate(filled) if count > 1 or usual <= 1), 0)
        return Header(start, distinct_names([""] * width), 0)
    headings, top = scores[top], top if upper is None else upper
    names, end = rows[top], top + 1
    for lower in [i for i in range(end, len(rows)) if filled[i] or head[i].fault][:_MAX_LOWER_ROWS]:
        if not _is_lower_header(rows, lower):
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


def _is_upper_header(rows: list[list[str]], index: int) -> bool:
    """As the first row of a survey's header is, which may be sparse or hold only codes."""
    upper, lower = rows[index : index + 2]
    asks = _is_marked(lower) or any(cell.endswith("?") for cell in upper + lower)
    known = any(is_heading(cell) or is_question(cell) for cell in upper)
    return asks and known and len(upper) == len(lower) and _is_lower_header(rows, index + 1)


def _is_lower_header(rows: list[list[str]], index: int) -> bool:
    """Whether the row has names where the records have numbers and dates, and none of those."""
    if _is_marked(row := rows[index]):
        return True
    columns = _columns(row, [below for below in rows[index + 1 :] if not _is_marked(below)])
    labels = [column.name for column in columns if column.is_number or column.is_date]
    # A record may say "unrated" and "yesterday", but these are neither headings nor questions.
    named = any(cell in _ANSWER_KINDS or is_heading(cell) or is_question(cell) for cell in labels)
    figures = any(parse_rating(cell) and not is_question(cell) for cell in labels)
    return named and not figures and not any(map(parse_date, row))


def _columns(row: list[str], below: list[list[str]]) -> list[Profile]:
    """What stands under each of its filled cells, where anything does."""
    found = (Profile(c, [r[i] for r in below if i < len(r)]) for i, c in enumerate(row) if c)
    return [column for column in found if column.values]


def _is_marked(row: list[str]) -> bool:
    return any(cell == _ANSWER_KINDS[1] or cell.startswith(_IMPORT_ID) for cell in row)


def _join_names(upper: list[str], lower: list[str]) -> list[str]:
    """A question in place of its code, and a heading before each of the choices under it."""
    names, heading = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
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
    if len(row) == 1 and not meaning(row[0]) & OPINION:
        return 0  # the only column is the text, so "Price" above it is a review
    headings = sum(map(is_heading, row))
    numbers = sum(cell[:1].isdigit() and not any(map(str.isalpha, cell)) for cell in row)
    return headings if headings > 2 * numbers else 0


def _is_unlike(rows: list[list[str]]) -> bool:
    """Whether a first row of unknown words is a header: names above numbers, dates or prose."""
    row, *below = rows or [[]]
    cells = [cell for cell in row if cell]
    if cells == [str(number) for number in range(len(row))] and len(row) > 1:
        return True  # pandas' default names
    too_long = any(len(cell) > _MAX_NAME_CHARS and "?" not in cell for cell in cells)
    if not cells or too_long or not all(any(map(str.isalpha, c)) or c == "#" for c in cells):
        return False
    if all(map(is_opaque, cells)) or sum(c.endswith("?") for c in cells) > max(1, len(cells) / 2):
        return True
    columns = _columns(row, below)
    if any(parse_date(c.name) or (parse_rating(c.name) and c.ratings) for c in columns):
        return False
    names = [c for c in cells if c.endswith("?") or (" " not in c and (row[1:] or c.islower()))]
    over_prose = any(column.length >= 4 and column.name in names for column in columns)
    over_figures = any(not (column.has_words or column.is_code) for column in columns)
    return over_figures or (over_prose and not any(c in other for c in cells for other in below))
