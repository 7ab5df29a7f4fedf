"""Which words of a review say nothing of what it is about, in the review's own language."""

import re
from functools import cache
from typing import NamedTuple

from spacy.util import get_lang_class

from ..lang import LANGUAGES, word_lists
from ..lang.lists import Words

# Without the elided article of "l'écran", and with the ending of "isn't".
WORD = re.compile(r"(?:\b(?:[cdjlmnst]|qu)'(?=\w\w))?([^\W\d_]+(?:'[a-z]+)?)")
_OPENING_CHARS = 400


class Wording(NamedTuple):
    unsaid: Words  # are left out of a statement
    unasked: Words  # the same, of a request
    empty: Words  # stay in it, but are not enough to make one
    no_praise: Words  # the same, of praise


@cache
def wording(language: str) -> Wording:
    lists = word_lists(language)
    unsaid = lists.verdicts | lists.intensifiers
    empty = Words(get_lang_class(language).Defaults.stop_words) - lists.meaningful_stop_words
    empty |= lists.negations | lists.pro_forms | lists.vague_nouns
    empty |= {f"{noun}s" for noun in lists.vague_nouns}
    return Wording(unsaid, unsaid | lists.asking, empty, empty | lists.faint_praise)


def language_of(text: str) -> str:
    """Of the languages that list their verdicts, the one whose lists hold most of its words."""
    words = WORD.findall(text[:_OPENING_CHARS].lower())
    return max(_listed(), key=lambda language: sum(map(_listed()[language].__contains__, words)))


@cache
def _listed() -> dict[str, Words]:
    """English first, so that it wins a tie."""
    languages = [code for code in ("en", *LANGUAGES) if word_lists(code).verdicts]
    return {code: wording(code).unsaid | wording(code).empty for code in languages}
