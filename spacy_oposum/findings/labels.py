"""The texts that may label a point: reviewers' plainest statements, and plain names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import compress
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..lang import in_any_language
from ..summary.quoting import whole_statement
from ..summary.records import COMPLAINT, KINDS, PRAISE, REQUEST, SIGN_OF_KIND
from .label_words import plain_names
from .matching import Matcher, plain
from .sample import Member, Sample
from .wording import stems

_MOST = {COMPLAINT: 700, PRAISE: 200, REQUEST: 100}  # statements, and as many names
_CENTRAL = 20  # more statements for each group
_TIDY = re.compile(r"[^\W\d_]+(?:[ '’/-][^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
_MARKS, _QUOTES = " .,;:!", '"“”'
_COORDINATORS = in_any_language("coordinators")
_SENTENCE_END = re.compile(r"(?:^|[.!?…\n])\W*$")
_LONGEST_EXAMPLE, _LONGEST_LABEL = 200, 100  # characters
# Costs are in cosine, and were chosen on the coded corpus's development domains.
_PLAIN_LENGTH = range(3, 8)  # words
_FAULT = 0.04  # a fragment, a start in mid-sentence, digits or marks, two words too many or few
_BRAND = 3  # faults
_NAME_BONUS = 0.04  # a name is written to be read alone
_UNCLEAR = 0.2  # if, read alone, it is not a specific statement of its kind
_CLEAR = 0.5  # the least chance that it is one


class Statement(NamedTuple):
    cost: float  # of labelling a point with it, in cosine
    text: str  # the clause, as it would stand alone


class Candidates(NamedTuple):
    """Texts that may be a point's label or examples, each read alone."""

    texts: list[str]
    vectors: Tensor
    costs: Tensor  # in cosine
    said: Tensor  # whether a reviewer wrote it
    exemplary: Tensor  # whether it may be an example besides the label


def standing_alone(sample: Sample, rows: np.ndarray, kind: str) -> dict[int, Statement]:
    return {
        row: _statement(sample.members[row], kind, sample.names.keys()) for row in rows.tolist()
    }


def candidates_among(
    sample: Sample, statements: dict[int, Statement], kind: str, matcher: Matcher
) -> Candidates:
    """statements: Of that kind, by row. Recent ones have places of their own, for new faults."""
    rows = list(statements)
    texts, most = [_without(sample.texts[row], sample.company) for row in rows], _MOST[kind]
    own = _plainest(statements.values(), most)
    own |= _plainest(compress(statements.values(), sample.recent[rows]), most // 3)
    names = len(own) * (sample.language == "en")
    return _read_alone(own | _names(texts, kind, names), own.keys(), sample, rows, kind, matcher)


def with_central(
    candidates: Candidates,
    sample: Sample,
    statements: dict[int, Statement],
    groups: Iterable[tuple[np.ndarray, Tensor]],
    kind: str,
    matcher: Matcher,
) -> Candidates:
    """Adds each group's best statements: the plainest of all may say little of any one group.

    groups: The rows of each one's statements, and their cosines to its centre.
    """
    best: list[int] = []
    for rows, cosines in groups:
        top = cosines.topk(min(4 * _CENTRAL, len(rows)))
        near = dict(zip(rows[top.indices.numpy()].tolist(), top.values.tolist(), strict=True))
        best += sorted(near, key=lambda row: statements[row].cost - near[row])[:_CENTRAL]
    known = set(map(plain, candidates.texts))
    new = [statements[row] for row in best if plain(statements[row].text) not in known]
    if not (own := _plainest(new, len(new))):
        return candidates
    more = _read_alone(own, own.keys(), sample, list(statements), kind, matcher)
    columns = map(torch.cat, zip(candidates[1:], more[1:], strict=True))
    return Candidates(candidates.texts + more.texts, *columns)


def _read_alone(
    costs: dict[str, float],
    own: Set[str],
    sample: Sample,
    rows: list[int],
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


def _statement(member: Member, kind: str, brands: Set[str]) -> Statement:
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
    return Statement(_FAULT * sum(faults), text)


def _plainest(statements: Iterable[Statement], most: int) -> dict[str, float]:
    """Each wording once, with its cost."""
    first = {plain(text): (cost, text) for cost, text in sorted(statements, reverse=True)}
    return {text: cost for cost, text in sorted(first.values())[:most]}


def _names(texts: Sequence[str], kind: str, most: int) -> dict[str, float]:
    """The plain names whose rarest word these statements use most, with their cost."""
    uses = Counter(stem for text in texts for stem in stems(text))
    support = {name: min(map(uses.__getitem__, own)) for name, own in plain_names(kind).items()}
    used = sorted((name for name in support if support[name] > 1), key=lambda name: -support[name])
    return dict.fromkeys(used[:most], -_NAME_BONUS)


def as_label(text: str) -> str:
    if len(text) > _LONGEST_LABEL:
        text = text[:_LONGEST_LABEL].rsplit(" ", 1)[0]
    return text.capitalize() if text.isupper() else text[0].upper() + text[1:]
