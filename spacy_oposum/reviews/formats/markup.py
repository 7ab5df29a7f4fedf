"""Tables in HTML, or in Excel's old XML, which many systems export under the name `.xls`."""

import re
from collections.abc import Iterator
from typing import IO, Any

from ...errors import OposumError
from ..limits import MAX_RECORD_CHARS
from .headers import Row
from .lines import TOO_LONG

TABLE_START = re.compile(
    r"(?is)\s*<(?:[?!]|(?:html|head|body|meta|style|table|div|h\d|workbook)\b).*?<(?:tr|cell)\b"
)
_MAX_COLUMNS = 1000  # HTML's own limit on `colspan`
_BLOCK_CHARS = 1 << 16


def markup_rows(stream: IO[str]) -> Iterator[Row]:
    """Rows are numbered, since a whole table is often on one line."""
    above: dict[int, tuple[int, str | None]] = {}  # by column: the last row it fills, and its text
    for number, row in enumerate(_row_elements(stream), 1):
        above = {column: span for column, span in above.items() if span[0] >= number}
        cells, column = {column: text for column, (_, text) in above.items()}, 0
        for cell in row.iterchildren("td", "th", "cell"):
            column = max(column, _number(cell, "ss:index") - 1)
            while column in cells:
                column += 1
            across = _number(cell, "colspan") or _number(cell, "ss:mergeacross") + 1
            taken = range(column, max(column + 1, min(column + across, _MAX_COLUMNS)))
            cells |= dict.fromkeys(taken) | {column: _text(cell)}
            if (down := _number(cell, "ss:mergedown") or _number(cell, "rowspan") - 1) > 0:
                above |= {each: (number + down, cells[each]) for each in taken}
        width = min(max(cells, default=-1) + 1, _MAX_COLUMNS)
        yield Row(number, [cells.get(column) for column in range(width)])


def _row_elements(stream: IO[str]) -> Iterator[Any]:
    from lxml import etree

    parser = etree.HTMLPullParser(events=["end"], tag=["tr", "row"], huge_tree=True)
    chars, text = 0, " "
    while text:
        if text := stream.read(_BLOCK_CHARS):
            parser.feed(text.encode(errors="replace").decode())
        else:
            parser.close()
        if (chars := chars + len(text)) > MAX_RECORD_CHARS:
            raise OposumError(f"A row, or the page before it, {TOO_LONG}.")
        for _, row in parser.read_events():
            etree.strip_elements(row, "script", "style", with_tail=False)
            yield row
            chars *= not any(text.strip() for text in row.itertext())
            row.clear()
            if row.getprevious() is not None:
                del row.getparent()[0]


def _text(cell: Any) -> str | None:
    for block in cell.iter("br", "p", "div", "li"):
        block.text = "\u2028" + (block.text or "")
    text = "".join(cell.itertext())
    text = text if cell.tag == "cell" else text.replace("\n", " ")
    return text.replace("\u2028", "\n").strip() or None


def _number(cell: Any, attribute: str) -> int:
    value = cell.get(attribute, "")
    return int(value) if value.isdecimal() and len(value) < 9 else 0
