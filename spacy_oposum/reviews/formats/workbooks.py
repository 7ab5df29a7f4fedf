"""Excel workbooks."""

import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from ...errors import OposumError
from ..limits import MAX_WORKBOOK_BYTES
from ..records import Record
from ..values.cells import cell_text
from ..values.names import DISLIKED, LIKED, TEXT, name_words
from .grids import HEAD_ROWS, Row, find_header, grid_records


def workbook_records(stream: IO[bytes], sheet: str | None) -> Iterator[Record]:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MAX_WORKBOOK_BYTES:
            raise OposumError(
                f"A workbook may unzip to {MAX_WORKBOOK_BYTES:,} bytes at most. Save it as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        yield from grid_records(_rows(_choose_sheet(book, sheet)))
    except OposumError:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile or its XML parser raises
        raise OposumError(
            f"This is a damaged workbook, or a zip file of something else ({error})."
        ) from error


def _choose_sheet(book: Any, wanted: str | None) -> Any:
    sheets = book.worksheets
    if wanted is not None:
        candidates = [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]
    else:
        ranks = [_rank(sheet) for sheet in sheets]
        candidates = [s for s, rank in zip(sheets, ranks, strict=True) if rank == max(ranks)]
    if len(candidates) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in candidates or sheets)
        raise OposumError(f"The reviews could be on the sheets {titles}. Choose with --sheet.")
    return candidates[0]


def _rank(sheet: Any) -> tuple[bool, ...]:
    head = list(islice(_rows(sheet), HEAD_ROWS))
    start, names, _ = find_header(head)
    cells = [cell_text(cell) for row in head[start:] for cell in row.cells]
    has_text = any(name_words(name) & (TEXT | LIKED | DISLIKED) for name in names)
    has_prose = any(cell.count(" ") >= 3 for cell in cells)
    return (
        any(cells),
        has_text and has_prose,
        has_prose,
        len(names) > 1,
        sheet.sheet_state == "visible",
    )


def _rows(sheet: Any) -> Iterator[Row]:
    """The rows that hold something, all of one width: a cell cannot slip to another column."""
    sheet.reset_dimensions()  # the size that a file declares is often wrong
    numbered = enumerate(sheet.iter_rows(values_only=True), 1)
    rows = ((number, cells) for number, cells in numbered if any(c is not None for c in cells))
    head = list(islice(rows, HEAD_ROWS))
    width = max((len(cells) for _, cells in head), default=0)
    for number, cells in chain(head, rows):
        yield Row(number, [*cells[:width], *[None] * (width - len(cells))])
