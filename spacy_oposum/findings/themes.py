"""The points that fit no aspect, by their main words: candidates for further aspects."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from spacy.lang.en.stop_words import STOP_WORDS

from ..lang import word_lists
from ..summary.records import COMPLAINT, PRAISE, Point, Theme

_THEMES = 8
_EXAMPLES = 2
_WORDS = word_lists("en")


def find_themes(points: Sequence[Point]) -> tuple[Theme, ...]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    labels = defaultdict(list)
    for point in points:
        if not point.aspects and point.kind in (PRAISE, COMPLAINT):
            word = _subject(point.label)
            counts[word][point.kind] += point.reviews
            labels[word].append(point.label)
    return tuple(
        Theme(word, counts[word][PRAISE], counts[word][COMPLAINT], tuple(labels[word][:_EXAMPLES]))
        for word in sorted(counts, key=lambda word: -counts[word].total())[:_THEMES]
    )


def _subject(label: str) -> str:
    """The first word that says something, and by preference one that follows "the"."""
    empty = STOP_WORDS | _WORDS.vague_nouns | _WORDS.verdicts
    words = pairwise(["", *re.findall(r"[\w'’]+", label.lower())])
    pairs = [(before, word) for before, word in words if word.isalpha() and word not in empty]
    pairs.sort(key=lambda pair: pair[0] not in _WORDS.determiners)
    return pairs[0][1] if pairs else label.lower()
