"""The things that English reviews talk about, found without a tagger.

A word that often follows "the" or "no" and often ends its phrase is a noun. One that
often follows "this" or "these" is the product itself, which is no aspect.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

_TOKEN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\w\s]|\d+")
_POINTING = frozenset({"this", "these"})
_DETERMINERS = frozenset({"the", "its", "their", "no"})
# Nouns about the reviewing itself, or too vague to be an aspect of anything.
_VAGUE = frozenset(
    """
    thing stuff product item one way time day week month year hour minute night morning lot bit
    review reviewer star rating problem issue complaint reason point fact end rest kind type pair
    part side downside drawback con pro plus negative positive experience purchase choice option
    best worst better good bad right left second doubt idea matter longer need moment people
    difference past future world job
    """.split()  # noqa: SIM905
)


class Topic(NamedTuple):
    word: str  # its commonest spelling
    texts: list[int]  # the positions of the texts that use it, in the singular or the plural


def words_of(text: str) -> list[str]:
    """Lower-case words, with numbers and punctuation marks between them."""
    return _TOKEN.findall(text.lower())


def singular(word: str) -> str:
    """Only a key under which a noun's two forms meet: it need not be a word."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and word[-2] not in "su" else word


def find_topics(texts: Iterable[str], min_texts: int = 2) -> list[Topic]:
    """The nouns of at least `min_texts` texts, the most widespread first."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    users: defaultdict[str, list[int]] = defaultdict(list)
    determined: Counter[str] = Counter()
    pointed_at: Counter[str] = Counter()
    final: Counter[str] = Counter()
    for position, text in enumerate(texts):
        words = words_of(text)
        for before, word, after in zip(["", *words], words, [*words[1:], "."], strict=False):
            if not _is_content(word):
                continue
            key = singular(word)
            spellings[key][word] += 1
            if users[key][-1:] != [position]:
                users[key].append(position)
            determined[key] += before in _DETERMINERS
            pointed_at[key] += before in _POINTING
            final[key] += not _is_content(after) or after.endswith(("s", "ed"))
    topics = [
        Topic(min(forms, key=lambda form: (-forms[form], form)), users[key])
        for key, forms in spellings.items()
        if len(users[key]) >= min_texts
        and key not in _VAGUE
        and determined[key] >= 0.12 * forms.total()
        and final[key] >= 0.3 * forms.total()
        and pointed_at[key] <= 0.25 * determined[key]
    ]
    return sorted(topics, key=lambda topic: (-len(topic.texts), topic.word))


def _is_content(word: str) -> bool:
    return len(word) > 1 and word.replace("-", "").isalpha() and word not in STOP_WORDS
