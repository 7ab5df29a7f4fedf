"""Clause boundaries from punctuation and connectives, for languages without weights."""

import unicodedata

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ..lang import word_lists

_STOPS = frozenset(Sentencizer.default_punct_chars) | set(";…；")
_PAUSES = frozenset(",:，、")
_MARKS = _STOPS | _PAUSES
_MIN_WORDS = 2  # either side of a comma, so that "big, bright rooms" stays whole


def clause_starts(doc: Doc, language: str) -> list[int]:
    """The index of each token that starts a clause."""
    connectives = word_lists(language).connectives
    words = [token.text for token in doc]
    starts = [0]
    length = 0  # words in the clause so far
    stopped = paused = False
    for i, word in enumerate(words):
        if any(map(str.isalnum, word)):
            ahead = words[i : i + _MIN_WORDS]
            room = length >= _MIN_WORDS and _MARKS.isdisjoint(ahead)
            if length and (stopped or word.lower() in connectives or (paused and room)):
                starts.append(i - _opens(doc, i - 1))
                length = 0
            length += 1
            stopped = paused = False
        elif "\n" in word or (set(word) <= _STOPS and not _is_ordinal(words, i)):
            stopped = True
        elif word in _PAUSES or unicodedata.category(word[0]) == "So":
            paused = True
    return starts


def _is_ordinal(words: list[str], i: int) -> bool:
    """Whether this is the full stop of `3. solairua`, as Basque and German write "third"."""
    return words[i] == "." and words[i - 1].isdigit() and "".join(words[i + 1 : i + 2]).islower()


def _opens(doc: Doc, i: int) -> bool:
    """Whether the token is a bracket, quote or bullet that belongs with what follows."""
    token = doc[i]
    return token.text in "([¿¡«“•" or (token.text in "-*" and i > 0 and doc[i - 1].is_space)
