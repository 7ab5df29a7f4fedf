"""Words as their first letters, or their last, for languages that have no vocabulary here."""

import re
import unicodedata
import zlib

import numpy as np

from ..fast.lexicon import MAX_PIECES, Lexicon, shape_of

ROWS = 2**14
_SHORTEST, _LONGEST = 3, 7  # letters in a prefix; saved tables depend on all three
_ELISION = re.compile(r"^\w['’]")  # l'habitació


class PrefixLexicon(Lexicon):
    """A word's pieces are its hashed prefixes, so that the seed `gela` finds `gelak`."""

    def __init__(self) -> None:
        super().__init__("[UNK]")

    def _row(self, word: str) -> bytes:
        letters = unicodedata.normalize("NFD", _ELISION.sub("", word[:20].lower()))
        stem = "".join(filter(str.isalnum, letters))
        prefixes = {stem[:size] for size in range(_SHORTEST, _LONGEST + 1)} - {""}
        return _hashed(prefixes, word)


class EndingLexicon(Lexicon):
    """A word's pieces are itself and its hashed endings, by which Basque marks a clause's end."""

    def __init__(self) -> None:
        super().__init__("[UNK]")

    def _row(self, word: str) -> bytes:
        whole = f" {word[-20:].lower()}"
        return _hashed({whole, *(whole[-size:] for size in range(1, MAX_PIECES))}, word)


def _hashed(pieces: set[str], word: str) -> bytes:
    ids = sorted(1 + zlib.crc32(piece.encode(errors="replace")) % (ROWS - 1) for piece in pieces)
    return np.array([*ids, *[0] * (MAX_PIECES - len(ids)), shape_of(word)], "int32").tobytes()


SPELLING, ENDINGS = PrefixLexicon(), EndingLexicon()
