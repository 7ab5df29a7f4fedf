"""From rows of cells, as CSV files and workbooks have them, to records under a header."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ..records import Origin, Record
from ..values.cells import cell_text
from ..values.names import OPINION, SIDES, meaning
from .headers import HEAD_ROWS, Row, find_header
from .objects import names_reviews, object_records


def sheet_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that hold something, all as wide as the first are."""
    rows = (row for row in rows if row.cells.count(None) < len(row.cells))
    head = list(islice(rows, HEAD_ROWS))
    width = max((_last_filled(row.cells) for row in head), default=0)
    for line, cells, _ in chain(head, rows):
        yield Row(line, [*cells[:width], *[None] * (width - len(cells))])


def grid_records(rows: Iterable[Row], origin: Origin, separator: str = "") -> Iterator[Record]:
    """`separator` is that of a text file, where it may also stand unquoted within a review."""
    rows = iter(rows)
    head = list(islice(rows, HEAD_ROWS))
    start, names, _, header_rows = find_header(head)
    width = len(names)
    origin.is_slight = len(head) <= (5 if width <= 1 else start)
    header = [row.cells for row in header_rows]
    for cells in header if len(header) > 1 else ():
        origin.aliases |= dict(zip(map(cell_text, cells), names, strict=False))
    sheet = {"sheet": origin.sheet} if origin.sheet and "sheet" not in names else {}
    # Some programs leave out empty cells at a row's end. A row that lacks others has lost some.
    ends = sorted(filter(None, (_last_filled(row.cells) for row in head[start:])))
    least = min(ends[len(ends) // 2], width) if ends else width
    padded = any(str(name).startswith(" ") for cells in header for name in cells[1:])
    texts = [i for i, name in enumerate(names) if meaning(name) & (OPINION | SIDES)]
    texts = texts if separator in (",", ";") and not padded else []
    lists = [name for name in names if names_reviews(name)]

    for line, given, fault in chain(head[start:], rows):
        cells = _rejoined(given, texts, width, separator) if texts else given
        if fault:
            yield Record(line, {}, fault)
        elif not cells or (width > 1 and not any(map(cell_text, cells))):
            continue
        elif cells in header and width > 1:
            yield Record(line, {}, "repeats the header")
        elif len(given) < least or (len(cells) > width and _last_filled(cells) > width):
            yield Record(line, {}, f"has {len(given)} cells where {width} are expected")
        else:
            padding = [None] * (width - len(cells))
            record = dict(zip(names, chain(cells, padding), strict=False)) | sheet
            listed = {name: found for name in lists if (found := _json_objects(record[name]))}
            yield from object_records(line, record | listed) if listed else [Record(line, record)]


def _rejoined(cells: Sequence[Any], texts: list[int], width: int, separator: str) -> Sequence[Any]:
    """A review that was split at its own commas, which a space follows, made whole again."""
    for at in texts:
        is_text = at < len(cells) and cells[at][:1].strip() and not cells[at].isdigit()
        while is_text and at + 1 < len(cells) and cells[at + 1].startswith(" "):
            goes_on = any(word.islower() and word.isalpha() for word in cells[at + 1].split())
            if len(cells) <= width and (at + 1 in texts or not goes_on):
                break
            cells = [*cells[:at], separator.join(cells[at : at + 2]), *cells[at + 2 :]]
    return cells


def _json_objects(cell: Any) -> list[Any] | None:
    """A product's reviews, as scrapers put them into one cell."""
    if isinstance(cell, str) and cell.startswith("[{"):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    return None


def _last_filled(cells: Sequence[Any]) -> int:
    return next((n for n in range(len(cells), 0, -1) if cell_text(cells[n - 1])), 0)
