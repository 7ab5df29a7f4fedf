"""JSON Lines, a JSON array read piece by piece, and an object that wraps such an array."""

import json
import re
from collections.abc import Iterator
from typing import IO

from ...errors import OposumError
from ..limits import MAX_RECORD_CHARS, MAX_UNBROKEN_CHARS
from ..records import Record
from .lines import TOO_LONG, read_lines
from .objects import TOO_DEEP, object_records, unwrap

_DECODER = json.JSONDecoder(strict=False)  # scrapers leave raw tabs in strings
_NOT_A_NUMBER = re.compile(r'(":\s?)(?:NaN|-?Infinity)\b')  # as Python writes them
_CUT_SHORT = "is where the JSON array is cut short; any later records are missing"
_MAX_OPEN_BRACKETS = 5000  # ijson's memory grows with the square of the depth


def is_json_lines(head: str) -> bool:
    lines = [line.strip() for line in head.split("\n", 50)[:50] if line.strip()]
    whole = [line.startswith("{") and line.endswith(("}", "},")) for line in lines]
    wrapped = any(whole) and (lines[0].startswith("[") or lines[0].endswith(("[", "{")))
    return len(lines) > 1 and any(whole) and not wrapped and lines[-1] not in ("]}", "]")


def json_lines_records(stream: IO[str]) -> Iterator[Record]:
    for number, line in read_lines(stream):
        if line is None:
            yield Record(number, {}, TOO_LONG)
        elif line := line.strip().removeprefix("\ufeff").removesuffix(","):
            try:
                value = _DECODER.decode(line)
            except RecursionError:
                yield Record(number, {}, TOO_DEEP)
            except ValueError as error:
                cause = getattr(error, "msg", "a number is too long").removesuffix(" at")
                yield Record(number, {}, f"is not valid JSON ({cause})")
            else:
                is_page = type(value) is dict and ("feed" in value or "results" in value)
                for item in (is_page and unwrap(value)) or [value]:
                    yield from object_records(number, item)


def json_records(stream: IO[str], head: str) -> Iterator[Record]:
    """`head` is the start of the same text. Records are numbered, since ijson gives no lines."""
    import ijson

    is_array = head.lstrip().startswith("[")
    source = _Source(stream, MAX_RECORD_CHARS if is_array else MAX_UNBROKEN_CHARS)
    number = 0
    try:
        for value in ijson.items(source, "item" if is_array else "", multiple_values=True):
            source.chars = source.depth = 0
            for item in [value] if is_array else unwrap(value) or [value]:
                yield from object_records(number := number + 1, item)
    except OposumError:
        raise
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        if is_array and number and "premature EOF" in str(error):
            yield Record(number + 1, {}, _CUT_SHORT)
            return
        cause = re.split(r"\n|\\n", str(error))[0].removeprefix("b'").rstrip(".")
        place = f"Record {number + 1}" if is_array else "This"
        raise OposumError(f"{place} is not valid JSON ({cause}).") from None


class _Source:
    """Feeds ijson UTF-8, and stops before one value grows past the limits."""

    def __init__(self, stream: IO[str], limit: int) -> None:
        self.stream, self.limit = stream, limit
        self.chars = self.depth = 0

    def read(self, size: int) -> bytes:
        text = self.stream.read(min(size, 8192))
        for _ in range(9):  # so that no NaN is cut in two
            text += self.stream.read(text.endswith(('"', '":', '": ', "N", "Na")))
        self.chars += len(text)
        self.depth += sum(map(text.count, "[{")) - sum(map(text.count, "]}"))
        if self.depth > _MAX_OPEN_BRACKETS:
            raise OposumError(f"A record {TOO_DEEP}.")
        if self.chars > self.limit:
            raise OposumError(f"A value is over {self.limit:,} characters. Use JSON Lines.")
        return _NOT_A_NUMBER.sub(r"\1null", text).encode(errors="surrogateescape")
