"""The things that English reviews talk about, found without a tagger.

A word that often ends a phrase begun by "the", and seldom follows "very" or "is", is a noun.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from ..lang import word_lists

_TOKEN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\w\s]|\d+|\n")
_WORDS = word_lists("en")
_SHORTEST = 2
# Shares of a word's uses, chosen by reading the nouns of the review corpora.
_NOMINAL, _HEAD, _GRADED = 0.05, 0.06, 0.06  # after "the"; ending its phrase; after "very" or "is"
_HEAD_AFTER_THE = 0.35


class Term(NamedTuple):
    """A content word, in the singular and the plural."""

    word: str  # its commonest spelling
    texts: list[int]  # the positions of the texts that use it
    is_topic: bool


@dataclass
class _Usage:
    texts: list[int] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)
    followers: list[str] = field(default_factory=list)  # what came after "the" and the word
    graded: int = 0

    def is_noun(self, nominal: frozenset[str]) -> bool:
        """In "the older models", another word that can follow "the" ends the phrase."""
        uses = self.spellings.total()
        heads = sum(follower not in nominal for follower in self.followers)
        return (
            heads >= max(_HEAD * uses, _HEAD_AFTER_THE * len(self.followers))
            and self.graded <= _GRADED * uses
        )


def find_terms(texts: Iterable[str], min_texts: int = 2) -> list[Term]:
    """The terms of at least `min_texts` texts, the most widespread first."""
    usages = _usages(texts)
    nominal = _WORDS.pro_forms | {
        spelling
        for usage in usages.values()
        if len(usage.followers) >= _NOMINAL * usage.spellings.total()
        for spelling in usage.spellings
    }
    terms = [
        Term(
            min(u.spellings, key=lambda s: (-u.spellings[s], s)),
            u.texts,
            u.is_noun(nominal) and not _is_adjective(key, usages),
        )
        for key, u in usages.items()
        if len(u.texts) >= min_texts
        and key not in _WORDS.vague_nouns
        and key not in _WORDS.verdicts
    ]
    return sorted(terms, key=lambda term: (-len(term.texts), term.word))


def _is_adjective(word: str, known: Container[str]) -> bool:
    """One that passes for a noun, as in "the lowest" and "the big"."""
    superlative = (
        word.endswith("est") and len(word) > 5 and (word[:-3] in known or word[:-2] in known)
    )
    return superlative or word in _WORDS.scale_words


def _usages(texts: Iterable[str]) -> dict[str, _Usage]:
    usages: defaultdict[str, _Usage] = defaultdict(_Usage)
    for position, text in enumerate(texts):
        words = _TOKEN.findall(text.lower())
        for before, word, after in zip(["", *words], words, [*words[1:], "."], strict=False):
            if not (key := _key(word)):
                continue
            usage = usages[key]
            usage.spellings[word] += 1
            if usage.texts[-1:] != [position]:
                usage.texts.append(position)
            if before in _WORDS.determiners:
                usage.followers.append(after)
            usage.graded += before in _WORDS.degree_adverbs or before in _WORDS.copulas
    return usages


@lru_cache(maxsize=50_000)
def _key(word: str) -> str | None:
    """Under it a content word's singular and plural meet. It need not be a word itself."""
    if len(word) < _SHORTEST or word in STOP_WORDS or not word.replace("-", "").isalpha():
        return None
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and word[-2] not in "su" else word
