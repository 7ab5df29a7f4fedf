"""What English reviews call the product itself, which is no aspect."""

import re
from collections import Counter
from collections.abc import Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from ..lang import word_lists

_WORDS = word_lists("en")
_BEFORE_NOUNS = _WORDS.determiners | _WORDS.demonstratives | _WORDS.possessives
_TOKEN = re.compile(r"[^\W\d_]+|[^\w\s]|\n")
# Chosen by reading the lists that they give for the review corpora.
_POINTED = 0.2  # "this" against "the", where a word is judged or described
_POINTED_TEXTS = 0.002
_BESIDE_FIRST = 0.08  # of the commonest such noun: in hotels' reviews, "this restaurant" is less
_NAME_TEXTS, _CAPITALS, _OWNED = 0.15, 0.6, 0.05  # shares: of the texts; of a word's uses, twice


def product_nouns(texts: Sequence[str], fewest: int) -> frozenset[str]:
    """The nouns of "love this X" and "these X are", and names such as that of "my Roomba"."""
    pointed, described, uses, capitals, owned, users = (Counter[str]() for _ in range(6))
    for text in texts:
        tokens = _TOKEN.findall(text)
        words = [".", ".", *map(str.lower, tokens), "."]
        users.update(set(words))
        for token, verb, before, word, after in zip(
            tokens, words, words[1:], words[2:], words[3:], strict=False
        ):
            if before not in _BEFORE_NOUNS or not word.isalpha() or len(word) < 2:
                continue
            uses[word] += 1
            capitals[word] += token.istitle()
            owned[word] += before not in _WORDS.determiners
            ends_phrase = after in STOP_WORDS or not after.isalpha()  # unlike "these ear buds"
            if (verb in _WORDS.verdicts and ends_phrase) or after in _WORDS.linking_verbs:
                pointed[word] += before in _WORDS.demonstratives
                described[word] += before in _WORDS.determiners
    often = max(
        fewest, _POINTED_TEXTS * len(texts), _BESIDE_FIRST * max(pointed.values(), default=0)
    )
    nouns = {
        word
        for word, count in uses.items()
        if pointed[word] >= max(often, _POINTED * described[word])
        or (
            users[word] >= max(fewest, _NAME_TEXTS * len(texts))
            and capitals[word] >= _CAPITALS * count
            and owned[word] >= _OWNED * count
        )
    }
    stems = {
        noun.removesuffix("s") for noun in nouns if noun not in STOP_WORDS
    } - _WORDS.vague_nouns
    return frozenset(stems | {f"{stem}s" for stem in stems})
