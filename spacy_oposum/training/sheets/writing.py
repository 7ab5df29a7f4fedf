"""Writes a sheet as xlsx, with drop-downs, or as CSV."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...codebook import Entry
from ...errors import OposumError
from ...report.opinions_csv import as_text
from ...reviews.records import Review
from .cells import LABELS, OWN_COLUMNS, YES, shown_text
from .points import point_heading

_CELL_CHARS = 32_767  # Excel's limit
_ASPECT_WIDTH, _POINT_WIDTH = 12, 22  # in characters


class Column(NamedTuple):
    heading: str
    cells: Sequence[str | int | None]
    width: int
    choices: Sequence[str] = ()


def require_new_sheet(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise OposumError(f"A sheet is an .xlsx or a .csv file, and {path} is neither.")
    if path.exists():
        raise OposumError(f"{path} exists, and may hold your corrections. Name another --output.")


def review_columns(reviews: Sequence[Review]) -> list[Column]:
    cells = zip(*((r.file, r.row, shown_text(r)) for r in reviews), strict=True)
    return list(map(Column, OWN_COLUMNS, cells, (14, 7, 80)))


def aspect_columns(aspects: Sequence[str], signs: np.ndarray) -> list[Column]:
    """signs: (reviews, aspects, signs)"""
    choices = list(filter(None, LABELS.values()))
    return [
        Column(aspect, [LABELS[pair[0], pair[1]] for pair in pairs], _ASPECT_WIDTH, choices)
        for aspect, pairs in zip(aspects, signs.swapaxes(0, 1).tolist(), strict=True)
    ]


def point_columns(points: Sequence[Entry], made: Sequence[set[str]]) -> list[Column]:
    """made: The ids of each review's points."""
    return [
        Column(point_heading(p), [YES if p.id in ids else "" for ids in made], _POINT_WIDTH, [YES])
        for p in points
    ]


def write_sheet(path: Path, columns: Sequence[Column]) -> None:
    (_write_xlsx if path.suffix.lower() == ".xlsx" else _write_csv)(path, columns)


def _write_csv(path: Path, columns: Sequence[Column]) -> None:
    rows = zip(*([column.heading, *column.cells] for column in columns), strict=True)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Quoted, so that a spreadsheet that splits at semicolons starts no cell within a text.
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )


def _write_xlsx(path: Path, columns: Sequence[Column]) -> None:
    from xlsxwriter import Workbook

    with Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("reviews")
        wrapped = {"text_wrap": True, "valign": "top"}
        plain, bold = book.add_format(wrapped), book.add_format({**wrapped, "bold": True})
        sheet.freeze_panes(1, len(OWN_COLUMNS))
        for place, (heading, cells, width, choices) in enumerate(columns):
            sheet.set_column(place, place, width, plain)
            sheet.write_string(0, place, heading, bold)
            for row, cell in enumerate(cells, 1):
                if isinstance(cell, int):
                    sheet.write_number(row, place, cell)
                elif cell:  # as a string, even if it starts as a formula does
                    sheet.write_string(row, place, cell[:_CELL_CHARS])
            if choices:
                drop_down = {"validate": "list", "source": list(choices)}
                sheet.data_validation(1, place, len(cells), place, drop_down)
    path.write_bytes(content.getvalue())
