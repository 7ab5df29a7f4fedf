"""Penalizes a label for words that are rare in its group, or in the bundled plain names."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import inf

import torch
from torch import Tensor

from ..models.fast.bundled import BUNDLED
from ..summary.records import KINDS
from .wording import fillers, stems

NAMES_FILE = "point_names.txt"  # a kind, a tab and a name on each line
_FIGURE = re.compile(r"\d+")
# Costs are in cosine, and were chosen on the coded corpus's development domains.
_COMMON_SHARE = 0.06  # a word in this share of a group's statements has full support, and no cost
_RARE_WORD_COST = 0.02  # for a word with no support; it falls linearly as the support grows
_DOMAIN_WORD_COST = 0.06  # added if the word is domain-specific, as "office" in "Rude office staff"
_FILLER_COST = 0.025  # for a word that a name would do without, such as "also" or "she"
_HALF_SPECIFICITY = 8  # a word in this many plain names has the last two costs halved
# A plain name whose cosine to the group is above this may use words that the group never does.
_TRUSTED_COSINE = 0.78
_SPECIFIC_WORD_MARGIN = 0.2  # added to that cosine, times the word's specificity
_SUPPORT_SLOPE = 1.33  # below that cosine, a word needs this much support per unit of shortfall


def word_costs(
    labels: Sequence[str], said: Tensor, cosines: Tensor, statements: Sequence[str]
) -> Tensor:
    """Each label's cost for rare words and fillers; infinite if a word has too little support.

    A word's support, from 0 to 1, is how often the group's statements use it.
    said: Whether a reviewer wrote each label. cosines: From each label to the group's centre.
    """
    uses = Counter(term for text in statements for term in _terms(text))
    # Two uses in twenty prove less than twenty in two hundred.
    common = max(_COMMON_SHARE * len(statements), 1.5 * len(statements) ** 0.5)
    costs = []
    for label, own, cosine in zip(labels, said.tolist(), cosines.tolist(), strict=True):
        support = {term: min(uses[term] / common, 1) for term in _terms(label)}
        unsupported = any(n <= (0 if own else _min_support(t, cosine)) for t, n in support.items())
        rare = sum(
            (1 - n) * (_RARE_WORD_COST + _DOMAIN_WORD_COST * _specificity(t))
            for t, n in support.items()
        )
        filler = _FILLER_COST * sum(map(_specificity, fillers(label)))
        costs.append(inf if unsupported else rare + filler)
    return torch.tensor(costs)


def _min_support(word: str, cosine: float) -> float:
    """The support that a plain name's word needs: more if it is specific, or the name distant."""
    return _SUPPORT_SLOPE * (_TRUSTED_COSINE + _SPECIFIC_WORD_MARGIN * _specificity(word) - cosine)


def _specificity(word: str) -> float:
    """Near 0 for the words that many domains' names use ("wrong"), and 1 for those that none do."""
    return _HALF_SPECIFICITY / (_HALF_SPECIFICITY + _words_of_names()[word])


def _terms(text: str) -> set[str]:
    return stems(text) | set(_FIGURE.findall(text))


@cache
def plain_names(kind: str) -> dict[str, set[str]]:
    lines = (line.split("\t") for line in (BUNDLED / NAMES_FILE).read_text("utf-8").splitlines())
    return {name: words for own, name in lines if own == kind and (words := stems(name))}


@cache
def _words_of_names() -> Counter[str]:
    names = chain.from_iterable(map(plain_names, KINDS))
    return Counter(word for name in names for word in stems(name) | fillers(name))
