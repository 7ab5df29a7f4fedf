"""Lines of a text file, none of them longer than a record may be."""

from collections.abc import Iterator
from typing import IO

from ...errors import OposumError
from ..limits import MAX_BLANK_LINES, MAX_RECORD_CHARS, MAX_UNBROKEN_CHARS
from ..records import Record

Line = tuple[int, str | None]
TOO_LONG = f"is longer than the limit of {MAX_RECORD_CHARS:,} characters"
_SHOWN_BLANK_LINES = 20  # the rest of a run are passed over quickly


def read_lines(stream: IO[str]) -> Iterator[Line]:
    """Each line with its number; None for one that is too long, which is never held whole."""
    number = blank = chars = 0
    while line := stream.readline(MAX_RECORD_CHARS):
        number, chars, too_long = number + 1, chars + len(line), False
        while len(line) == MAX_RECORD_CHARS and line[-1] != "\n" and chars <= MAX_UNBROKEN_CHARS:
            line, too_long = stream.readline(MAX_RECORD_CHARS), True
            chars += len(line)
        if blank > MAX_BLANK_LINES or chars > MAX_UNBROKEN_CHARS:
            raise OposumError(
                f"Line {number:,} is past the limit of {MAX_BLANK_LINES:,} blank lines in a row, "
                f"or of {MAX_UNBROKEN_CHARS:,} characters in them or in one line."
            )
        if too_long or line.strip(" \t\r\n,;"):
            blank = chars = 0
        elif (blank := blank + 1) > _SHOWN_BLANK_LINES:
            continue
        if line.startswith("```") and len(line.split()) == 1:  # as around data copied from a chat
            continue
        if "\r" in line:  # within a line it becomes a break at which no CSV record ends
            line = line.rstrip("\r\n").replace("\r", "\u2028") + "\n"
        yield number, None if too_long else line


def text_records(stream: IO[str]) -> Iterator[Record]:
    """Plain text: one review a line."""
    for number, line in read_lines(stream):
        if line is None or not line.isspace():
            yield Record(number, {"text": line}) if line else Record(number, {}, TOO_LONG)
