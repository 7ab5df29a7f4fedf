"""Words as reviewers type them, to rows of a table of whole words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from string import ascii_lowercase
from struct import Struct

import numpy as np

from .lexicon import MAX_PIECES, Lexicon, shape_of

_UNKNOWN = 1
_ROW = Struct(f"=i{4 * (MAX_PIECES - 1)}si")
_APOSTROPHES = str.maketrans("’‘´`ʼ′“”", "''''''\"\"")
_NEGATED = re.compile(r"[a-z]*n't|nt")
_ELONGATED = re.compile(r"(.)\1\1+")
_LONGEST = 40  # characters that are read
# A slip is mended only in a word long enough to have few neighbours, and only to a common word.
_SLIP_LENGTHS = range(5, 15)
_COMMON = 9000
_VOWELS = "aeiouy"


class WordLexicon(Lexicon):
    """A word's first piece is its row among `words`, which has the commonest first."""

    def __init__(self, pieces: str, words: str):
        super().__init__(pieces)
        self.rows = {word: i for i, word in enumerate(words.split("\n"))}

    def look_up_texts(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return super().look_up_texts([text.replace("-", " ") for text in texts])

    def _row(self, word: str) -> bytes:
        visible = word if word.isascii() else _visible(word) or " "
        spelling = self.respell(visible)
        pieces = self._vocabulary[spelling]  # its last one is cut off
        return _ROW.pack(self.rows.get(spelling, _UNKNOWN), pieces, shape_of(visible))

    def respell(self, word: str) -> str:
        """The table's spelling of the word, or else the word in lower case."""
        word = word[:_LONGEST].lower().translate(_APOSTROPHES)
        if _NEGATED.fullmatch(word):
            return "not"
        if word in self.rows and not _ELONGATED.search(word):
            return word
        plain = "".join(
            c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c)
        )
        forms = [_ELONGATED.sub(r"\1\1", plain), _ELONGATED.sub(r"\1", plain)]
        if plain.isdigit():
            return word
        if not any(map(str.isalnum, plain)):
            forms = [plain if plain in self.rows else plain[:1]]  # a run of marks or emoji
        elif len(word) in _SLIP_LENGTHS and plain.isalpha() and self.rows.keys().isdisjoint(forms):
            forms = [f for f in self._mended(forms[0]) if self.rows.get(f, _COMMON) < _COMMON]
        return min(filter(self.rows.__contains__, forms), key=self.rows.__getitem__, default=word)

    def _mended(self, word: str) -> list[str]:
        """A letter missing, doubled or swapped, or a wrong vowel; never the first letter."""
        forms = [self._with_missing_letter.get(word, word)]
        for i in range(1, len(word)):
            head, letter, tail = word[:i], word[i], word[i + 1 :]
            forms += [head + tail, head + tail[:1] + letter + tail[1:]]
            if letter in _VOWELS:
                forms += [head + vowel + tail for vowel in _VOWELS]
        return forms

    @cached_property
    def _with_missing_letter(self) -> dict[str, str]:
        """For each common word less a letter, the commonest word that it could be."""
        common = [word for word, row in self.rows.items() if row < _COMMON]
        return {
            word[:i] + word[i + 1 :]: word
            for word in sorted(common, key=self.rows.__getitem__, reverse=True)
            for i in range(1, len(word))
            if word[i] in ascii_lowercase
        }


@lru_cache(maxsize=2)
def get_word_lexicon(pieces: str, words: str) -> WordLexicon:
    return WordLexicon(pieces, words)


def _visible(word: str) -> str:
    return "".join(c for c in word if unicodedata.category(c) != "Cf" and c != "\ufe0f")
