"""From rows of cells, as CSV files and workbooks have them, to records under a header."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ..records import Origin, Record
from ..values.cells import cell_text
from .headers import HEAD_ROWS, Row, find_header


class Merge(NamedTuple):
    """A cell that reaches down over later rows."""

    column: int
    last_line: int


def sheet_rows(rows: Iterable[Row], merges: Mapping[int, list[Merge]]) -> Iterator[Row]:
    """The rows that hold something, all of one width. `merges` are by the line they start on."""
    rows = (row for row in rows if row.fault or any(cell is not None for cell in row.cells))
    head = list(islice(rows, HEAD_ROWS))
    width = max((len(row.cells) for row in head), default=0)
    merged: dict[Merge, Any] = {}
    for line, given, fault in chain(head, rows):
        cells = [*given[:width], *[None] * (width - len(given))]
        merged = {merge: cell for merge, cell in merged.items() if merge.last_line >= line}
        for merge, cell in merged.items():
            cells[merge.column] = cell
        merged |= {m: cells[m.column] for m in merges.get(line, ()) if m.column < width}
        yield Row(line, cells, fault)


def grid_records(rows: Iterable[Row], origin: Origin) -> Iterator[Record]:
    rows = iter(rows)
    head = list(islice(rows, HEAD_ROWS))
    start, names, _, header_rows = find_header(head)
    width = len(names)
    header = [row.cells for row in header_rows]
    for cells in header if len(header) > 1 else ():
        origin.aliases |= dict(zip(map(cell_text, cells), names, strict=False))
    sheet = {"sheet": origin.sheet} if origin.sheet and "sheet" not in names else {}
    # Some programs leave out empty cells at a row's end. A row that lacks others has lost some.
    ends = sorted(_last_filled(row.cells) for row in head[start:] if _last_filled(row.cells))
    least = min(ends[len(ends) // 2], width) if ends else width
    for line, cells, fault in chain(head[start:], rows):
        if fault:
            yield Record(line, {}, fault)
        elif not cells or (width > 1 and not any(map(cell_text, cells))):
            continue
        elif cells in header and width > 1:
            yield Record(line, {}, "repeats the header")
        elif len(cells) < least or (len(cells) > width and _last_filled(cells) > width):
            yield Record(line, {}, f"has {len(cells)} cells where {width} are expected")
        else:
            padding = [None] * (width - len(cells))
            yield Record(line, dict(zip(names, chain(cells, padding), strict=False)) | sheet)


def _last_filled(cells: Sequence[Any]) -> int:
    return next((n for n in range(len(cells), 0, -1) if cell_text(cells[n - 1])), 0)
