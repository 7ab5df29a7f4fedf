"""The texts that may label a point: reviewers' plainest statements, and plain names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cache
from itertools import chain, compress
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
from .wording import fillers, stems

NAMES_FILE = "point_names.txt"  # a kind, a tab and a name on each line
_MOST = {COMPLAINT: 700, PRAISE: 200, REQUEST: 100}  # statements, and as many names
_CENTRAL = 20  # more statements for each group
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
_RARE_WORD, _COMMON = 0.02, 0.06  # for a word that its group hardly uses; none from this share
_SUBJECT_WORD = 0.06  # more, if it belongs to a subject: the "office" of "Rude office staff"
_FILLER = 0.025  # for a word that a name would do without, such as "also" or "she"
_FAMILIAR = 8  # names that use a word, at which those two costs are halved
_SURE, _ODD_DOUBT = 0.78, 0.2  # the cosine from which a name's words need no use; more if odd
_GROUND = 1.33  # the use that they need, against `_COMMON`, for each unit of cosine short of that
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
    return _read_alone(own | _names(texts, kind, names), own.keys(), sample, rows, kind, matcher)


def with_central(
    candidates: Candidates,
    sample: Sample,
    groups: Iterable[tuple[np.ndarray, Tensor]],
    kind: str,
    matcher: Matcher,
) -> Candidates:
    """Adds each group's best statements: the plainest of all may say little of any one group.

    groups: The rows of each one's statements, and their cosines to its centre.
    """
    best, read = [], []
    for rows, cosines in groups:
        top = cosines.topk(min(4 * _CENTRAL, len(rows)))
        read += (central := rows[top.indices.numpy()].tolist())
        statements = [_statement(sample.members[row], kind, sample.names.keys()) for row in central]
        ranked = sorted(zip(statements, top.values.tolist(), strict=True), key=_shortfall)
        best += [statement for statement, _ in ranked[:_CENTRAL]]
    known = set(map(plain, candidates.texts))
    if not (own := _plainest((each for each in best if plain(each[1]) not in known), len(best))):
        return candidates
    more = _read_alone(own, own.keys(), sample, np.array(read), kind, matcher)
    columns = map(torch.cat, zip(candidates[1:], more[1:], strict=True))
    return Candidates(candidates.texts + more.texts, *columns)


def _shortfall(scored: tuple[tuple[float, str], float]) -> float:
    (cost, _), cosine = scored
    return cost - cosine


def _read_alone(
    costs: dict[str, float],
    own: Set[str],
    sample: Sample,
    rows: np.ndarray,
    kind: str,
    matcher: Matcher,
) -> Candidates:
    """The texts that are clear without their reviews. own: Those that stand in `rows`."""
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
    """How much a group must use a word of its name: the more, the odder it and the farther that."""
    return _GROUND * (_SURE + _ODD_DOUBT * _oddness(word) - cosine)


def _oddness(word: str) -> float:
    """Near 0 for the words that many domains' names use ("wrong"), and 1 for those that none do."""
    return _FAMILIAR / (_FAMILIAR + _words_of_names()[word])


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


@cache
def _words_of_names() -> Counter[str]:
    names = chain.from_iterable(map(_plain_names, KINDS))
    return Counter(word for name in names for word in stems(name) | fillers(name))
