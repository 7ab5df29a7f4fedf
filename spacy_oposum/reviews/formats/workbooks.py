"""Workbooks: xlsx, xls and ods."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from ...errors import OposumError
from .headers import Row
from .sheet_xml import inspect_workbook


def workbook_sheets(
    stream: IO[bytes], wanted: str | None, notes: list[str]
) -> Iterator[tuple[str | None, Iterator[Row]]]:
    """Each visible sheet's rows, and its title if it is one of several. Adds to `notes`."""
    import python_calamine as calamine

    with _reporting_damage(), TemporaryDirectory(prefix="spacy-oposum-") as folder:
        suffix = "xls" if stream.read(2) != b"PK" else None
        stream.seek(0)
        path = Path(folder, "book")
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        path = path.rename(path.with_suffix(f".{suffix or inspect_workbook(path, notes)}"))
        with calamine.load_workbook(path) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
            titles = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
            if wanted is not None:
                titles = [s.name for s in sheets if s.name.casefold() == wanted.casefold()]
            elif hidden := [repr(sheet.name) for sheet in sheets if sheet.name not in titles]:
                notes.append(f"Hidden sheets were not read: {', '.join(hidden)}. See --sheet.")
            if not titles:
                raise OposumError(
                    f"There is no {'sheet ' + repr(wanted) if wanted else 'visible sheet'} for "
                    f"--sheet. The sheets are {', '.join(map(repr, book.sheet_names))}."
                )
            for title in titles:
                yield title if len(titles) > 1 else None, _rows(book, title, path.suffix != ".ods")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except OposumError:
        raise
    except BaseException as error:  # a panic in calamine is no `Exception`
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise OposumError(
            f"This is a damaged or encrypted workbook, or a document of another kind ({error})."
        ) from error


def _rows(book: Any, title: str, has_merges: bool) -> Iterator[Row]:
    """A merged cell counts for each of its rows."""
    with _reporting_damage():
        sheet = book.get_sheet_by_name(title, load_merged_cells=has_merges)
        if sheet.start is None:
            return
        left = sheet.start[1]
        merges = defaultdict(list)
        for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
            if 0 <= column - left < sheet.width:
                merges[top].append((column - left, bottom))
        above: dict[int, tuple[int, Any]] = {}  # by column: the last row it fills, and its value
        for index, cells in enumerate(sheet.iter_rows(empty_as_none=True)):
            if cells.count(None) < len(cells):
                for column, (bottom, value) in above.items():
                    cells[column] = value if bottom >= index else cells[column]
                above |= {column: (last, cells[column]) for column, last in merges.get(index, ())}
                yield Row(index + 1, [None] * left + cells)
