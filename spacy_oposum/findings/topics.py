"""The things that English reviews talk about, found without a tagger.

A word that often ends a phrase begun by "the", and seldom follows "very" or "is", is a noun.
One that stands in "this ... is" names the product itself, which is no aspect.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

_TOKEN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\w\s]|\d+|\n")
_DETERMINERS = frozenset({"the", "its", "their", "no"})
_POINTERS = frozenset({"this", "these"})
_COPULAS = frozenset({"is", "are", "was", "were"})
_LINKING_VERBS = _COPULAS | {"has", "have"}
_DEGREES = frozenset({"very", "too", "so", "quite", "really", "pretty", "extremely", "slightly"})
# Words about the reviewing itself, or too vague to be an aspect of anything.
_VAGUE = frozenset(
    """
    thing stuff product item one way time day week month year hour minute night morning lot bit
    review reviewer star rating problem issue complaint reason point fact end rest kind type pair
    part side downside drawback con pro plus negative positive experience purchase choice option
    best worst better good bad right left second doubt idea matter longer need moment people
    difference past future world job lack regret person purpose course great excellent nice like
    little new old trip expectation recommendation pleasure
    """.split()  # noqa: SIM905
)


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
    pointed_at: int = 0
    graded: int = 0

    def names_the_product(self) -> bool:
        described = sum(follower in _LINKING_VERBS for follower in self.followers)
        return self.pointed_at >= max(10, 0.15 * described, 0.005 * len(self.texts))

    def is_noun(self, nominal: set[str]) -> bool:
        """In "the older models", another word that can follow "the" ends the phrase."""
        uses = self.spellings.total()
        heads = sum(follower not in nominal for follower in self.followers)
        return heads >= max(0.06 * uses, 0.35 * len(self.followers)) and self.graded <= 0.06 * uses


def find_terms(texts: Iterable[str], min_texts: int = 2) -> list[Term]:
    """The terms of at least `min_texts` texts, the most widespread first."""
    usages = _usages(texts)
    nominal = {"one", "ones"} | {
        spelling
        for usage in usages.values()
        if len(usage.followers) >= 0.05 * usage.spellings.total()
        for spelling in usage.spellings
    }
    terms = [
        Term(min(u.spellings, key=lambda s: (-u.spellings[s], s)), u.texts, u.is_noun(nominal))
        for key, u in usages.items()
        if len(u.texts) >= min_texts and key not in _VAGUE and not u.names_the_product()
    ]
    return sorted(terms, key=lambda term: (-len(term.texts), term.word))


def _usages(texts: Iterable[str]) -> dict[str, _Usage]:
    usages: defaultdict[str, _Usage] = defaultdict(_Usage)
    for position, text in enumerate(texts):
        words = _TOKEN.findall(text.lower())
        for before, word, after in zip(["", *words], words, [*words[1:], "."], strict=False):
            if len(word) < 2 or word in STOP_WORDS or not word.replace("-", "").isalpha():
                continue
            usage = usages[_singular(word)]
            usage.spellings[word] += 1
            if usage.texts[-1:] != [position]:
                usage.texts.append(position)
            if before in _DETERMINERS:
                usage.followers.append(after)
            usage.pointed_at += before in _POINTERS and after in _LINKING_VERBS
            usage.graded += before in _DEGREES or before in _COPULAS
    return usages


def _singular(word: str) -> str:
    """Only a key under which a noun's two forms meet: it need not be a word."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and word[-2] not in "su" else word
