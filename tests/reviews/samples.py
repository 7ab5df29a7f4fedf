"""Model-written cells, and tables made of them."""

import csv
import io
import zipfile
from itertools import cycle, islice

import openpyxl

SENTENCES = [
    "The kettle boils in no time.",
    "The handle came off after a week.",
    "It is louder than my old one.",
    "The cord could be a little longer.",
    "It pours without a single drip.",
]
BODIES = [f"{a} {b}" for a in SENTENCES for b in SENTENCES if a != b]
PHRASES = ["The quiet room", "Kind staff at the desk", "Parking", "The size of the pool"]


def table(columns, size=20):
    """Records from the values of each column, which repeat as often as needed."""
    rows = zip(*(islice(cycle(values), size) for values in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def as_csv(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def workbook(sheets, merged=()):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
