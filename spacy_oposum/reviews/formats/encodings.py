"""From bytes to text."""

import io
import math
from functools import partial
from typing import IO

from ...errors import OposumError
from ..limits import MAX_RECORD_CHARS

ENCODING_ADVICE = "Save it as UTF-8, or name its encoding, such as --encoding cp1251."
UTF_8 = "utf-8-sig"
# What exports come in, in order of preference: the detector's own ranking took one UTF-8 line in 70
# for cp1252, and left to choose among all code pages it takes cp1252 for its neighbours.
_USUAL = {"utf_8": UTF_8, "utf_16": "utf-16", "cp1252": "cp1252"}
_MAX_CHAOS = 0.5  # 791 Western lines were all below it; Russian, Greek and Chinese ones were above


def find_encoding(stream: IO[bytes]) -> str:
    """Judged by the first line that is not ASCII, so that a stray byte later spoils only itself."""
    lines = iter(partial(stream.readline, MAX_RECORD_CHARS), b"")
    line = next((line for line in lines if not line.isascii()), None)
    stream.seek(0)
    if line is None:
        return UTF_8
    from charset_normalizer import from_bytes

    # The sample must end between two characters, of one byte or of two.
    line = line.rpartition(b" ")[0] if len(line) == MAX_RECORD_CHARS else line
    sample = (line + b"\n")[: (len(line) + 1) // 2 * 2]
    matches = from_bytes(sample, cp_isolation=list(_USUAL), threshold=math.inf)
    fitting = [m.encoding for m in matches if m.encoding != "cp1252" or m.chaos < _MAX_CHAOS]
    return next((codec for name, codec in _USUAL.items() if name in fitting), UTF_8)


def decode(stream: IO[bytes], encoding: str, newline: str | None = None) -> io.TextIOWrapper:
    """From its start. A bad byte is kept as a surrogate, which spoils its record and no other."""
    stream.seek(0)
    try:
        return io.TextIOWrapper(stream, encoding, "surrogateescape", newline)
    except LookupError:
        raise OposumError(f"There is no encoding called {encoding!r}.") from None
