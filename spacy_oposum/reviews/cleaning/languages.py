"""Whether a review is in a language that the pipeline covers. In doubt, it is."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any
from unicodedata import category

from ..values.phrases import WORDS

_ENGLISH, _NOT_ENGLISH = WORDS["english"], WORDS["not_english"]
# A detector that knows 140 languages finds Latin in "superb earphones". For a short text in the
# Latin alphabet, only these are believed.
_WIDESPREAD = "en es fr de it pt nl pl tr sv cs ro hu fi vi id ca eu".split()
_SHORT = 8
# How much likelier another language must be, and how likely for a short text. Chosen on dev data
# to skip fewer than one in 1,000 English reviews of under twelve words.
_ODDS, _SHORT_PROBABILITY = 10, 0.25
_OPENING_CHARS, _DETECTED_CHARS = 400, 1000
_CODES = {"no": "nb", "nn": "nb", "wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "pcm": "en"}
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_LAST_LATIN_LETTER = "\u024f"


def is_covered(text: str, languages: Collection[str]) -> bool:
    english, text = "en" in languages, text.lower()
    # This settles most reviews, at a tenth of the detector's cost.
    if english and _looks_english(text[:_OPENING_CHARS].split()):
        return True
    words = _WORD.findall(text)
    if not words or (english and _looks_english(words)):
        return True
    only_english = english and len(languages) == 1
    if only_english and _ENGLISH.isdisjoint(words) and len(_NOT_ENGLISH.intersection(words)) > 1:
        return False  # the detector leans to English when it has little to go on
    latin = 2 * sum(word[0] <= _LAST_LATIN_LETTER for word in words) > len(words)
    if latin and len(words) <= 1 + "".join(words).isascii():
        return True  # too little to go by: "Unique design" is French too
    opening = text[text.index(words[0]) :][:_DETECTED_CHARS]
    # Marks are no word characters, yet they are the vowels of Hindi and Thai.
    letters = "".join(c if c == "'" or category(c)[0] in "LM" else " " for c in opening)
    ranked = _detector().rank(" ".join(letters.split()))
    own = sum(p for code, p in ranked if code in languages or _CODES.get(code) in languages)
    if not latin or len(words) >= _SHORT:
        return ranked[0][1] < _ODDS * own or ranked[0][0] == "zxx"  # no language at all
    other = next(p for code, p in ranked if code in _WIDESPREAD)
    return other < max(_ODDS * own, _SHORT_PROBABILITY)


@cache
def _detector() -> Any:
    """Loaded only when a review needs it, and apart from any that the caller has configured."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _looks_english(words: list[str]) -> bool:
    needed = 1 if len(words) < _SHORT else min(len(words) / 4, 6)
    return len(_ENGLISH.intersection(words)) >= needed
