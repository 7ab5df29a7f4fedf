"""Writes a sheet as xlsx, with drop-downs, or as CSV."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...errors import OposumError
from ...report.opinions_csv import as_text
from ...reviews.records import Review
from .cells import LABELS, OWN_COLUMNS, shown_text

_CELL_CHARS = 32_767  # Excel's limit
_WIDTHS = (14, 7, 80)  # of OWN_COLUMNS, in characters
_LABEL_WIDTH = 12

Cells = list[str | int | None]


def require_writable(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise OposumError(f"A sheet is an .xlsx or a .csv file, and {path} is neither.")
    if path.exists():
        raise OposumError(f"{path} exists, and may hold your corrections. Name another --output.")


def write_sheet(
    path: Path, reviews: Sequence[Review], aspects: Sequence[str], signs: np.ndarray
) -> None:
    """signs: (reviews, aspects, signs)"""
    rows: list[Cells] = [[*OWN_COLUMNS, *aspects]]
    for review, said in zip(reviews, signs.tolist(), strict=True):
        labels = [LABELS[praise, complaint] or None for praise, complaint in said]
        rows.append([review.file, review.row, shown_text(review), *labels])
    path.parent.mkdir(parents=True, exist_ok=True)
    (_write_xlsx if path.suffix.lower() == ".xlsx" else _write_csv)(path, rows)


def _write_csv(path: Path, rows: list[Cells]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Quoted, so that a spreadsheet that splits at semicolons starts no cell within a text.
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )


def _write_xlsx(path: Path, rows: list[Cells]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.active
    sheet.title = "reviews"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.alignment = wrapped
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value)[:_CELL_CHARS]
                cell.data_type = "s"  # even if it starts as a formula does
            else:
                cell.value = value
    widths = [*_WIDTHS, *[_LABEL_WIDTH] * (len(rows[0]) - len(_WIDTHS))]
    for heading, width in zip(sheet[1], widths, strict=True):
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.column_letter].width = width
    first, last = sheet.cell(2, len(OWN_COLUMNS) + 1), sheet.cell(len(rows), len(widths))
    sheet.freeze_panes = first
    choices = ",".join(filter(None, LABELS.values()))
    drop_down = DataValidation(
        type="list", formula1=f'"{choices}"', allow_blank=True, showErrorMessage=True
    )
    drop_down.add(f"{first.coordinate}:{last.coordinate}")
    sheet.add_data_validation(drop_down)
    book.save(path)
