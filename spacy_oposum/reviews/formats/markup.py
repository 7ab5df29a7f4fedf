"""Tables in HTML, or in Excel's old XML, which many systems export under the name `.xls`."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import IO

from ..limits import MAX_RECORD_CHARS
from .grids import Merge, Row, sheet_rows
from .lines import TOO_LONG

_START = re.compile(r"\s*<(?:[?!]|(?:html|head|body|meta|style|table|div|h\d|workbook)\b)", re.I)
_ROW = re.compile(r"<(?:tr|row\b[^<>]*>\s*<cell)\b", re.I)
_BREAKS = ("br", "p", "div", "li")
_MAX_COLUMNS = 1000  # HTML's own limit on `colspan`


def is_markup_table(head: str) -> bool:
    return bool(_START.match(head) and _ROW.search(head))


def markup_rows(stream: IO[str]) -> Iterator[Row]:
    parser = _TableParser()

    def rows() -> Iterator[Row]:
        while text := stream.read(MAX_RECORD_CHARS // 10):
            parser.feed(text)
            yield from parser.take()
        parser.close()
        parser.end_row()
        yield from parser.take()

    return sheet_rows(rows(), parser.merges)


class _TableParser(HTMLParser):
    """Rows are numbered, since a whole table is often on one line."""

    def __init__(self) -> None:
        super().__init__()
        self.merges: dict[int, list[Merge]] = {}
        self.rows: list[Row] = []
        self.number = 1
        self.cells: list[list[str]] = []
        self.covered: dict[int, int] = {}  # the last row that a cell from above takes, by column
        self.width = 0
        self.in_cell = self.hidden = self.keeps_lines = False

    def take(self) -> list[Row]:
        rows, self.rows = self.rows, []
        return rows

    def end_row(self) -> None:
        cells = ["".join(pieces).strip() or None for pieces in self.cells]
        too_long = sum(len(cell or "") for cell in cells) > MAX_RECORD_CHARS
        self.rows.append(Row(self.number, [], TOO_LONG) if too_long else Row(self.number, cells))
        self.number, self.cells, self.width, self.in_cell = self.number + 1, [], 0, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.hidden = tag in ("script", "style")
        if tag in ("tr", "row") and self.cells:  # end tags are optional
            self.end_row()
        elif tag in ("td", "th", "cell"):
            numbers = {k: int(v) for k, v in attrs if v and v.isdecimal() and len(v) < 9}
            self._start_cell(numbers)
            self.keeps_lines = tag == "cell"
        elif tag in _BREAKS and self.in_cell:
            self.cells[-1].append("\n")

    def _start_cell(self, numbers: dict[str, int]) -> None:
        column = max(self.width, min(numbers.get("ss:index", 1), _MAX_COLUMNS) - 1)
        while self.covered.get(column, 0) >= self.number:
            column += 1
        self.cells += [[] for _ in range(column + 1 - len(self.cells))]
        across = numbers.get("colspan") or numbers.get("ss:mergeacross", 0) + 1
        self.width, self.in_cell = max(column + 1, min(column + across, _MAX_COLUMNS)), True
        if down := numbers.get("ss:mergedown") or max(numbers.get("rowspan", 1) - 1, 0):
            self.covered |= dict.fromkeys(range(column, self.width), self.number + down)
            self.merges.setdefault(self.number, []).append(Merge(column, self.number + down))

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        if tag in ("tr", "row"):
            self.end_row()
        elif tag in ("td", "th", "cell", "table"):
            self.in_cell = False

    def handle_data(self, data: str) -> None:
        if self.in_cell and not self.hidden:
            self.cells[-1].append(data if self.keeps_lines else data.replace("\n", " "))
