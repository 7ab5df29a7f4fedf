"""Reads a sheet back, however a spreadsheet has saved it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import is_zipfile

import numpy as np

from ...errors import OposumError
from ...reviews.cleaning.text import clean_text
from ...reviews.formats.encodings import ENCODING_ADVICE
from ...reviews.formats.tables import open_table
from ...reviews.limits import MAX_REVIEW_CHARS
from ...reviews.records import ReadOptions
from ...reviews.values.cells import cell_text
from ...reviews.values.contacts import mask_contacts
from ...summary.records import GENERAL
from ..labelled import find_column, name_key
from .beside import read_format
from .cells import (
    MAX_ROWS,
    OWN_COLUMNS,
    POINT_HEADING,
    TEXT,
    fingerprint,
    letters_of,
    read_label,
    without_sides,
)

_REPEATED = re.compile(r" \(\d+\)$")  # how the reader tells two columns of one name apart
_UNDECODED = re.compile("[\ud800-\udfff]")


class SheetRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]


class Labels(NamedTuple):
    aspects: list[str]
    signs: np.ndarray  # (rows, aspects, signs)
    notes: list[str]  # on what was left out


@dataclass(frozen=True)
class Sheet:
    path: Path
    columns: list[str]
    rows: list[SheetRow]
    format: int

    def column(self, name: str) -> str:
        """One of `OWN_COLUMNS`, as this sheet spells it."""
        try:
            return find_column(dict.fromkeys(self.columns), [name])
        except OposumError as error:
            raise OposumError(f"{self.path.name}: {error}") from None

    def cells(self, name: str) -> list[str]:
        column = self.column(name)
        return [row.cells.get(column, "") for row in self.rows]

    def texts(self) -> list[str]:
        """As a pipeline is given them. Only a row without labels may have none."""
        texts, column, labelled = [], self.column(TEXT), self.labelled_columns
        for row, cell in zip(self.rows, self.cells(TEXT), strict=True):
            if len(text := without_sides(cell)) > MAX_REVIEW_CHARS:
                raise self.error(
                    row, column, f"A review has up to {MAX_REVIEW_CHARS:,} characters."
                )
            texts.append(mask_contacts(clean_text(text)))
            if not texts[-1] and any(row.cells.get(other) for other in labelled):
                raise self.error(row, column, "This row has labels but no text.")
        return texts

    def shows(self, cell: str, text: str) -> bool:
        """Whether a cell holds a review's text."""
        if fingerprint(cell) == fingerprint(text):
            return True
        shown = letters_of(cell)  # in format 1, also its footers and the staff's notes
        return self.format == 1 and all(letters_of(line) in shown for line in text.splitlines())

    def error(self, row: SheetRow, column: str, problem: str) -> OposumError:
        from xlsxwriter.utility import xl_rowcol_to_cell

        cell = xl_rowcol_to_cell(row.number - 1, self.columns.index(column))
        return OposumError(f"{self.path.name}, cell {cell} (column {column!r}): {problem}")

    @property
    def point_columns(self) -> list[str]:
        return list(filter(POINT_HEADING.match, self.columns))

    @property
    def other_columns(self) -> list[str]:
        """Those of aspects, and any that the user has added."""
        others = (column for column in self.columns if not POINT_HEADING.match(column))
        return [column for column in others if name_key(column) not in OWN_COLUMNS]

    @property
    def labelled_columns(self) -> list[str]:
        """Those that hold a label somewhere, as a column of notes or ids does not."""
        return [
            column
            for column in self.other_columns
            if name_key(column) != GENERAL
            and any(any(read_label(row.cells.get(column, "")) or ()) for row in self.rows)
        ]

    def labels(self, aspects: Sequence[str]) -> Labels:
        """Of those aspects that have a column."""
        aspects = [aspect for aspect in aspects if aspect != GENERAL]
        columns: dict[str, str] = {}
        unread, labelled = [], self.labelled_columns
        for column in self.other_columns:
            aspect = aspect_named(column, aspects)
            if aspect is None and column in labelled:
                raise OposumError(
                    f"{self.path.name} has labels under {column!r}, but the aspects are "
                    f"{', '.join(aspects)}. Pass the --aspects that the sheet was made with, "
                    "or rename or delete that column."
                )
            if aspect is None:
                unread.append(column)
            elif columns.setdefault(aspect, column) != column:
                raise OposumError(f"{self.path.name} has two columns for {aspect}. Keep one.")
        if not columns and not self.point_columns:
            raise OposumError(f"{self.path.name} has a column for none of {', '.join(aspects)}.")
        found = [aspect for aspect in aspects if aspect in columns]
        cells = [[self._label(row, columns[aspect]) for aspect in found] for row in self.rows]
        signs = np.array(cells, bool).reshape(len(self.rows), len(found), 2)
        left_out = {
            "Columns that name no aspect, and were not read": unread,
            "Aspects that have no column": [aspect for aspect in aspects if aspect not in columns],
        }
        return Labels(found, signs, [f"{k}: {', '.join(v)}." for k, v in left_out.items() if v])

    def _label(self, row: SheetRow, column: str) -> tuple[bool, bool]:
        cell = row.cells.get(column, "")
        if (label := read_label(cell)) is None:
            problem = f"{cell[:60]!r} is not a label. Write praise, complaint, both or nothing."
            raise self.error(row, column, problem)
        return label


def aspect_named(column: str, aspects: Sequence[str]) -> str | None:
    if column in aspects:
        return column
    by_key = {name_key(aspect): aspect for aspect in aspects}
    return by_key.get(name_key(column)) or by_key.get(name_key(original_name(column)))


def original_name(column: str) -> str:
    return _REPEATED.sub("", column)


def read_sheet(path: Path, encoding: str | None = None) -> Sheet:
    if not path.is_file():
        raise OposumError(f"There is no sheet {path}. `spacy-oposum sample` writes one.")
    version = read_format(path)
    rows, folded, by_lines = [], 0, not is_zipfile(path)
    with open_table(path, ReadOptions(encoding=encoding)) as table:
        for line, cells, fault in islice(table.records, MAX_ROWS + 1):
            if fault:
                raise OposumError(f"Row {line - folded} {fault}.")
            rows.append(SheetRow(line - folded, {n: cell_text(c) for n, c in cells.items()}))
            # A text of several lines in a CSV file is one row in a spreadsheet.
            folded += by_lines * sum(c.count("\n") for c in cells.values() if isinstance(c, str))
    if not 0 < len(rows) <= MAX_ROWS:
        raise OposumError(f"{path.name} must have from 1 to {MAX_ROWS:,} rows under its header.")
    columns = list({column: None for row in rows for column in row.cells})
    sheet = Sheet(path, columns, rows, version)
    for row, text in zip(rows, sheet.cells(TEXT), strict=True):
        if _UNDECODED.search(text):
            raise sheet.error(row, sheet.column(TEXT), f"It cannot be decoded. {ENCODING_ADVICE}")
    return sheet
