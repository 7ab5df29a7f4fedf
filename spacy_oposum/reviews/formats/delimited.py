"""CSV and TSV, where one stray quote must not swallow the records after it."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO

from ...errors import OposumError
from ..limits import MAX_RECORD_CHARS, MAX_RECORD_LINES
from ..records import Origin, Record
from ..values.profiles import Profile
from .grids import grid_records
from .headers import HEAD_ROWS, Row, find_header
from .lines import TOO_LONG, Line, read_lines

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # a lone column needs no quotes around its commas
_DECLARED = re.compile(r'"?sep=(.)"?\r*\n', re.I)  # Excel's own first line
_RECORD_IN_ONE_CELL = re.compile(r'^"[^"\n]*[,;]""(?:[^"\n]|"")*+"[,;\r]*$', re.M)


def delimited_records(stream: IO[str], head: str, origin: Origin) -> Iterator[Record]:
    """`head` is the start of the same text."""
    separator, width = _find_separator(head)
    if 3 * len(_RECORD_IN_ONE_CELL.findall(head)) >= max(head.count("\n") - 1, 1):
        raise OposumError(
            "Each record stands in one column, as when a spreadsheet has opened a CSV file with "
            "the wrong separator and saved it. Use the original, or split it with Text to Columns."
        )
    rows = islice(_read_rows(stream, separator, width), bool(_DECLARED.match(head)), None)
    return grid_records(rows, origin, separator)


def is_table(head: str) -> bool:
    """Whether a text of no declared format is a table, as against one review a line."""
    separator, width = _find_separator(head)
    rows = _head_rows(head, separator)
    plain = width == 1 or (separator != "\t" and _all_words(rows, width))
    return bool(find_header(rows).headings) or not plain


def _all_words(rows: list[Row], width: int) -> bool:
    columns = zip(*(row.cells for row in rows if len(row.cells) == width), strict=True)
    return all(Profile("", [cell.strip() for cell in cells]).has_words for cells in columns)


def _find_separator(head: str) -> tuple[str, int]:
    """The separator that gives a known header, or else rows of one width; and that width."""
    declared = _DECLARED.match(head)
    best, best_score = (_NO_SEPARATOR, 1), (0, 0.0, 0)
    for separator in filter(head.__contains__, declared[1] if declared else _SEPARATORS):
        rows = _head_rows(head, separator)
        header = find_header(rows)
        width = len(header.names)
        body = rows[max(header.start - 1, 0) :]
        widths = Counter(len(row.cells) for row in body if row.cells or row.fault)
        even = max(widths[width], widths[width + 1]) / (widths.total() or 1)
        # Commas in prose are followed by a space, and so are no sign of a table.
        spaced = head.count(f"{separator} ") > 0.8 * head.count(separator)
        fits = header.headings or (even >= 0.7 and not (spaced and _all_words(rows, width)))
        score = header.headings + sum(name.endswith("?") for name in header.names), even, width
        if width > 1 and fits and score > best_score:
            best, best_score = (separator, width), score
    return best


def _head_rows(head: str, separator: str) -> list[Row]:
    return list(islice(_read_rows(io.StringIO(head), separator, None), HEAD_ROWS))


def _read_rows(stream: IO[str], separator: str, width: int | None) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    fresh, padding = read_lines(stream), re.compile(rf'"(?<!"") +(?=[{separator}]|$)')
    parse = partial(csv.reader, delimiter=separator, strict=True, skipinitialspace=True)
    returned: deque[Line] = deque()  # the lines that a record which went wrong had taken

    def next_line() -> Line | None:
        return returned.popleft() if returned else next(fresh, None)

    def record_lines(taken: list[Line]) -> Iterator[str]:
        chars = 0
        while (text := taken[-1][1]) and (chars := chars + len(text)) <= MAX_RECORD_CHARS:
            yield padding.sub('"', text) if '" ' in text else text
            if len(taken) == MAX_RECORD_LINES or not (line := next_line()):
                return
            taken.append(line)

    while line := next_line():
        (number, text), taken = line, [line]
        if text is None:
            yield Row(number, [], TOO_LONG)
            continue
        if '"' not in text:
            yield Row(number, text.rstrip("\n").split(separator) if text != "\n" else [])
            continue
        try:
            quoted = next(parse(record_lines(taken)))
        except csv.Error:
            quoted = None
        # Many a TSV has no quoting, and then one stray quote would join whole records.
        tabs = separator == "\t" and [(each or "").count("\t") + 1 for _, each in taken[:2]]
        if quoted and tabs != [width, width]:
            yield Row(number, quoted)
            continue
        # Its quotes are part of the text, if it has the right cells when read so.
        returned.extendleft(reversed(taken[1:]))
        cells = text.rstrip("\n").split(separator)
        closed = separator == "\t" or all(cell.count('"') % 2 == 0 for cell in cells)
        if width == 1 or (closed and width in (None, len(cells))):
            yield Row(number, cells)
        else:
            yield Row(number, [], "has a quotation mark that is not closed, or not doubled")
