"""Workbooks: xlsx, xls and ods."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from ...errors import OposumError
from .headers import Row
from .sheet_xml import inspect_workbook


def workbook_sheets(
    stream: IO[bytes], wanted: str | None, notes: list[str]
) -> Iterator[tuple[str | None, Iterator[Row]]]:
    """Each visible sheet's title, if it is one of several, and its rows. Adds to `notes`."""
    import python_calamine as calamine

    with _reporting_damage():
        stream, is_ods = inspect_workbook(stream, notes)
        stream.seek(0)
        book = calamine.load_workbook(stream)
    shown = calamine.SheetVisibleEnum.Visible
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    titles = [sheet.name for sheet in sheets if sheet.visible == shown]
    if wanted is not None:
        titles = [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
    elif hidden := [repr(sheet.name) for sheet in sheets if sheet.visible != shown]:
        notes.append(f"Hidden sheets were not read: {', '.join(hidden)}. See --sheet.")
    if not titles:
        listed = ", ".join(map(repr, book.sheet_names))
        raise OposumError(f"There is no sheet {wanted or ''!r} for --sheet. They are {listed}.")
    for title in titles:
        yield title if len(titles) > 1 else None, _rows(book, title, has_merges=not is_ods)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (OposumError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no `Exception`
        raise OposumError(f"This is a damaged or encrypted workbook, or none ({error}).") from error


def _rows(book: Any, title: str, *, has_merges: bool) -> Iterator[Row]:
    """A merged cell counts for each of its rows."""
    with _reporting_damage():
        sheet = book.get_sheet_by_name(title, load_merged_cells=has_merges)
        left, merges = sheet.start[1] if sheet.start else 0, defaultdict[int, list[Any]](list)
        for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
            merges[top] += [(column, bottom)] if column < left + sheet.width else []
        above: dict[int, tuple[int, Any]] = {}  # by column: the last row it fills, and its value
        for index, cells in enumerate(sheet.iter_rows(empty_as_none=True) if sheet.start else ()):
            if cells.count(None) < len(cells):
                cells = [None] * left + cells
                for column, (last, value) in above.items():
                    cells[column] = value if last >= index else cells[column]
                above |= {column: (last, cells[column]) for column, last in merges.get(index, ())}
                yield Row(index + 1, cells)
