"""report.xlsx: the findings as tables, to hand on."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ..summary.candidates import POINT_QUOTES
from ..summary.records import Point
from .records import Report
from .wording import aspect_subject, repeats, rows_read

MAX_ROWS = 50_000  # of a sheet; each takes a tenth of a millisecond to write
_FIRST_YEAR = 1900  # of a spreadsheet's dates
_COUNT, _SHARE, _MONTH = "#,##0", "0.0%", "mmm yyyy"


class Column(NamedTuple):
    name: str
    number_format: str = "General"
    width: int = 12


class Sheet(NamedTuple):
    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Any]]


_POINT = [
    Column("Id"),
    Column("Point", width=48),
    Column("Kind"),
    Column("Aspect", width=16),
    Column("Reviews", _COUNT),
    Column("Share", _SHARE),
    Column("Mean stars", "0.0"),
]
_STAKE = Column("Stars at stake", "0.00")


def write_workbook(report: Report, path: Path) -> None:
    from xlsxwriter import Workbook

    # In memory, or users' text would pass through the system's temporary folder.
    with path.open("wb") as file, Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same input, the same bytes
        for sheet in _sheets(report):
            _write(book, sheet)


def _sheets(report: Report) -> Iterator[Sheet]:
    quotes = [Column(f"Quote {number + 1}", width=60) for number in range(POINT_QUOTES)]
    yield Sheet(
        "Points",
        [*_POINT, _STAKE, Column("New"), *quotes],
        (
            [*_figures(p), p.stars_at_stake, p.new or None, *(quote.text for quote in p.quotes)]
            for p in report.points
        ),
    )
    yield Sheet(
        "Points by month",
        [Column("Month", _MONTH), Column("All reviews", _COUNT)]
        + [Column(point.label, _COUNT, 20) for point in report.points],
        (
            [_first_day(month), reviews, *(counts[point.id] for point in report.points)]
            for month, reviews, counts in report.months
        ),
    )
    yield Sheet(
        "Points by product",
        [Column("Product", width=30), Column("All reviews", _COUNT), *_POINT, _STAKE],
        (
            [report.title_of(each), each.summary.reviews, *_figures(point), point.stars_at_stake]
            for each in report.products
            for point in each.summary.points
        ),
    )
    yield Sheet(
        "Points by segment",
        [
            Column("Column", width=16),
            Column("Value", width=20),
            Column("All reviews", _COUNT),
            *_POINT,
        ],
        (
            [segment.column, segment.value, segment.reviews, *_figures(point)]
            for segment in report.segments
            for point in segment.points
        ),
    )
    yield _changes(report)
    if report.checked:
        yield _checked(report)
    run = report.run
    notes = [", ".join(run.files), rows_read(run), repeats(report), *(n.text for n in report.notes)]
    yield Sheet("Notes", [Column("Note", width=120)], ([note] for note in notes if note))


def _figures(point: Point) -> list[Any]:
    aspects = ", ".join(point.aspects)
    return [point.id, point.label, point.kind, aspects, point.reviews, point.share, point.stars]


def _changes(report: Report) -> Sheet:
    names = {product.key: report.title_of(product) for product in report.products}
    points = report.codebook.points
    return Sheet(
        "Changes",
        [Column("Product", width=30), Column("Id"), Column("Subject", width=48)]
        + [Column("Kind"), Column("Change"), Column("Since", _MONTH), Column("Until", _MONTH)]
        + [Column("Share before", _SHARE), Column("Share after", _SHARE)],
        (
            [
                *("All reviews" if c.product is None else names[c.product], c.point),
                points[c.point].label if c.point else aspect_subject(c.aspect, c.kind),
                *(c.kind, c.shape, _first_day(c.since), _first_day(c.until), c.before, c.after),
            ]
            for c in report.changes
        ),
    )


def _checked(report: Report) -> Sheet:
    assert report.checked
    names = ("Precision", "Recall", "Counted", "Corrected", "Low", "High")
    return Sheet(
        "Checked",
        [Column("Id or aspect", width=16), Column("Point or sentiment", width=48)]
        + [Column(name, _SHARE) for name in names],
        [*report.checked.points, *report.checked.aspects],
    )


def _first_day(month: str) -> date | str:
    day = date.fromisoformat(f"{month}-01")
    return day if day.year >= _FIRST_YEAR else month


def _write(book: Any, sheet: Sheet) -> None:
    cells, rows = book.add_worksheet(sheet.name), iter(sheet.rows)
    cells.add_write_handler(str, _write_text)
    formats = [book.add_format({"num_format": column.number_format}) for column in sheet.columns]
    for place, column in enumerate(sheet.columns):
        cells.set_column(place, place, column.width, formats[place])
    heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
    cells.write_row(0, 0, [column.name for column in sheet.columns], heading)
    cells.freeze_panes(1, 0)
    last = 0
    for last, row in enumerate(islice(rows, MAX_ROWS), 1):
        for place, value in enumerate(row):
            if value not in (None, ""):
                cells.write(last, place, value, formats[place])
    cells.autofilter(0, 0, last, len(sheet.columns) - 1)
    if next(rows, None):
        cells.write(last + 2, 0, f"Cut at {MAX_ROWS:,} rows. summaries.json has them all.")


def _write_text(cells: Any, row: int, column: int, text: str, style: Any = None) -> int:
    """Never a formula or a link. XlsxWriter would copy text within <r> and </r> as markup."""
    return cells.write_string(row, column, f"{text} " if text.endswith("</r>") else text, style)
