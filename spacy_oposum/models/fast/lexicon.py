"""Words to subword ids, worked out once for each word type."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from struct import Struct

import numpy as np
from spacy.strings import StringStore
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from ...errors import OposumError
from ...seeds import Seeds

MAX_PIECES = 6
SPACE, NEWLINE, LOWER, TITLE, UPPER, NUMBER, STOP, CLOSING, OPENING, MARK = range(10)
SHAPES = 10
_PIECES, _SHAPE = Struct(f"={MAX_PIECES}i"), Struct("=i")
_LONGEST = 100  # characters that are read
_MAX_WORD_TYPES = 100_000
_SPELLINGS = {"n't": "not", "n’t": "not", "nt": "not", "``": '"', "''": '"', "`": "'"}
_QUOTES = str.maketrans("’‘“”", "''\"\"")


class _Vocabulary(dict[str, bytes]):
    """Each word in lower case, and its packed pieces, for all the lexicons that have the pieces."""

    def __init__(self, pieces: str):
        self.ids = {piece: i for i, piece in enumerate(pieces.split("\n"))}
        self._tokenizer = Tokenizer(models.WordPiece(self.ids, unk_token="[UNK]"))
        self._tokenizer.normalizer = normalizers.BertNormalizer()
        self._tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.BertPreTokenizer(), pre_tokenizers.Split(Regex(r"\p{So}"), "isolated")]
        )

    def __missing__(self, word: str) -> bytes:
        if len(self) > _MAX_WORD_TYPES:
            self.clear()
        spelling = _SPELLINGS.get(word, word)
        if spelling.isascii() and spelling in self.ids and not spelling.startswith("##"):
            ids = [self.ids[spelling]]
        elif spelling.isascii() and spelling.isalnum():  # nothing to normalize or split
            ids = [piece.id for piece in self._tokenizer.model.tokenize(spelling)[:MAX_PIECES]]
        else:
            readable = spelling.translate(_QUOTES).encode(errors="replace").decode()
            ids = self._tokenizer.encode(readable).ids[:MAX_PIECES]
        self[word] = packed = _PIECES.pack(*ids, *[0] * (MAX_PIECES - len(ids)))
        return packed


_get_vocabulary = lru_cache(maxsize=4)(_Vocabulary)


class Lexicon:
    """A WordPiece vocabulary, given as one piece a line, with padding on the first."""

    def __init__(self, pieces: str):
        self._vocabulary = _get_vocabulary(pieces)
        self.ids = self._vocabulary.ids
        self._known: dict[int, bytes] = {}
        self._last = np.zeros(0), _unpack([]), np.zeros(0, "int64")

    def look_up(self, hashes: np.ndarray, strings: StringStore) -> tuple[np.ndarray, np.ndarray]:
        """A row for each word type (its pieces, padded with 0, then its shape); each word's row."""
        asked, rows, words = self._last  # the next component asks for the same batch
        if not np.array_equal(hashes, asked):
            if len(self._known) > _MAX_WORD_TYPES:
                self._known = {}
            known = self._known
            types, words = np.unique(hashes, return_inverse=True)
            rows = _unpack(
                [known.get(k) or known.setdefault(k, self._row(strings[k])) for k in types.tolist()]
            )
            self._last = hashes, rows, words
        return rows.copy(), words

    def look_up_words(self, words: Iterable[str]) -> np.ndarray:
        return _unpack([self._row(word) for word in words])

    def look_up_texts(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For text that spaCy has not tokenized: the types' pieces, each word's type, lengths."""
        split = [text.split() for text in texts]
        types: dict[str, int] = {}
        words = [types.setdefault(word, len(types)) for word in chain.from_iterable(split)]
        lengths = np.array([len(text) for text in split], dtype="int64")
        return self.look_up_words(types)[:, :-1], np.array(words, dtype="int64"), lengths

    def _row(self, word: str) -> bytes:
        return self._vocabulary[word.lower()[:_LONGEST]] + _SHAPE.pack(shape_of(word))


@lru_cache(maxsize=4)
def get_lexicon(pieces: str) -> Lexicon:
    """One lexicon for all the components that have the same vocabulary."""
    return Lexicon(pieces)


def _unpack(rows: list[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(rows), "int32").reshape(-1, MAX_PIECES + 1).astype("int64")


def shape_of(word: str) -> int:
    if word.isspace():
        return NEWLINE if "\n" in word or "\r" in word else SPACE
    if any(map(str.isalpha, word)):
        return UPPER if word.isupper() and len(word) > 1 else TITLE if word[0].isupper() else LOWER
    if any(map(str.isdigit, word)):
        return NUMBER
    if word[0] in ".!?…":
        return STOP
    if word in "([{“‘«•$£€₹#¿¡``":
        return OPENING
    return MARK if word[0] in "\"'`-–—*+&~/<" and "\u200d" not in word else CLOSING


def require_readable(pieces: str, seeds: Seeds) -> None:
    lexicon = get_lexicon(pieces)
    for aspect, words in seeds.items():
        for word in words:
            damaged = word.encode(errors="ignore").decode() != word  # half of a surrogate pair
            if damaged or lexicon.look_up_texts([word])[0].max(initial=0) <= lexicon.ids["[UNK]"]:
                raise OposumError(
                    f"The English weights cannot read the seed {word!r} of {aspect!r}. Replace it, "
                    "or use a pipeline for its language."
                )
