"""Which words of a review say nothing of what it is about, in the review's own language."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files
from runpy import run_path
from typing import NamedTuple

from ..lang import LANGUAGES, word_lists
from ..lang.lists import Words

# Without the elided article of "l'écran", and with the ending of "isn't".
WORD = re.compile(r"(?:\b(?:[cdjlmnst]|qu)'(?=\w\w))?([^\W\d_]+(?:'[a-z]+)?)")
_OPENING_CHARS = 400


class Wording(NamedTuple):
    unsaid: Words  # verdicts and intensifiers
    empty: Words  # stop words and vague nouns
    no_praise: Words  # those, and words such as "works"


@cache
def wording(language: str) -> Wording:
    """language: One of those that list their verdicts."""
    lists = word_lists(language)
    unsaid = lists.verdicts | lists.intensifiers
    # Not imported: that would build the language's tokenizer rules, which takes French 3 seconds.
    stop_words = run_path(str(files("spacy.lang") / language / "stop_words.py"))["STOP_WORDS"]
    empty = Words(stop_words) - lists.meaningful_stop_words
    empty |= lists.negations | lists.pro_forms | lists.vague_nouns
    empty |= {f"{noun}s" for noun in lists.vague_nouns}
    return Wording(unsaid, empty, empty | lists.faint_praise)


def language_of(text: str) -> str | None:
    """Of the languages that list their verdicts, the one whose lists hold most of its words."""
    words = WORD.findall(text[:_OPENING_CHARS].lower())
    hits = Counter({code: sum(map(own.__contains__, words)) for code, own in _listed().items()})
    (best, most), (_, runner_up) = hits.most_common(2)
    return best if most > runner_up else None


@cache
def _listed() -> dict[str, Words]:
    languages = [code for code in LANGUAGES if word_lists(code).verdicts]
    return {code: wording(code).unsaid | wording(code).empty for code in languages}


def stems(text: str) -> set[str]:
    """The first letters of its words, less the English ones that say nothing."""
    return {word.removesuffix("s")[:5] for word in _words(text) - wording("en").empty}


def fillers(text: str) -> set[str]:
    """The English words that `stems` leaves out, less the negations."""
    return (_words(text) & wording("en").empty) - word_lists("en").negations


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.lower().replace("’", "'")))
