"""Whether a review is in a language that the pipeline covers. In doubt, it is."""

import re
from collections.abc import Collection

import pycld2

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
    "producto produit prodotto produto funciona fonctionne calidad bueno buena malo mala gut"
)
# A detector that knows 160 languages finds Klingon in "Oh cough". For a short text in the Latin
# alphabet, only these are believed.
_WIDESPREAD = word_set("en es fr de it pt nl pl tr sv cs ro hu fi vi id ca eu")
_SHORT = 8
_OPENING_CHARS = 400
_CLD2_CODES = {"iw": "he", "no": "nb", "zh-Hant": "zh", "jw": "jv"}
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
    letters = " ".join(words)
    latin = 2 * sum(word[0] <= _LAST_LATIN_LETTER for word in words) > len(words)
    short = latin and len(words) < _SHORT
    if short and len(words) == 1:
        return True
    # Without `bestEffort` the detector gives up on little evidence, as it should for a word or two.
    found = pycld2.detect(letters, isPlainText=True, bestEffort=not short or len(words) > 2)[2]
    shares = {_CLD2_CODES.get(code, code): share for _, code, share, _ in found if share}
    best = next(iter(shares), "un")
    if best == "un" or any(shares.get(language, 0) >= 40 for language in languages):
        return True
    return best in languages or (short and best not in _WIDESPREAD)


def _looks_english(words: list[str]) -> bool:
    needed = 1 if len(words) < _SHORT else min(len(words) / 4, 6)
    return len(_ENGLISH.intersection(words)) >= needed
