"""From bytes to text."""

import io
import re
from functools import partial
from itertools import islice
from typing import IO, Any

from ...errors import OposumError
from ..values.cells import BAD_BYTE

ENCODING_ADVICE = "Save it as UTF-8, or name its encoding, such as --encoding cp1251."
UTF_8 = "utf-8-sig"
# What spreadsheets save, the commonest first.
_OTHERS = "utf_16 utf_32 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp932 gb18030 big5 cp949"
_SAMPLE_BYTES, _SEARCHED_BLOCKS = 1 << 16, 2000
_MISPLACED = re.compile(r"[£¥¹³¯¼¾][^\W\d]|[^\W\d][¹³¯¼¾¿Ÿ]|Ł\d")  # "£ódŸ" and "Ł5"


def find_encoding(stream: IO[bytes]) -> str:
    """UTF-8, unless the first line that is not ASCII says otherwise."""
    stream.seek(0)
    blocks = islice(iter(partial(stream.read, _SAMPLE_BYTES), b""), _SEARCHED_BLOCKS)
    sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    if 20 * sample.count(0) <= len(sample):  # not UTF-16, whose lines cannot be split as bytes
        lines = (sample + stream.readline(_SAMPLE_BYTES)).splitlines()
        lines = [line for line in lines if not line.isascii()]
        if not lines or not BAD_BYTE.search(lines[0].decode(errors="surrogateescape"), 0, 10_000):
            return UTF_8
        sample = b"\n".join(lines)
    from charset_normalizer import from_bytes

    best = min(from_bytes(sample, cp_isolation=_OTHERS.split()), key=_rank, default=None)
    return _commonest(best).replace("_", "-") if best else UTF_8


def _rank(match: Any) -> tuple[float, int]:
    """Left to itself, the library takes Spanish and Dutch for cp1250."""
    order = _OTHERS.split().index(_commonest(match))
    odd = match.chaos + 0.05 * (order > 2) + bool(_MISPLACED.search(str(match)))
    return odd, order


def _commonest(match: Any) -> str:
    return min(match.could_be_from_charset, key=_OTHERS.split().index)


def decode(stream: IO[bytes], encoding: str, newline: str | None = None) -> io.TextIOWrapper:
    """From its start. A bad byte is kept as a surrogate, which spoils its record and no other."""
    stream.seek(0)
    try:
        return io.TextIOWrapper(stream, encoding, "surrogateescape", newline)
    except LookupError:
        raise OposumError(f"There is no encoding called {encoding!r}.") from None
