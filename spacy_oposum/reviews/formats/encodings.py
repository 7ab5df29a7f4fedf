"""From bytes to text."""

import io
import re
from functools import partial
from itertools import islice
from typing import IO

from ...errors import OposumError
from ..values.cells import BAD_BYTE

ENCODING_ADVICE = "Save it as UTF-8, or name its encoding, such as --encoding cp1251."
UTF_8 = "utf-8-sig"
_OTHERS = "utf_16 utf_32 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp932 gb18030 big5 cp949"
_SAMPLE_BYTES, _SEARCHED_BLOCKS = 1 << 16, 2000
_MAX_CHAOS = 0.5  # 791 Western lines were all below it; Russian, Greek and Chinese ones were above
_NOT_WESTERN = re.compile(r"[£¥¹³¯¼¾][^\W\d]|[^\W\d]{2}[¹³¯¼¾¿Ÿ]|\w[ðþý]|\wõ(?!e)|æ[iu]\b")


def find_encoding(stream: IO[bytes]) -> str:
    """UTF-8, unless the first line that is not ASCII says otherwise."""
    blocks = islice(iter(partial(stream.read, _SAMPLE_BYTES), b""), _SEARCHED_BLOCKS)
    sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    if 20 * sample.count(0) <= len(sample):  # not UTF-16, whose lines cannot be split as bytes
        sample += stream.readline(_SAMPLE_BYTES)
        lines = [line for line in sample.split(b"\n") if not line.isascii()]
        if not lines or not BAD_BYTE.search(lines[0].decode(errors="surrogateescape"), 0, 30_000):
            return UTF_8
        sample = b"\n".join(lines)
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=_OTHERS.split(), threshold=_MAX_CHAOS)
    # The library's own first choice for Spanish and Dutch is often cp1250. But "£ódŸ" is not Dutch.
    western = [str(match) for match in matches if "cp1252" in match.could_be_from_charset]
    if western and not _NOT_WESTERN.search(western[0]):
        return "cp1252"
    best = next((match for match in matches if match.encoding != "cp1252"), matches.best())
    return best.encoding.replace("_", "-") if best else UTF_8


def decode(stream: IO[bytes], encoding: str, newline: str | None = None) -> io.TextIOWrapper:
    """From its start. A bad byte is kept as a surrogate, which spoils its record and no other."""
    stream.seek(0)
    try:
        return io.TextIOWrapper(stream, encoding, "surrogateescape", newline)
    except LookupError:
        raise OposumError(f"There is no encoding called {encoding!r}.") from None
