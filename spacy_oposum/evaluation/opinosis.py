"""Opinosis (Ganesan, Zhai and Han 2010): summaries from well-trodden paths in a word graph.

The original checks a path's parts of speech. Here, with no tagger, a path must hold two content
words, start where clauses start and end where one ends.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, pairwise, zip_longest
from math import log2
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from .baselines import within_budget

_WORD = re.compile(r"\w+(?:['’]\w+)?")
_LINKING_VERBS = frozenset({"is", "are", "was", "were"})
_END = ""
_MAX_GAP = 3  # positions that a path may advance in a clause, and still follow it
_MAX_START = 2  # mean position of a word that may start a path
_MAX_OVERLAP = 0.5  # Jaccard similarity
_BEAM = 8  # paths kept from each start, where the paper searches them all


class _Path(NamedTuple):
    words: tuple[str, ...]
    places: list[tuple[int, int]]  # (clause, position), for each clause that follows the path
    total: float  # those clauses at each step, weighted by the log of the length so far

    @property
    def score(self) -> float:
        return self.total / len(self.words)


def opinosis_summary(groups: Sequence[Sequence[str]], max_words: int) -> str:
    """Summarize each group of clauses on its own, and take their lines in turn."""
    lines = zip_longest(*(_best_lines(clauses) for clauses in groups))
    return within_budget(filter(None, chain.from_iterable(lines)), max_words)


def _best_lines(clauses: Sequence[str]) -> list[str]:
    paths = sorted(_valid_paths(clauses), key=lambda path: -path.score)
    return [" ".join(words) for words in _distinct(_collapsed([path.words for path in paths]))]


def _valid_paths(clauses: Sequence[str]) -> Iterator[_Path]:
    places = defaultdict(list)
    following: dict[str, dict[str, None]] = defaultdict(dict)  # ordered sets
    for number, clause in enumerate(clauses):
        for position, (word, then) in enumerate(pairwise([*_WORD.findall(clause.lower()), _END])):
            places[word].append((number, position))
            following[word][then] = None

    def steps(path: _Path) -> Iterator[_Path]:
        for word in following[path.words[-1]]:
            reached = [
                (number, position)
                for number, position in places.get(word, ())
                if any(number == n and 0 < position - p <= _MAX_GAP for n, p in path.places)
            ]
            if reached:
                weight = log2(len(path.words) + 1) * len({number for number, _ in reached})
                yield _Path((*path.words, word), reached, path.total + weight)

    for word, found in places.items():
        positions = [position for _, position in found]
        if min(positions) > 0 or sum(positions) > _MAX_START * len(positions):
            continue
        beam = [_Path((word,), found, 0.0)]
        while beam := nlargest(_BEAM, chain(*map(steps, beam)), key=lambda path: path.total):
            for path in beam:
                if _END in following[path.words[-1]] and len(set(path.words) - STOP_WORDS) > 1:
                    yield path


def _collapsed(paths: Sequence[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """Stitch paths that part after a linking verb: "the sound is clear" and "… is loud"."""
    endings = defaultdict(list)
    for words in paths:
        verb = next((i for i, word in enumerate(words[:-1]) if word in _LINKING_VERBS), None)
        names_subject = verb is not None and set(words[:verb]) - STOP_WORDS
        cut = verb + 1 if verb is not None and names_subject else len(words)
        endings[words[:cut]].append(words[cut:])
    for anchor, tails in endings.items():
        first, *others = _distinct(filter(None, tails)) or [()]
        yield (*anchor, *first, *chain.from_iterable(("and", *tail) for tail in others[:2]))


def _distinct(paths: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    kept: dict[tuple[str, ...], set[str]] = {}
    for path in paths:
        words = set(path)
        if all(len(words & other) < _MAX_OVERLAP * len(words | other) for other in kept.values()):
            kept[path] = words
    return list(kept)
