"""Weighs a label's words against those of its group, and those of the bundled plain names."""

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
_RARE_WORD, _COMMON = 0.02, 0.06  # for a word that its group hardly uses; none from this share
_SUBJECT_WORD = 0.06  # more, if it belongs to a subject: the "office" of "Rude office staff"
_FILLER = 0.025  # for a word that a name would do without, such as "also" or "she"
_FAMILIAR = 8  # names that use a word, at which those two costs are halved
_SURE, _ODD_DOUBT = 0.78, 0.2  # the cosine from which a name's words need no use; more if odd
_GROUND = 1.33  # the use that they need, against `_COMMON`, for each unit of cosine short of that


def narrowness(
    labels: Sequence[str], said: Tensor, cosines: Tensor, statements: Sequence[str]
) -> Tensor:
    """What each label costs for words that its group seldom uses, or that plain names seldom do.

    It is infinite where a word has too little ground. cosines: Of each label, to the group.
    """
    uses = Counter(term for text in statements for term in _terms(text))
    # Two uses in twenty prove less than twenty in two hundred.
    common = max(_COMMON * len(statements), 1.5 * len(statements) ** 0.5)
    costs = []
    for label, own, cosine in zip(labels, said.tolist(), cosines.tolist(), strict=True):
        shares = {term: min(uses[term] / common, 1) for term in _terms(label)}
        unfounded = any(n <= (0 if own else _ground(t, cosine)) for t, n in shares.items())
        rare = sum((1 - n) * (_RARE_WORD + _SUBJECT_WORD * _oddness(t)) for t, n in shares.items())
        costs.append(inf if unfounded else rare + _FILLER * sum(map(_oddness, fillers(label))))
    return torch.tensor(costs)


def _ground(word: str, cosine: float) -> float:
    """How much a group must use a word of its name: more for an odd word, or a distant name."""
    return _GROUND * (_SURE + _ODD_DOUBT * _oddness(word) - cosine)


def _oddness(word: str) -> float:
    """Near 0 for the words that many domains' names use ("wrong"), and 1 for those that none do."""
    return _FAMILIAR / (_FAMILIAR + _words_of_names()[word])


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
