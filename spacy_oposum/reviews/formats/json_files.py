"""JSON Lines, a JSON array read piece by piece, and an object that wraps such an array."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO

from ...errors import OposumError
from ..limits import MAX_JSON_OBJECT_CHARS, MAX_RECORD_CHARS
from ..records import Record
from .lines import TOO_LONG, read_lines
from .objects import TOO_DEEP, numbered_records, object_records
from .wrappers import is_page, unwrap

# `strict=False` lets a raw tab or line break stand in a string, as scrapers leave them.
_DECODER = json.JSONDecoder(strict=False)
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_AFTER_RECORD = re.compile(r"\s*(?:,\s*\{|\]\s*(?:\Z|[,}]))")
_WRAPPED_LIST = re.compile(r'"(?:reviews|data|results|items|records)"\s*:\s*(?=\[)', re.I)
_CUT_SHORT = "is where the JSON array is cut short; any later records are missing"
_MAX_INDENT = 16
_GAP = re.compile(r"[\s,]*")


def is_json_lines(head: str) -> bool:
    lines = [line.strip() for line in head.split("\n", 50)[:50] if line.strip()]
    whole = [line.startswith("{") and line.endswith(("}", "},")) for line in lines]
    wrapped = lines[0].startswith("[") or lines[0].endswith(("[", "{")) or lines[-1] in ("]}", "]")
    return len(lines) > 1 and any(whole) and not wrapped


def json_lines_records(stream: IO[str]) -> Iterator[Record]:
    for number, line in read_lines(stream):
        if line is None:
            yield Record(number, {}, TOO_LONG)
        elif line := line.strip().removeprefix("\ufeff").removesuffix(","):
            try:
                value = _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                yield Record(number, {}, _fault(error))
            else:
                for item in (is_page(value) and unwrap(value)) or [value]:
                    yield from object_records(number, item)


def json_records(stream: IO[str], head: str) -> Iterator[Record]:
    """`head` is the start of the same text."""
    return _array_records(stream) if head.lstrip().startswith("[") else _wrapped_records(stream)


def _array_records(stream: IO[str], *, wrapped: bool = False) -> Iterator[Record]:
    text, at, line, inside, more = "", 0, 1, False, True
    while True:
        if more and len(text) - at < MAX_RECORD_CHARS:  # so a whole record is always in view
            fresh = stream.read(2 * MAX_RECORD_CHARS)
            keep = max(at - 100, 0)
            text, at, more = text[keep:] + fresh, at - keep, bool(fresh)
        start = _skip_gap(text, at)
        line += text.count("\n", at, start)
        if start > at and more:
            at = start
            if len(text) - at < MAX_RECORD_CHARS:
                continue
        if start == len(text):
            if inside:
                yield Record(line, {}, _CUT_SHORT)
            return
        if text[start] == ("]" if inside else "["):  # pages of results may follow one another
            if inside and wrapped:
                return
            at, inside = start + 1, not inside
            continue
        if not inside:
            raise OposumError(f"Line {line} goes on after the JSON array has ended.")
        try:
            value, at = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            at = _skip_broken(text, start)
            if at == start and not more and not text.rstrip().endswith("]") and not wrapped:
                yield Record(line, {}, _CUT_SHORT)
                return
            if at == start:
                raise OposumError(
                    f"The record at line {line} {_fault(error)}, and its end cannot be found "
                    f"within the limit of {MAX_RECORD_CHARS:,} characters. Mend the file, or "
                    "export it as JSON Lines."
                ) from None
            yield Record(line, {}, _fault(error))
        else:
            yield from object_records(line, value)
        line += text.count("\n", start, at)


def _skip_broken(text: str, start: int) -> int:
    """Where a broken record ends, by its brackets or else by indentation; `start` if unknown."""
    indent = start - text.rfind("\n", max(start - _MAX_INDENT, 0), start) - 1
    next_line = None
    if indent <= _MAX_INDENT:
        next_line = re.compile(rf"\n[ \t]{{0,{indent}}}(?=[{{\]])").search(text, start)
    depth = 0
    for token in _TOKEN.finditer(text, start, next_line.start() if next_line else len(text)):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth == 0 and _AFTER_RECORD.match(text, token.end()):
            return token.end()
    return next_line.end() if next_line else start


def _wrapped_records(stream: IO[str]) -> Iterator[Record]:
    text = stream.read(MAX_JSON_OBJECT_CHARS + 1)
    if len(text) > MAX_JSON_OBJECT_CHARS:
        raise OposumError(
            f"One JSON object may have {MAX_JSON_OBJECT_CHARS:,} characters at most. "
            "Export the reviews as JSON Lines or as a bare array, which have no such limit."
        )
    values, at = [], _skip_gap(text, 0)
    while at < len(text):
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            if len(lists := list(_WRAPPED_LIST.finditer(text))) == 1:
                start = lists[0].end()  # read it record by record, keeping the lines' numbers
                array = "\n" * text.count("\n", 0, start) + text[start:]
                return _array_records(io.StringIO(array), wrapped=True)
            line = getattr(error, "lineno", text.count("\n", 0, at) + 1)
            raise OposumError(f"Line {line} {_fault(error)}.") from None
        values += unwrap(value) or [value]
        at = _skip_gap(text, at)
    return numbered_records(values)


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _fault(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    return (
        f"is not valid JSON ({getattr(error, 'msg', 'a number is too long').removesuffix(' at')})"
    )
