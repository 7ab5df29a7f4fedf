"""From rows of cells, as CSV files and workbooks have them, to records under a header."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ..records import Record
from ..values.cells import cell_text
from ..values.names import TEXT, is_heading, is_opaque, name_words
from ..values.profiles import Profile

HEAD_ROWS = 200
_MAX_TITLE_ROWS = 30


class Row(NamedTuple):
    line: int
    cells: Sequence[Any]
    fault: str | None = None


class Header(NamedTuple):
    start: int  # the index of the first row that is a record
    names: list[str]
    headings: int  # how many of the names are well known ones


def find_header(head: Sequence[Row]) -> Header:
    """Where the header is, below any title, and what it says. Without one, columns are numbered."""
    rows = [[cell_text(cell) for cell in row.cells] for row in head]
    filled = [sum(map(bool, row)) for row in rows]
    usual = _commonest(count for count in filled if count)
    # Titles and notes above a table fill fewer cells than its records do.
    full = [i for i, count in enumerate(filled[:_MAX_TITLE_ROWS]) if count >= max(usual, 1)]
    first = full[0] if full else 0
    scores = {i: _count_headings(row) for i, row in enumerate(rows[:_MAX_TITLE_ROWS]) if any(row)}
    scores = {i: n for i, n in scores.items() if (n > 1 and filled[i] * 2 > usual) or i == first}
    index = max(scores, key=lambda i: scores[i], default=first)
    if rows and (scores.get(index) or _is_unlike(rows[index], rows[index + 1 :])):
        return Header(index + 1, distinct_names(rows[index]), scores.get(index, 0))
    width = _commonest(len(row) for row in rows if any(row))
    start = next((i for i, count in enumerate(filled) if count > 1 or usual <= 1), 0)
    return Header(start, distinct_names([""] * width), 0)


def grid_records(rows: Iterable[Row]) -> Iterator[Record]:
    rows = iter(rows)
    head = list(islice(rows, HEAD_ROWS))
    start, names, _ = find_header(head)
    width = len(names)
    header = head[start - 1].cells if start else None
    # Some programs leave out empty cells at a row's end. A row that lacks others has lost some.
    ends = sorted(_last_filled(row.cells) for row in head[start:] if _last_filled(row.cells))
    least = min(ends[len(ends) // 2], width) if ends else width
    for line, cells, fault in chain(head[start:], rows):
        if fault:
            yield Record(line, {}, fault)
        elif not cells or (width > 1 and not any(map(cell_text, cells))):
            continue
        elif cells == header and width > 1:
            yield Record(line, {}, "repeats the header")
        elif len(cells) < least or (len(cells) > width and _last_filled(cells) > width):
            yield Record(line, {}, f"has {len(cells)} cells where {width} are expected")
        else:
            padding = [None] * (width - len(cells))
            yield Record(line, dict(zip(names, chain(cells, padding), strict=False)))


def _count_headings(row: list[str]) -> int:
    cells = [cell for cell in row if cell]
    if len(row) == 1 and not name_words(row[0]) & TEXT:
        return 0  # the only column is the text, so "Price" above it is a review
    headings = sum(map(is_heading, cells))
    numbers = sum(cell[0].isdigit() and not any(c.isalpha() for c in cell) for cell in cells)
    return headings if headings > 2 * numbers else 0


def _is_unlike(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row of unknown words is a header: short words above numbers, dates or prose."""
    cells = [cell for cell in row if cell]
    if cells == [str(number) for number in range(len(row))] and len(row) > 1:
        return True  # pandas' default names
    if not cells or any(len(cell) > 120 or not any(map(str.isalpha, cell)) for cell in cells):
        return False
    if all(map(is_opaque, cells)):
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


def distinct_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _last_filled(cells: Sequence[Any]) -> int:
    return next((n for n in range(len(cells), 0, -1) if cell_text(cells[n - 1])), 0)


def _commonest(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)
