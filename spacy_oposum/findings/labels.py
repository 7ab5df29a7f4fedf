"""A point's label and examples: the texts that, read alone, say what its clauses say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from torch import Tensor
from torch.nn import functional

from ..codebook import Entry
from ..lang import in_any_language
from ..models.fast.bundled import BUNDLED
from ..summary.quoting import whole_statement
from ..summary.records import KINDS, Opinion, ScoredReview
from .matching import THRESHOLD, Matcher, plain
from .meanings import Meanings

NAMES_FILE = "point_names.txt"  # a kind, a tab and a name on each line
_WORD = re.compile(r"[^\W\d_]{3,}")
_STEM = 5  # letters
_TIDY = re.compile(r"[^\W\d_]+(?:[ '’/-][^\W\d_]+)*")
_PROPER_NAME = re.compile(r" [A-ZÀ-Þ]\w")
_COORDINATORS = in_any_language("coordinators")
_SENTENCE_END = re.compile(r"(?:^|[.!?…\n])\W*$")
_MEMBERS, _STATEMENTS, _NAMES, _EXAMPLES = 80, 20, 8, 6  # read, tried, tried and kept, for a point
_LONGEST_EXAMPLE, _LONGEST_LABEL = 200, 100  # characters
# Worth in cosine, chosen by reading the labels of the coded corpus's development domains.
_PLAIN_LENGTH = range(3, 8)  # words
_WORD_COST = 0.02  # for each one more or fewer
_UNTIDY_COST = 0.06  # for each of: a fragment, a start in mid-sentence, digits or marks, a name
_RARE_WORD_COST = 0.15  # if the other clauses use none of its words
_NAME_BONUS = 0.03  # a name is written to be read alone
_UNCLEAR_COST = 0.6  # if, read alone, it is not a specific statement of its kind
_STRAY = 0.45  # of the label's cosine to the centre, below which a text is no example
# The worse its best texts fit a group, the less its clauses have in common, and the surer of each
# the matcher must be. Below the least fit, they are no point.
_LEAST_FIT, _GOOD_FIT = 0.55, 0.8
_STRICTER, _STRICTEST = 2.0, 0.8


class Member(NamedTuple):
    review: ScoredReview
    place: int

    @property
    def opinion(self) -> Opinion:
        return self.review.opinions[self.place]

    @property
    def text(self) -> str:
        return self.review.source.text[self.opinion.start : self.opinion.end]


def describe(
    groups: Sequence[Sequence[Member]], centres: Tensor, kind: str, matcher: Matcher
) -> Iterator[tuple[Sequence[Member], Entry]]:
    """A point, still without an id, for each clear group. Members come the most central first."""
    offers = [_offers(group[:_MEMBERS], kind) for group in groups]
    rows = matcher.embed([text for costs in offers for text in costs]).rows
    labels = set()
    for group, costs, centre in zip(groups, offers, centres, strict=True):
        texts, meanings, rows = list(costs), Meanings(rows[: len(costs)]), rows[len(costs) :]
        if not texts:
            continue
        # An answer need not say again what its question has said.
        meanings.sides += round(sum(member.opinion.side for member in group) / len(group))
        clear = meanings.gates.sigmoid()[:, [KINDS.index(kind), -1]].prod(1)
        fits = meanings.vectors @ centre - _UNCLEAR_COST * (1 - clear)
        worth = fits - fits.new_tensor([costs[text] + (plain(text) in labels) for text in texts])
        best = int(worth.argmax())
        fit = float(fits[best] + fits.topk(min(_EXAMPLES, len(fits))).values.mean()) / 2
        if fit >= _LEAST_FIT:
            labels.add(plain(texts[best]))
            examples = [texts[i] for i in _examples(meanings.vectors, centre, clear, best)]
            stricter = min(THRESHOLD + _STRICTER * (_GOOD_FIT - fit), _STRICTEST)
            threshold = round(stricter, 2) if fit < _GOOD_FIT else None
            label = _as_label(texts[best])
            yield group, Entry("", kind, label, examples=tuple(examples), threshold=threshold)


def _offers(members: Sequence[Member], kind: str) -> dict[str, float]:
    """The members' plainest statements, and the names that fit them, each with its cost."""
    uses = Counter(stem for member in members for stem in _stems(member.text))
    costs: dict[str, tuple[float, str]] = {}
    for review, place in members:
        source = review.source.text
        start, end, alone = whole_statement(source, review.opinions, place)
        if end - start > _LONGEST_LABEL:
            start, end, alone = *review.opinions[place][:2], False
        text = " ".join(source[start:end][:_LONGEST_EXAMPLE].split()).strip(" .,;:!")
        opens = _SENTENCE_END.search(source[max(start - 4, 0) : start]) is not None
        if plain(text):
            cost = _cost(text, uses) + _UNTIDY_COST * (2 - alone - opens)
            costs.setdefault(plain(text), (cost, text))
    statements = sorted(costs.values())[:_STATEMENTS]
    names = [name for name, stems in _plain_names(kind).items() if stems <= uses.keys()]
    names.sort(key=lambda name: -sum(uses[s] ** 0.5 for s in sorted(_plain_names(kind)[name])))
    named = [(_cost(name, uses) - _NAME_BONUS, name) for name in names[:_NAMES]]
    return {text: cost for cost, text in statements + named} if statements else {}


def _examples(vectors: Tensor, centre: Tensor, clear: Tensor, label: int) -> list[int]:
    """After the label, each is the text that brings their mean nearest to the centre."""
    chosen = [label]
    while len(chosen) < min(_EXAMPLES, len(vectors)):
        nearness = functional.normalize(vectors[chosen].sum(0) + vectors) @ centre
        nearness -= _UNCLEAR_COST * (1 - clear) / _EXAMPLES**2
        nearness[chosen] = -1
        best = int(nearness.argmax())
        if vectors[best] @ centre < _STRAY * vectors[label] @ centre:
            break
        chosen.append(best)
    return chosen


def _cost(text: str, uses: Counter[str]) -> float:
    length, stems = len(text.split()), sorted(_stems(text))
    off = max(length - _PLAIN_LENGTH[-1], _PLAIN_LENGTH[0] - length, 0)
    faults = (not _TIDY.fullmatch(text)) + bool(_PROPER_NAME.search(text))
    faults += 2 * (not _COORDINATORS.isdisjoint(text.lower().split()))  # it may hold two matters
    rare = sum(1 / max(uses[stem], 1) for stem in stems) / max(len(stems), 1)
    return _WORD_COST * off + _UNTIDY_COST * faults + _RARE_WORD_COST * rare


def _as_label(text: str) -> str:
    if len(text) > _LONGEST_LABEL:
        text = text[:_LONGEST_LABEL].rsplit(" ", 1)[0]
    return text.capitalize() if text.isupper() else text[0].upper() + text[1:]


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in _WORD.findall(text.lower())}


@cache
def _plain_names(kind: str) -> dict[str, set[str]]:
    lines = (line.split("\t") for line in (BUNDLED / NAMES_FILE).read_text("utf-8").splitlines())
    return {name: _stems(name) for own, name in lines if own == kind}
