"""A look at a workbook's XML, for what calamine does not tell and what it would not survive.

calamine holds a sheet as a full rectangle, and aborts the process if that does not fit in memory.
"""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from ...errors import OposumError
from ..limits import MAX_RECORD_CHARS, MAX_SHEET_CELLS, MAX_SHEET_TEXT_BYTES
from .lines import TOO_LONG

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml|content\.xml", re.I)
_CELL = re.compile(rb"""[<:]c [^>]*?\br=["']([A-Z]{1,3})(\d+)[^>]*(?<!/)>""")
_WHOLE_CELL = rb"""(?s)<(?:\w+:)?c [^>]*?\br=["'](?:%s)\d[^>]*(?<!/)>.*?</(?:\w+:)?c>"""
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*><(?:\w+:)?v>(\d+)""")
# In ods: repeated rows and cells that are filled, or stand before a filled one.
_REPEATED_ROWS = re.compile(rb'rows-repeated="(\d+)"(?=(?:[^<]*<){1,5}[^<]*value-type)')
_REPEATED_CELLS = re.compile(
    rb'columns-repeated="(\d+)"(?=[^<]*(?:<table:table-cell[^<]*)?value-t)'
)
_HIDDEN_ROW = re.compile(rb"""row [^>]*(?:hidden=["'][1t]|visibility="(?:filter|collapse))""")
_NO_VALUE = re.compile(rb'(?<!t="str")><f(?:[^<]*</f>|[^>]*/>)(?:<v ?/>|<v></v>)?</c>')
_NOTES = {
    _HIDDEN_ROW: "Rows that are hidden, as by a filter, were read like the others: {:,}.",
    _NO_VALUE: "Formulas with no stored value were read as empty: {:,}. Open the file and save it.",
}
_STRAY_GAP = 100  # columns between a table and a cell that is no part of it


def inspect_workbook(stream: IO[bytes], notes: list[str]) -> tuple[IO[bytes], bool]:
    """The workbook without its stray cells, and whether it is ods. Adds to `notes`."""
    if not is_zipfile(stream):  # an xls sheet is never too large
        return stream, False
    book, counts = ZipFile(stream), Counter[str]()
    names = dict.fromkeys(book.namelist())
    texts = (b for n in names if "sharedstrings" in n.lower() for b in _blocks(book, n, b"si"))
    shared = [len(text) for block in texts for text in re.split(rb"</[\w:]*si>", block)[:-1]]
    strays = {n: _inspect_sheet(book, n, shared, counts) for n in names if _SHEET.fullmatch(n)}
    notes += [note.format(count) for note, count in counts.items() if count]
    if far := b", ".join(sorted({column for found in strays.values() for column in found})[:5]):
        notes.append(f"Cells far to the right of the table were left out: column {far.decode()}.")
        with ZipFile(stream := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as copy:
            for name in names:
                cells = re.compile(_WHOLE_CELL % b"|".join(strays.get(name) or [b"none"]))
                blocks = _blocks(book, name, b"row") if name in strays else [book.read(name)]
                copy.writestr(name, b"".join(cells.sub(b"", block) for block in blocks))
    return stream, "content.xml" in names


def _inspect_sheet(book: ZipFile, name: str, sizes: list[int], counts: Counter[str]) -> list[bytes]:
    """The letters of its stray columns. `sizes` are those of the shared texts."""
    letters: set[bytes] = set()
    rows = width = text_bytes = 0
    for block in _blocks(book, name, b"row"):
        cells = _CELL.findall(block)
        letters.update(column for column, _ in cells)
        rows = max([rows, *(int(row) for _, row in cells)]) + block.count(b"</table:table-row>")
        text_bytes += sum(sizes[i] for i in map(int, _SHARED_TEXT.findall(block)) if i < len(sizes))
        rows += sum(map(int, _REPEATED_ROWS.findall(block)))
        width = max([width, *map(int, _REPEATED_CELLS.findall(block))])
        counts.update({note: len(found.findall(block)) for found, note in _NOTES.items()})
    numbers = {each: reduce(lambda n, letter: 26 * n + letter - 64, each, 0) for each in letters}
    used = sorted(numbers.values()) or [width + 10]
    width = next((a for a, b in pairwise(used) if b - a > _STRAY_GAP), used[-1])
    if rows * width > MAX_SHEET_CELLS or text_bytes > MAX_SHEET_TEXT_BYTES:
        raise OposumError(
            f"A sheet may span {MAX_SHEET_CELLS:,} cells and {MAX_SHEET_TEXT_BYTES:,} bytes of "
            "text at most. Delete any stray cell far from the table, or save it as CSV."
        )
    return [column for column, number in numbers.items() if number > width]


def _blocks(book: ZipFile, name: str, element: bytes) -> Iterator[bytes]:
    """The member in pieces that each end with such an element."""
    rest, member = b"", book.open(name)
    while block := member.read(1 << 20):
        rest += block
        end = max((tag.end() for tag in re.finditer(rb"</[\w:-]*%s>" % element, rest)), default=0)
        whole, rest = rest[:end], rest[end:]
        if len(rest) > 4 * MAX_RECORD_CHARS:
            raise OposumError(f"A row {TOO_LONG}.")
        yield whole
    yield rest
