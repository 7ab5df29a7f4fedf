"""A look at a workbook's XML, for what calamine does not tell and what it would not survive.

calamine holds a sheet as a full rectangle, and aborts the process if that does not fit in memory.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from zipfile import ZipFile

from ...errors import OposumError
from ..limits import MAX_RECORD_CHARS, MAX_SHEET_CELLS, MAX_WORKBOOK_TEXT_BYTES
from .lines import TOO_LONG

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml|content\.xml", re.I)
_CELL = re.compile(rb"""[<:]c [^>]*?\br=["']([A-Z]{1,3})(\d+)[^>]*(?<!/)>""")
_WHOLE_CELL = rb"""(?s)<(?:\w+:)?c [^>]*?\br=["'](?:%s)\d[^>]*(?<!/)>.*?</(?:\w+:)?c>"""
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*><(?:\w+:)?v>(\d+)""")
# In ods, a run of empty cells or rows before a filled one, or a filled one that is repeated.
_REPEATED = re.compile(
    rb'number-(rows|columns)-repeated="(\d+)"(?=[^>]*(?:value-type|>(?:<table:table-cell[^>]*/>'
    rb"</table:table-row><table:table-row[^>]*>)?(?:<table:table-cell[^>]*/>)?"
    rb"<table:table-cell[^>]*value-type))"
)
_NOTES = {
    re.compile(rb"""row [^>]*(?:hidden=["'][1t]|visibility="(?:filter|collapse))"""): (
        "Rows that are hidden, as by a filter, were read like the others: {:,}."
    ),
    re.compile(rb"(?:</f>|<f [^>]*/>)\s*(?:<v ?/>|<v></v>)?\s*</c>"): (
        "Formulas without a stored value were read as empty: {:,}. "
        "To store their values, open the workbook and save it."
    ),
}
_EMPTY_TEXT = re.compile(rb't="str"[^>]*><f(?:[^<]*</f>|[^>]*/>)(?:<v ?/>|<v></v>)')  # a result
_STRAY_GAP = 100  # columns between a table and a cell that is no part of it
_BLOCK_BYTES = 1 << 20


def inspect_workbook(path: Path, notes: list[str]) -> str:
    """Gives "xlsx" or "ods". Adds to `notes`, and removes stray cells from the file."""
    with ZipFile(path) as book:
        names = book.namelist()
        shared = next((name for name in names if name.lower() == "xl/sharedstrings.xml"), None)
        blocks = _blocks(book, shared, b"si>") if shared else ()
        sizes = [len(text) for block in blocks for text in re.split(rb"</(?:\w+:)?si>", block)[:-1]]
        counts: Counter[str] = Counter()
        strays = {n: _inspect_sheet(book, n, sizes, counts) for n in names if _SHEET.fullmatch(n)}
        if not strays:
            raise OposumError("This is no xlsx, xls or ods workbook. Save it as one, or as CSV.")
        notes += [note.format(count) for note, count in counts.items() if count]
        if far := sorted(column.decode() for columns in strays.values() for column in columns):
            notes.append(f"Cells far to the right of the table, in column {far[0]}, were left out.")
            _copy_without(strays, book, path.with_suffix(".new"))
    if far:
        path.with_suffix(".new").replace(path)
    return "ods" if "content.xml" in names else "xlsx"


def _inspect_sheet(book: ZipFile, name: str, sizes: list[int], counts: Counter[str]) -> list[bytes]:
    """The letters of its stray columns."""
    letters: set[bytes] = set()
    rows = last_row = widest_run = text_bytes = 0
    for block in _blocks(book, name, b"row>"):
        if cells := _CELL.findall(block):
            letters.update(column for column, _ in cells)
            last_row = max(last_row, *(int(row) for _, row in cells))
        text_bytes += sum(sizes[i] for i in map(int, _SHARED_TEXT.findall(block)) if i < len(sizes))
        rows += block.count(b"</table:table-row>")
        for what, count in _REPEATED.findall(block) if name == "content.xml" else ():
            rows += int(count) * (what == b"rows")
            widest_run = max(widest_run, int(count) * (what == b"columns"))
        for pattern, note in _NOTES.items():
            counts[note] += len(pattern.findall(block))
        counts[note] -= len(_EMPTY_TEXT.findall(block))
    numbers = {column: _column_number(column) for column in letters}
    used = [0, *sorted(numbers.values())]
    width = next((a for a, b in pairwise(used[1:]) if b - a > _STRAY_GAP), used[-1])
    if max(last_row * width, rows * (widest_run + 10)) > MAX_SHEET_CELLS:
        raise OposumError(
            f"A sheet may span {MAX_SHEET_CELLS:,} cells at most, the empty ones included. "
            "Delete any stray cell far from the table, or save it as CSV."
        )
    if text_bytes > MAX_WORKBOOK_TEXT_BYTES:
        raise OposumError(
            f"A sheet may hold {MAX_WORKBOOK_TEXT_BYTES:,} bytes of text at most. Save it as CSV."
        )
    return [column for column, number in numbers.items() if number > width]


def _copy_without(strays: dict[str, list[bytes]], book: ZipFile, path: Path) -> None:
    with ZipFile(path, "w") as copy:
        for name in dict.fromkeys(book.namelist()):
            with copy.open(name, "w", force_zip64=True) as member:
                if not strays.get(name):
                    member.write(book.read(name))
                for block in _blocks(book, name, b"row>") if strays.get(name) else ():
                    member.write(re.sub(_WHOLE_CELL % b"|".join(strays[name]), b"", block))


def _blocks(book: ZipFile, name: str, end: bytes) -> Iterator[bytes]:
    """The member in pieces that each close with the tag `end`."""
    rest = b""
    with book.open(name) as member:
        while block := member.read(_BLOCK_BYTES):
            whole, found, rest = (rest + block).rpartition(end)
            if len(rest) > 4 * MAX_RECORD_CHARS:
                raise OposumError(f"A row {TOO_LONG}.")
            yield whole + found
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
