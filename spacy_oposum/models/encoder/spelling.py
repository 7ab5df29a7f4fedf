"""Words as their first letters, so that a seed finds its inflected forms in any language."""

import re
import unicodedata
import zlib

import numpy as np
import torch

from ...nn.fast.table import PieceTable
from ..fast.lexicon import MAX_PIECES, Lexicon, shape_of

_ROWS, _WIDTH = 2**14, 256  # as wide as the bundled table, whose seed scorer reads this one too
_SHORTEST, _LONGEST = 3, 7  # letters in a prefix; saved tables depend on all four
_ELISION = re.compile(r"^\w['’]")  # l'habitació


class PrefixLexicon(Lexicon):
    """A word's pieces are its hashed prefixes: `gela` has two of the three of `gelak`."""

    def __init__(self) -> None:
        super().__init__("[UNK]")

    def _row(self, word: str) -> bytes:
        letters = unicodedata.normalize("NFD", _ELISION.sub("", word[:20].lower()))
        stem = "".join(filter(str.isalnum, letters))
        prefixes = {stem[:size] for size in range(_SHORTEST, _LONGEST + 1)} - {""}
        ids = sorted(1 + zlib.crc32(prefix.encode()) % (_ROWS - 1) for prefix in prefixes)
        return np.array([*ids, *[0] * (MAX_PIECES - len(ids)), shape_of(word)], "int32").tobytes()


SPELLING = PrefixLexicon()


def spelling_table() -> PieceTable:
    """Random signs, so that different prefixes are nearly orthogonal."""
    generator = torch.Generator().manual_seed(0)
    return PieceTable.quantize(torch.randn(_ROWS, _WIDTH, generator=generator).sign())
