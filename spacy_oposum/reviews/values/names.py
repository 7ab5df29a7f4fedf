"""What a column's name means, by the words in `words.yml`."""

import re
from functools import lru_cache

from .phrases import MEANINGS, fold

OPINION = frozenset({"review", "feedback", "comment", "text"})
SIDES = frozenset({"liked", "disliked"})
PRODUCT = frozenset({"product", "item"})
_UNKNOWN = frozenset({"unknown"})
_OPAQUE = re.compile(r"(?:col|column|field|var|unnamed|question|qid|[a-z])?[\W_]*\d*|q\d+[._]\w+")
_MAX_COMPOUND_CHARS = 30


@lru_cache(maxsize=4096)
def word_meanings(name: str) -> tuple[frozenset[str], ...]:
    """Of each word that adds something. `reviewTitles` and `reviewtitle` have two."""
    name = name[:500].removesuffix(".label")  # where feeds turned from XML keep each value
    words = re.findall(
        r"(?:[^\W\d_]|[\u3099\u309a])+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    )
    found = (meanings for word in words for meanings in _take_apart(word) or [_UNKNOWN])
    return tuple(meanings for meanings in found if "filler" not in meanings)


@lru_cache(maxsize=4096)
def meaning(name: str) -> frozenset[str]:
    """The keys of `words.yml` that its words stand under, and "unknown" for any other word."""
    return frozenset().union(*word_meanings(name))


def says_only(name: str, allowed: set[str] | frozenset[str]) -> bool:
    """Whether each of its words has one of these meanings."""
    return bool(words := word_meanings(name)) and all(word & allowed for word in words)


def is_opaque(name: str) -> bool:
    """Whether the name says nothing, like "column 3"."""
    return _OPAQUE.fullmatch(name.lower()) is not None


def is_heading(cell: str) -> bool:
    """Whether the cell is plainly a column's name and not, say, a short review."""
    if len(cell) > 40 or "unknown" in meaning(cell) or cell.endswith((".", "!")):
        return False
    weak = ["weak" in word for word in word_meanings(cell)]
    return not (all(weak) or (weak[0] and " " in cell and "?" not in cell))


def _take_apart(word: str) -> list[frozenset[str]]:
    """Empty unless it is made of known words."""
    if whole := MEANINGS.get(word) or MEANINGS.get(word.removesuffix("s")):
        return [whole]
    shortest = 3 if word.isascii() else 1
    for cut in range(len(word) - 1, shortest - 1, -1) if len(word) <= _MAX_COMPOUND_CHARS else ():
        first, rest = (
            MEANINGS.get(word[:cut]) or MEANINGS.get(word[:cut].removesuffix("s")),
            word[cut:],
        )
        if first and (len(rest) >= shortest or rest == "id") and (others := _take_apart(rest)):
            return [first, *others]
    return []
