"""Reads a sheet back, however a spreadsheet has saved it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import OposumError
from ...reviews.cleaning.text import clean_text
from ...reviews.limits import MAX_REVIEW_CHARS
from ...reviews.values.contacts import mask_contacts
from ...seeds import Seeds, load_seeds
from ...summary.records import GENERAL
from ..label_tables import LabelRow, LabelTable, name_key, read_table
from .beside import SEEDS, find_beside, read_format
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


class Labels(NamedTuple):
    aspects: list[str]
    signs: np.ndarray  # (rows, aspects, signs)
    notes: list[str]  # on what was left out


@dataclass(frozen=True)
class Sheet(LabelTable):
    format: int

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

    def _label(self, row: LabelRow, column: str) -> tuple[bool, bool]:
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
    table = read_table(path, encoding, MAX_ROWS + 1)
    if not 0 < len(table.rows) <= MAX_ROWS:
        raise OposumError(f"{path.name} must have from 1 to {MAX_ROWS:,} rows under its header.")
    table.require_decoded(table.column(TEXT))
    return Sheet(path, table.columns, table.rows, version)


def saved_seeds(sheet: Sheet) -> Path | None:
    """The file that `sample` left with the sheet's aspects."""

    def fits(seeds: Seeds) -> bool:
        return all(aspect_named(column, list(seeds)) for column in sheet.labelled_columns)

    return find_beside(sheet.path, SEEDS, load_seeds, fits)
