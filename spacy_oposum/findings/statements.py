"""The clauses that could make a point, each as a vector of what it says."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..lang import word_lists
from ..models.fast import embed_texts
from ..summary.agreement import unit_vectors
from ..summary.records import (
    COMPLAINT,
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    PRAISE,
    REQUEST,
    Opinion,
    ScoredReview,
)
from .wording import WORD, language_of, wording

_REACH = 3  # clauses either side that can lend a statement their meaning; more gained nothing
_ONE_MATTER = 12  # clauses; in longer reviews of the corpora, neighbours were on other matters
# An aspect's sign makes a point from this polarity, at which it is likelier than not. A fainter one
# evens out in a count, but is often wrong in a list of clauses.
_SURE = 0.43
_LONGEST_CLAUSE = 400  # characters that are read
_ENCODER_WEIGHT = 1.75  # against the words' vector; chosen on Banking77's training split
_SHORT_VERDICT_WORDS = 3  # "Me encanta", in a language without word lists

_WORDS = word_lists("en")
_SCALES = len(_WORDS.opposites)
# A bit for the upper end of each scale, then a bit for each lower end.
_ENDS = [scale[end] for end in (0, 1) for scale in _WORDS.opposites]
_POLES = {
    word: sum(1 << bit for bit, end in enumerate(_ENDS) if word in end)
    for word in frozenset().union(*_ENDS)
}
_MARKED = {word.rpartition("_")[2] for word in _POLES}


class Statement(NamedTuple):
    review: int  # its review's place among those that were read
    clause: int  # its place in that review
    kind: str
    words: list[str]  # without verdicts and the product's own noun
    content: list[str]  # those of them that say something
    poles: int  # the ends of scales that it names, as bits: "too big", "not loud enough"


class Statements(NamedTuple):
    items: list[Statement]
    own: np.ndarray  # (statements, width), unit length
    in_context: np.ndarray  # the same, with what their neighbours add


class StatementReader(NamedTuple):
    """Verdicts and `product_nouns` are left out of a statement's words, so that "great sound" and
    "these headphones sound superb" say the same.

    english: All the reviews are, so the bundled table can read those words.
    encoded: The clauses' own vectors are a sentence encoder's, and are worth reading beside it.
    """

    english: bool
    encoded: bool = False
    product_nouns: frozenset[str] = frozenset()

    @property
    def needs_vectors(self) -> bool:
        return self.encoded or not self.english

    def read(self, reviews: Sequence[ScoredReview]) -> Statements:
        items = []
        mixed, listed = self.encoded and not self.english, self.english or self.encoded
        for place, review in enumerate(reviews):
            lists = wording((language_of(review.source.text) if mixed else None) or "en")
            for index, opinion in enumerate(review.opinions):
                if not (kind := kind_of(opinion)):
                    continue
                clause = review.source.text[opinion.start : opinion.end][:_LONGEST_CLAUSE]
                unsaid = lists.unasked if kind == REQUEST else lists.unsaid
                words = _words(clause, unsaid, self.product_nouns)
                empty = lists.no_praise if kind == PRAISE else lists.empty
                content = [w for w in words if w not in empty and w.isalpha() and len(w) > 1]
                if content and (listed or opinion.aspects or len(words) > _SHORT_VERDICT_WORDS):
                    items.append(Statement(place, index, kind, words, content, _poles(words)))
        if not items:
            return Statements([], np.zeros((0, 1), "float32"), np.zeros((0, 1), "float32"))
        own = embed_texts([" ".join(item.words) for item in items]) if self.english else None
        if own is None or self.encoded:
            given = unit_vectors([reviews[s.review].opinions[s.clause].vector for s in items])
            own = given if own is None else unit(np.hstack([own, _ENCODER_WEIGHT * given]))
        short = np.array([len(reviews[item.review].opinions) <= _ONE_MATTER for item in items])
        return Statements(items, own, _in_context(items, own, short))


def kind_of(opinion: Opinion) -> str | None:
    """None for a fact, and for a clause that praises one thing and faults another."""
    if opinion.request:
        return REQUEST
    sure = opinion.sentiment != NEUTRAL or max(map(abs, opinion.polarities), default=1) >= _SURE
    signs = {opinion.sentiment, *opinion.sentiments} if sure else set()
    praises, complains = POSITIVE in signs, NEGATIVE in signs
    return None if praises == complains else PRAISE if praises else COMPLAINT


def is_content(word: str) -> bool:
    return word not in wording("en").empty and word.isalpha() and len(word) > 1


def opposite(poles: int) -> int:
    return poles >> _SCALES | (poles & (1 << _SCALES) - 1) << _SCALES


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


def _words(clause: str, unsaid: frozenset[str], nouns: frozenset[str]) -> list[str]:
    words = WORD.findall(clause.lower().replace("’", "'"))
    words = [word for word in words if word not in unsaid and word not in nouns]
    if _WORDS.light_nouns.isdisjoint(words):
        return words
    pairs = pairwise(["", *words])
    return [w for before, w in pairs if w not in _WORDS.light_nouns or not is_content(before)]


def _poles(words: list[str]) -> int:
    if _MARKED.isdisjoint(words):
        return 0
    poles, negated = 0, False
    for before, word in pairwise(["", *words]):
        named = _POLES.get(f"{before}_{word}") or _POLES.get(word, 0)
        poles |= opposite(named) if negated else named
        negated = negated or word in _WORDS.negations or word.endswith("n't")
    return poles & ~opposite(poles)  # a clause that names both ends takes neither


def _in_context(items: list[Statement], own: np.ndarray, short: np.ndarray) -> np.ndarray:
    """A short review often runs on: "It died after the update. Now it won't even start"."""
    reviews, clauses, kinds, words, *_ = zip(*items, strict=True)
    review, clause, kind = np.array(reviews), np.array(clauses), np.array(kinds)
    weighted = own * np.sqrt([len(each) for each in words], dtype="float32")[:, None]
    total = weighted.copy()
    for gap in range(1, _REACH + 1):
        [first] = np.nonzero(
            short[gap:]
            & (review[gap:] == review[:-gap])
            & (kind[gap:] == kind[:-gap])
            & (clause[gap:] - clause[:-gap] <= _REACH)
        )
        total[first] += weighted[first + gap]
        total[first + gap] += weighted[first]
    return unit(total)
