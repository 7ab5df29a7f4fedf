"""CSV and TSV, where one stray quote must not swallow the records after it."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import IO

from ...errors import OposumError
from ..limits import MAX_RECORD_CHARS, MAX_RECORD_LINES
from ..records import Origin, Record
from ..values.profiles import Profile
from .grids import grid_records
from .headers import HEAD_ROWS, Row, find_header
from .lines import TOO_LONG, read_lines

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # a lone column needs no quotes around its commas
_ONE_CELL = re.compile(r'"(?:[^"]|"")*+"')
_DECLARED = re.compile(r'"?sep=(.)"?\r*\n', re.I)  # Excel's own first line


def delimited_records(stream: IO[str], head: str, origin: Origin) -> Iterator[Record]:
    """`head` is the start of the same text."""
    separator, width = _find_separator(head)
    if _is_in_one_column(head):
        raise OposumError(
            "Each record stands in one column, as when a spreadsheet has opened a CSV file with "
            "the wrong separator and saved it. Use the original, or split it with Text to Columns."
        )
    rows = islice(_read_rows(stream, separator, width), 1 if _DECLARED.match(head) else 0, None)
    return grid_records(rows, origin, separator)


def _is_in_one_column(head: str) -> bool:
    header, *lines = [line.rstrip("\r;,\t") for line in head.split("\n", 20)[:20]]
    separator = max(_SEPARATORS, key=header.count)
    wrapped = [line for line in lines if _ONE_CELL.fullmatch(line) and f'{separator}""' in line]
    names = [Row(1, header.strip('"').split(separator))]
    return 3 * len(wrapped) >= len(lines) > 0 and find_header(names).headings > 1


def is_table(head: str) -> bool:
    """Whether a text of no declared format is a table, as against one review a line."""
    separator, width = _find_separator(head)
    rows = _head_rows(head, separator)
    if find_header(rows).headings:
        return True
    return width > 1 and (separator == "\t" or not _all_words(rows, width))


def _all_words(rows: list[Row], width: int) -> bool:
    columns = zip(*(row.cells for row in rows if len(row.cells) == width), strict=True)
    return all(Profile("", list(cells)).has_words for cells in columns)


def _find_separator(head: str) -> tuple[str, int]:
    """The separator that gives a known header, or else rows of one width; and that width."""
    declared = _DECLARED.match(head)
    best, best_score = (_NO_SEPARATOR, 1), (0, 0.0, 0)
    for separator in declared[1] if declared else _SEPARATORS:
        rows = _head_rows(head, separator)
        header = find_header(rows)
        width = len(header.names)
        body = [row.cells for row in rows[max(header.start - 1, 0) :] if row.cells or row.fault]
        widths = Counter(map(len, body))
        even = max(widths[width], widths[width + 1]) / len(body) if body else 0
        # Commas in prose are followed by a space, and so are no sign of a table.
        prose = head.count(f"{separator} ") > 0.8 * head.count(separator)
        prose = prose and _all_words(rows, width)
        score = (header.headings, even, width)
        if width > 1 and (header.headings or (even >= 0.7 and not prose)) and score > best_score:
            best, best_score = (separator, width), score
    return best


def _head_rows(head: str, separator: str) -> list[Row]:
    return list(islice(_read_rows(io.StringIO(head), separator, None), HEAD_ROWS))


class _Lines:
    """Feeds `csv.reader`, and can take back the lines of a record that went wrong."""

    def __init__(self, stream: IO[str]) -> None:
        self.fresh = read_lines(stream)
        self.returned: deque[tuple[int, str | None]] = deque()
        self.taken: list[tuple[int, str | None]] = []
        self.size = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        number, line = self.returned.popleft() if self.returned else next(self.fresh)
        self.taken.append((number, line))
        self.size += len(line or "")
        if line is None or self.size > MAX_RECORD_CHARS or len(self.taken) > MAX_RECORD_LINES:
            raise csv.Error
        return line


def _read_rows(stream: IO[str], separator: str, width: int | None) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    lines = _Lines(stream)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    while True:
        lines.taken, lines.size = [], 0
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        number, first = lines.taken[0]
        if first and f"{separator} " in first and '"' not in first and cells is not None:
            yield Row(number, first.rstrip("\n").split(separator))  # with its spaces
        elif cells is not None and (
            len(lines.taken) == 1 or not _swallowed(lines, separator, width)
        ):
            yield Row(number, cells)
        elif first is None:
            yield Row(number, [], TOO_LONG)
        elif padded := cells is None and _read_padded(lines, separator):
            yield Row(number, padded)
        else:
            lines.returned.extendleft(reversed(lines.taken[1:]))
            yield _read_unquoted(number, first, separator, width)


def _swallowed(lines: _Lines, separator: str, width: int | None) -> bool:
    """Whether a record of several lines is really several records, joined by a stray quote."""
    if width is None or width == 1:
        return False
    if separator != "\t":  # in prose, a space follows the comma
        texts = [line for _, line in lines.taken if line and line.strip()]
        whole = all(t.count(separator) - t.count(f"{separator} ") == width - 1 for t in texts)
        return whole and sum(text.count('"') for text in texts) == 2
    return all((line or "").count("\t") == width - 1 for _, line in lines.taken[:2])


def _read_padded(lines: _Lines, separator: str) -> list[str] | None:
    """A record whose only fault is spaces after a closing quote."""
    text = "".join(line or "" for _, line in lines.taken)
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text)
    try:
        rows = csv.reader([text], delimiter=separator, strict=True, skipinitialspace=True)
        return next(rows) if lines.taken[-1][1] is not None else None
    except csv.Error:
        return None


def _read_unquoted(number: int, line: str, separator: str, width: int | None) -> Row:
    """A line whose quotes are part of the text, if it has the right cells when read so."""
    cells = line.rstrip("\n").split(separator)
    closed = separator == "\t" or all(cell.count('"') % 2 == 0 for cell in cells)
    if width == 1 or (closed and width in (None, len(cells))):
        return Row(number, cells)
    return Row(number, [], "has a quotation mark that is not closed, or not doubled")
