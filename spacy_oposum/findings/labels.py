"""The texts that may label a point: reviewers' plainest statements, and plain names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cache
from itertools import compress
from math import inf
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..lang import in_any_language
from ..models.fast.bundled import BUNDLED
from ..summary.quoting import whole_statement
from ..summary.records import COMPLAINT, KINDS, PRAISE, REQUEST, SIGN_OF_KIND
from .matching import Matcher, plain
from .sample import Member, Sample
from .wording import stems

NAMES_FILE = "point_names.txt"  # a kind, a tab and a name on each line
_MOST = {COMPLAINT: 700, PRAISE: 200, REQUEST: 100}  # statements, and as many names
_TIDY = re.compile(r"[^\W\d_]+(?:[ '’/-][^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
_FIGURE = re.compile(r"\d+")
_MARKS, _QUOTES = " .,;:!", '"“”'
_COORDINATORS = in_any_language("coordinators")
_SENTENCE_END = re.compile(r"(?:^|[.!?…\n])\W*$")
_LONGEST_EXAMPLE, _LONGEST_LABEL = 200, 100  # characters
# Costs are in cosine, and were chosen on the coded corpus's development domains.
_PLAIN_LENGTH = range(3, 8)  # words
_FAULT = 0.04  # a fragment, a start in mid-sentence, digits or marks, two words too many or few
_BRAND = 3  # faults
_NAME_BONUS = 0.04  # a name is written to be read alone
_RARE_WORD, _COMMON = 0.08, 0.06  # for a word that its group hardly uses; none from this share
_RARE = 0.4  # of that share, up to which a word cannot be in a plain name
_UNCLEAR = 0.2  # if, read alone, it is not a specific statement of its kind
_CLEAR = 0.5  # the least chance that it is one


class Candidates(NamedTuple):
    """Texts that may be a point's label or examples, each read alone."""

    texts: list[str]
    vectors: Tensor
    costs: Tensor  # in cosine
    said: Tensor  # whether a reviewer wrote it
    exemplary: Tensor  # whether it may be an example besides the label


def candidates_among(sample: Sample, rows: np.ndarray, kind: str, matcher: Matcher) -> Candidates:
    """rows: Statements of that kind. Recent ones have places of their own, for new faults."""
    texts, most = [_without(sample.texts[row], sample.company) for row in rows], _MOST[kind]
    statements = [_statement(sample.members[row], kind, sample.names.keys()) for row in rows]
    own = _plainest(statements, most)
    own |= _plainest(compress(statements, sample.recent[rows]), most // 3)
    names = len(own) * (sample.language == "en")
    costs = own | _names(texts, kind, names)
    # The company's name would make a bare verdict seem specific, and in an example draws those in.
    read = [_without(text, sample.company) for text in costs]
    said = torch.tensor([text in own for text in costs])
    exemplary = said & torch.tensor([a == b for a, b in zip(costs, read, strict=True)])
    meanings = matcher.embed([rest or text for rest, text in zip(read, costs, strict=True)])
    # An answer need not say again what its question has said.
    meanings.sides += round(float(sample.meanings.sides[rows].float().mean()))
    clear = meanings.gates.sigmoid()[:, [KINDS.index(kind), -1]].prod(1)
    clear *= torch.tensor([bool(rest) for rest in read])
    [kept] = (clear >= _CLEAR).nonzero().T
    total = torch.tensor([*costs.values()]) + _UNCLEAR * (1 - clear)
    clearest = list(compress(costs, (clear >= _CLEAR).tolist()))
    return Candidates(clearest, meanings.vectors[kept], total[kept], said[kept], exemplary[kept])


def _without(text: str, names: Sequence[str]) -> str:
    """In lower case a name may be a plain word, as in "it does not ring"."""
    rest = _LETTERS.sub(
        lambda w: "" if w[0].lower() in names and not w[0].islower() else w[0], text
    )
    return " ".join(rest.split())


def _statement(member: Member, kind: str, brands: Set[str]) -> tuple[float, str]:
    """What it costs to label a point with the clause, and the clause as it would stand alone."""
    (review, place), source = member, member.review.source.text
    start, end, alone = whole_statement(source, review.opinions, place)
    if end - start > _LONGEST_LABEL:
        start, end, alone = *review.opinions[place][:2], False
    text = " ".join(source[start:end][:_LONGEST_EXAMPLE].split()).strip(_MARKS)
    if set(_QUOTES).isdisjoint(unquoted := text.strip(_MARKS + _QUOTES)):
        text = unquoted
    words, length = _LETTERS.findall(text.lower()), text.count(" ") + 1
    faults = [
        max(length - _PLAIN_LENGTH[-1], _PLAIN_LENGTH[0] - length, 0) / 2,
        2 * (member.opinion.sentiment != SIGN_OF_KIND.get(kind, member.opinion.sentiment)),
        not alone,
        not _SENTENCE_END.search(source[max(start - 4, 0) : start]),
        not _TIDY.fullmatch(text),
        2 * (not _COORDINATORS.isdisjoint(words)),  # it may hold two matters
        _BRAND * (not brands.isdisjoint(words)),
    ]
    return _FAULT * sum(faults), text


def _plainest(statements: Iterable[tuple[float, str]], most: int) -> dict[str, float]:
    """Each wording once, with its cost."""
    first = {plain(text): (cost, text) for cost, text in sorted(statements, reverse=True)}
    return {text: cost for cost, text in sorted(first.values())[:most]}


def _names(texts: Sequence[str], kind: str, most: int) -> dict[str, float]:
    """The plain names whose rarest word these statements use most, with their cost."""
    uses = Counter(stem for text in texts for stem in stems(text))
    support = {name: min(map(uses.__getitem__, own)) for name, own in _plain_names(kind).items()}
    used = sorted((name for name in support if support[name] > 1), key=lambda name: -support[name])
    return dict.fromkeys(used[:most], -_NAME_BONUS)


def narrowness(labels: Sequence[str], said: Tensor, statements: Sequence[str]) -> Tensor:
    """What each label costs for words and figures that its group seldom uses.

    It is infinite for one that the group never uses, or that is rare and in no reviewer's label.
    """
    uses = Counter(term for text in statements for term in _terms(text))
    # Two uses in twenty prove less than twenty in two hundred.
    common = max(_COMMON * len(statements), 1.5 * len(statements) ** 0.5)
    costs = []
    for label, own in zip(labels, said.tolist(), strict=True):
        shares = [min(uses[term] / common, 1) for term in _terms(label)]
        unfounded = min(shares, default=1) <= (0 if own else _RARE)
        costs.append(inf if unfounded else _RARE_WORD * (len(shares) - sum(shares)))
    return torch.tensor(costs)


def _terms(text: str) -> set[str]:
    return stems(text) | set(_FIGURE.findall(text))


def as_label(text: str) -> str:
    if len(text) > _LONGEST_LABEL:
        text = text[:_LONGEST_LABEL].rsplit(" ", 1)[0]
    return text.capitalize() if text.isupper() else text[0].upper() + text[1:]


@cache
def _plain_names(kind: str) -> dict[str, set[str]]:
    lines = (line.split("\t") for line in (BUNDLED / NAMES_FILE).read_text("utf-8").splitlines())
    return {name: words for own, name in lines if own == kind and (words := stems(name))}
