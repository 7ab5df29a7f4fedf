"""A table that a person has filled in, saved in any format that an export may have."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import is_zipfile

from ..errors import OposumError
from ..reviews.formats.encodings import ENCODING_ADVICE
from ..reviews.formats.tables import open_table
from ..reviews.records import ReadOptions
from ..reviews.values.cells import cell_text

_UNDECODED = re.compile("[\ud800-\udfff]")


class LabelRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]


@dataclass(frozen=True)
class LabelTable:
    path: Path
    columns: list[str]
    rows: list[LabelRow]

    def has(self, *names: str) -> bool:
        return any(name_key(column) in names for column in self.columns)

    def column(self, *names: str) -> str:
        """The first of them that the table has, as the table spells it."""
        columns = {name_key(column): column for column in self.columns}
        for name in filter(columns.__contains__, names):
            return columns[name]
        raise OposumError(
            f"{self.path.name}: There is no column called {' or '.join(names)}; "
            f"the columns are {', '.join(self.columns)}."
        )

    def cells(self, *names: str) -> list[str]:
        column = self.column(*names)
        return [row.cells.get(column, "") for row in self.rows]

    def require_decoded(self, column: str) -> None:
        for row in self.rows:
            if _UNDECODED.search(row.cells.get(column, "")):
                raise self.error(row, column, f"It cannot be decoded. {ENCODING_ADVICE}")

    def error(self, row: LabelRow, column: str, problem: str) -> OposumError:
        from xlsxwriter.utility import xl_rowcol_to_cell

        cell = xl_rowcol_to_cell(row.number - 1, self.columns.index(column))
        return OposumError(f"{self.path.name}, cell {cell} (column {column!r}): {problem}")


def read_table(path: Path, encoding: str | None = None, most_rows: int | None = None) -> LabelTable:
    """A broken row is an error, since a score without it would mislead."""
    rows: list[LabelRow] = []
    folded, by_lines = 0, not is_zipfile(path)
    with open_table(path, ReadOptions(encoding=encoding)) as table:
        for line, cells, fault in islice(table.records, most_rows):
            number = max(line - folded, rows[-1].number + 1 if rows else 1)
            if fault:
                raise OposumError(f"Row {number} {fault}.")
            rows.append(LabelRow(number, {name: cell_text(cell) for name, cell in cells.items()}))
            # A text of several lines in a CSV file is one row in a spreadsheet.
            folded += by_lines * sum(c.count("\n") for c in cells.values() if isinstance(c, str))
    return LabelTable(path, list({column: None for row in rows for column in row.cells}), rows)


def name_key(name: str) -> str:
    """The same for "Size_Look" and "size and look"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(word for word in words if word != "and") or name


def plain_word(cell: str) -> str:
    """A label as people type it: in any case or width, and perhaps with a full stop."""
    return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
