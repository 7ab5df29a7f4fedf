"""Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from ...errors import OposumError
from ..values.cells import cell_text
from ..values.profiles import Profile
from ..values.questions import names_text
from .grids import Merge, Row, sheet_rows
from .headers import HEAD_ROWS, find_header

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_BLOCK_BYTES = 1 << 20


def workbook_sheets(
    stream: IO[bytes], wanted: str | None
) -> tuple[dict[str, Iterator[Row]], list[str]]:
    """The rows of each sheet that may hold reviews, and the titles of other sheets with prose."""
    import openpyxl

    with _reporting_damage():
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets
        left_out: list[str] = []
        if wanted is None:
            chosen, left_out = _choose(sheets)
        elif not (chosen := [s for s in sheets if s.title.casefold() == wanted.casefold()]):
            titles = ", ".join(repr(sheet.title) for sheet in sheets)
            raise OposumError(f"There is no sheet {wanted!r} for --sheet. The sheets are {titles}.")
    return {sheet.title: _merged_rows(sheet) for sheet in chosen}, left_out


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except OposumError:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile or its XML parser raises
        raise OposumError(
            f"This is a damaged workbook, or a document of another kind ({error})."
        ) from error


def _choose(sheets: list[Any]) -> tuple[list[Any], list[str]]:
    """The sheets that look most like reviews, and any others with the same columns."""
    ranks, headers, prose = [], [], []
    for sheet in sheets:
        head = list(islice(sheet_rows(_rows(sheet), {}), HEAD_ROWS))
        header = find_header(head)
        columns = list(zip(*(map(cell_text, r.cells) for r in head[header.start :]), strict=True))
        profiles = [
            Profile(n, list(cells)) for n, cells in zip(header.names, columns, strict=False)
        ]
        has_text = any(names_text(p.name) and p.has_words for p in profiles)
        has_prose = any(value.count(" ") >= 3 for p in profiles for value in p.values)
        is_table, shown = len(header.names) > 1, sheet.sheet_state == "visible"
        ranks.append((bool(columns), has_text, has_text or has_prose, is_table, shown))
        headers.append((frozenset(header.names), bool(columns), shown))
        prose.append(has_prose and (is_table or has_text))
    best = {h for h, rank in zip(headers, ranks, strict=True) if rank == max(ranks)}
    chosen = [sheet for sheet, header in zip(sheets, headers, strict=True) if header in best]
    return chosen, [s.title for s, p in zip(sheets, prose, strict=True) if p and s not in chosen]


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a file declares is often wrong
    return (Row(*row) for row in enumerate(sheet.iter_rows(values_only=True), 1))


def _merged_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils import column_index_from_string

    merges: dict[int, list[Merge]] = {}
    with _reporting_damage():
        # openpyxl tells of merged cells only if it holds the whole workbook in memory.
        with sheet._get_source() as source:
            rest = b""
            while block := source.read(_BLOCK_BYTES):
                whole, _, rest = (rest[-100:] + block).rpartition(b">")
                for letters, first, last in _MERGE.findall(whole):
                    column = column_index_from_string(letters.decode()) - 1
                    merges.setdefault(int(first), []).append(Merge(column, int(last)))
        yield from sheet_rows(_rows(sheet), merges)
