"""Lines of a text file, none of them longer than a record may be."""

import re
from collections.abc import Iterator
from typing import IO

from ..limits import MAX_RECORD_CHARS
from ..records import Record

TOO_LONG = f"is longer than the limit of {MAX_RECORD_CHARS:,} characters"
_FENCE = re.compile(r"```\w*\s*")  # around data that was copied from a chat or a page


def read_lines(stream: IO[str]) -> Iterator[tuple[int, str | None]]:
    """Each line with its number; None for one that is too long, which is never held whole."""
    number = 0
    while line := stream.readline(MAX_RECORD_CHARS):
        number += 1
        too_long = False
        while len(line) == MAX_RECORD_CHARS and not line.endswith("\n"):
            line, too_long = stream.readline(MAX_RECORD_CHARS), True
        if line.startswith("```") and _FENCE.fullmatch(line):
            continue
        if "\r" in line:  # within a line it becomes a break at which no CSV record ends
            line = line.rstrip("\r\n").replace("\r", "\u2028") + "\n"
        yield number, None if too_long else line


def text_records(stream: IO[str]) -> Iterator[Record]:
    """Plain text: one review a line."""
    for number, line in read_lines(stream):
        if line is None:
            yield Record(number, {}, TOO_LONG)
        elif not line.isspace():
            yield Record(number, {"text": line})
