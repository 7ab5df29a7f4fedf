"""Whether a review is in a language that the pipeline covers. In doubt, it is."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any
from unicodedata import category

from ..values.names import word_set

# Frequent in English reviews, and rare in those of any other language.
_ENGLISH = word_set(
    "the and this that these those they them it its it's you your my our with without from have "
    "has been are were would could should can't don't doesn't didn't isn't not but very too really "
    "just only than then when which what after about because there all any some much more one "
    "good great nice best better bad worst poor awesome amazing awful love loved like "
    "product quality price money worth value works work working worked easy well use used buy "
    "bought sound battery room staff clean friendly stay location comfortable fit fits size small "
    "cheap cute happy thanks thank recommend delivery broke broken waste every ever again at "
    "junk cool fine okay beautiful lovely wonderful fantastic disappointed disappointing useless"
)
_NOT_ENGLISH = word_set(
    "el la los las de del que y muy para una por es un en le les est très tres pas et je der das "
    "und nicht sehr ist ein che il molto não muito het een niet eta oso molt amb els té bien bon "
    "producto produit prodotto produto funciona fonctionne calidad bueno buena malo mala gut "
    "todo tudo tutto tout alles perfecto perfeito perfetto parfait perfekt excelente ottimo"
)
# A detector that knows 140 languages finds Latin in "superb earphones". For a short text in the
# Latin alphabet, only these are believed.
_WIDESPREAD = word_set("en es fr de it pt nl pl tr sv cs ro hu fi vi id ca eu")
_SHORT = 8
# How much likelier another language must be, and how likely for a short text. Chosen on dev data
# to skip fewer than one in 1,000 English reviews of under twelve words.
_ODDS = 10
_SHORT_PROBABILITY = 0.25
_OPENING_CHARS = 400
_DETECTED_CHARS = 1000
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
    start = text.index(words[0])
    end = start + _DETECTED_CHARS
    # Marks are no word characters, yet they are the vowels of Hindi and Thai.
    letters = "".join(c if c == "'" or category(c)[0] in "LM" else " " for c in text[start:end])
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
