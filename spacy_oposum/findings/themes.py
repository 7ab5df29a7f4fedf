"""The points that fit no aspect, by their main words: candidates for further aspects."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from ..lang import word_lists
from ..summary.records import COMPLAINT, PRAISE, Theme
from .mentions import Mentions
from .points import NO_POINT, PointFinder
from .statements import is_content

_THEMES = 8
_EXAMPLES = 2


def find_themes(finder: PointFinder, mentions: Mentions) -> tuple[Theme, ...]:
    assigned = mentions.clause_points
    clauses = np.bincount(assigned[assigned != NO_POINT], minlength=len(finder.points)).tolist()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    labels = defaultdict(list)
    for point, keyword, count in zip(finder.points, finder.keywords, clauses, strict=True):
        if not point.aspects and point.kind in (PRAISE, COMPLAINT):
            word = _noun_of(point.label) or keyword
            counts[word][point.kind] += count
            labels[word].append(point.label)
    return tuple(
        Theme(word, counts[word][PRAISE], counts[word][COMPLAINT], tuple(labels[word][:_EXAMPLES]))
        for word in sorted(counts, key=lambda word: -counts[word].total())[:_THEMES]
    )


def _noun_of(label: str) -> str | None:
    determiners = word_lists("en").determiners
    words = (word for before, word in pairwise(label.lower().split()) if before in determiners)
    return next((word for word in words if is_content(word)), None)
