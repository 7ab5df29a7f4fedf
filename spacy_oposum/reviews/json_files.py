"""JSON Lines, a JSON array read piece by piece, and an object that wraps such an array."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from ..errors import OposumError
from .limits import MAX_JSON_DEPTH, MAX_JSON_OBJECT_CHARS, MAX_RECORD_CHARS
from .lines import TOO_LONG, read_lines
from .names import REVIEW, TEXT, name_words
from .objects import TOO_DEEP, numbered_records, object_records
from .records import Record

# `strict=False` lets a raw tab or line break stand in a string, as scrapers leave them.
_DECODER = json.JSONDecoder(strict=False)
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
                yield from object_records(number, value)


def json_records(stream: IO[str], head: str) -> Iterator[Record]:
    """`head` is the start of the same text."""
    return _array_records(stream) if head.lstrip().startswith("[") else _wrapped_records(stream)


def _array_records(stream: IO[str]) -> Iterator[Record]:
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
                raise OposumError(f"The JSON array is cut short at line {line}.")
            return
        if text[start] == ("]" if inside else "["):  # pages of results may follow one another
            at, inside = start + 1, not inside
            continue
        if not inside:
            raise OposumError(f"Line {line} goes on after the JSON array has ended.")
        try:
            value, at = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            at = _find_next_record(text, start, f"The record at line {line} {_fault(error)}")
            yield Record(line, {}, _fault(error))
        else:
            yield from object_records(line, value)
        line += text.count("\n", start, at)


def _find_next_record(text: str, start: int, fault: str) -> int:
    """Past a broken record: the next line, no further indented, that opens one or ends them all."""
    indent = start - text.rfind("\n", 0, start) - 1
    if indent <= 16:
        opening = re.compile(rf"\n[ \t]{{0,{indent}}}(?=[{{\]])")
        if found := opening.search(text, start):
            return found.end()
    raise OposumError(
        f"{fault}, and the next one cannot be found. Mend the file, or export it as JSON Lines."
    )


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
            line = getattr(error, "lineno", text.count("\n", 0, at) + 1)
            raise OposumError(f"Line {line} {_fault(error)}.") from None
        values += _unwrap(value, 0) or [value]
        at = _skip_gap(text, at)
    return numbered_records(values)


def _unwrap(value: Any, depth: int) -> list[Any]:
    """The records within an object such as `{"page": 1, "results": [...]}`, if it is one."""
    if not isinstance(value, dict) or not value or depth > MAX_JSON_DEPTH:
        return []
    lists = {k: v for k, v in value.items() if isinstance(v, list) and v}
    if any(key.lower() == "reviews" for key in lists):
        return [value]  # a product with its reviews
    has_text = any(name_words(k) & TEXT and isinstance(v, str) for k, v in value.items())
    if has_text and not any(name_words(k) & (REVIEW | {"data", "results", "item"}) for k in lists):
        return []  # a review
    tables = {k: v for k, v in lists.items() if any(isinstance(item, dict) for item in v)}
    if (
        len(tables) > 1
        and len({frozenset(v[0]) for v in tables.values() if type(v[0]) is dict}) < 2
    ):
        return [{"product": key, "reviews": reviews} for key, reviews in tables.items()]
    if tables:
        return max(tables.values(), key=lambda items: len(json.dumps(items[:100])))
    if any(name_words(key) & TEXT for key in value):  # columns, as pandas writes them
        if len(lists) == len(value) and len(set(map(len, lists.values()))) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*lists.values(), strict=True)]
        if all(isinstance(v, dict) and v and all(map(str.isdigit, v)) for v in value.values()):
            rows = dict.fromkeys(row for column in value.values() for row in column)
            return [{name: column.get(row) for name, column in value.items()} for row in rows]
    if inner := [record for cell in value.values() for record in _unwrap(cell, depth + 1)]:
        return inner
    by_id = len(value) > 1 and all(isinstance(cell, dict) for cell in value.values())
    return (
        list(value.values())
        if by_id and not any(name_words(k) <= TEXT for k in value if k.isalpha())
        else []
    )


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _fault(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    return (
        f"is not valid JSON ({getattr(error, 'msg', 'a number is too long').removesuffix(' at')})"
    )
