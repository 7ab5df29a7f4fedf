"""A sheet's columns for points: "point: Claims take too long [slow]", with yes or nothing."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...codebook import Codebook, Entry, load_codebook
from ...errors import OposumError
from ...summary.records import COMPLAINT
from ..label_tables import LabelRow, name_key, plain_word
from .beside import CODEBOOK, find_beside
from .cells import POINT_HEADING, YES, read_label
from .reading import Sheet, original_name

_ANSWERS = dict.fromkeys([YES, "y", "x", "1", "true"], True)
_ANSWERS |= dict.fromkeys(["no", "n", "0", "false"], False)


class PointLabels(NamedTuple):
    points: list[Entry]
    said: np.ndarray  # (rows, points)
    notes: list[str]  # on what was left out


def point_heading(point: Entry) -> str:
    """The label is for the reader. The id finds the point again, whatever it is called by then."""
    return f"point: {point.label} [{point.id}]"


def saved_codebook(sheet: Sheet) -> Path | None:
    """The file that `sample` left with the sheet's points."""

    def fits(codebook: Codebook) -> bool:
        return all(_point_named(column, codebook) for column in sheet.point_columns)

    return find_beside(sheet.path, CODEBOOK, load_codebook, fits) if sheet.point_columns else None


def point_labels(sheet: Sheet, codebook: Codebook | None) -> PointLabels:
    """A point that others were merged into is made by a review that makes any of them."""
    if sheet.point_columns and not (codebook and codebook.points):
        raise OposumError(
            f"{sheet.path.name} has columns for points. "
            "Pass the --codebook that it was drawn with, or delete those columns."
        )
    codebook = codebook or Codebook()
    columns: dict[str, str] = {}
    for column in sheet.point_columns:
        if (id := _point_named(column, codebook)) is None:
            raise OposumError(
                f"The codebook has no point for the column {column!r} of {sheet.path.name}. "
                "Pass the --codebook that the sheet was drawn with, or delete that column."
            )
        if columns.setdefault(id, column) != column:
            raise OposumError(f"{sheet.path.name} has two columns for the point {id}. Keep one.")

    points = [point for point in codebook.shown if point.id in columns]
    places = {point.id: place for place, point in enumerate(points)}
    said, left_out = np.zeros((len(sheet.rows), len(points)), bool), []
    for id, column in columns.items():
        if (shown := codebook.shown_as(id)) is not None and shown in places:
            kind = codebook.points[id].kind
            said[:, places[shown]] |= [_answer(sheet, row, column, kind) for row in sheet.rows]
        else:
            left_out.append(id)
    note = (
        f"Not checked, being hidden or merged into a point with no column: {', '.join(left_out)}."
    )
    return PointLabels(points, said, [note] if left_out else [])


def _point_named(column: str, codebook: Codebook) -> str | None:
    """By its id, or else by its label. A code page may have lost letters of either."""
    heading = POINT_HEADING.sub("", original_name(column)).strip()
    label = name_key(heading.rpartition("[")[0] or heading)
    points = codebook.points.values()
    for found in (
        [p for p in points if heading.endswith(f"[{p.id}]")],
        [p for p in points if heading.casefold().endswith(f"[{p.id}]".casefold())],
        [p for p in points if label == name_key(p.label)],
    ):
        if len(found) == 1:
            return found[0].id
    return None


def _answer(sheet: Sheet, row: LabelRow, column: str, kind: str) -> bool:
    """The words of the aspects' columns are understood too."""
    cell = row.cells.get(column, "")
    if (answer := _ANSWERS.get(plain_word(cell))) is not None:
        return answer
    signs = read_label(cell)
    if signs is None or (any(signs) and not signs[kind == COMPLAINT]):
        raise sheet.error(row, column, f"{cell[:60]!r} is no answer here. Write {YES}, or nothing.")
    return any(signs)
