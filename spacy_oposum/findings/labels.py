"""A point's label and examples: the texts that, read alone, say what its clauses say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from torch import Tensor

from ..models.fast.bundled import BUNDLED
from ..summary.quoting import whole_statement
from ..summary.records import KINDS, Opinion, ScoredReview
from .matching import Matcher, plain

NAMES_FILE = "point_names.txt"  # a kind, a tab and a name on each line
_WORD = re.compile(r"[^\W\d_]{3,}")
_STEM = 5  # letters
_TIDY = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_PROPER_NAME = re.compile(r" [A-ZÀ-Þ]\w")
_STATEMENTS, _NAMES, _EXAMPLES = 24, 8, 6  # tried, tried and kept, for each point
_READ_MEMBERS = 80
_LONGEST_EXAMPLE, _LONGEST_LABEL = 200, 100  # characters
# Worth in cosine, chosen by reading the labels of the coded corpus's development domains.
_PLAIN_LENGTH = range(3, 8)  # words
_WORD_COST = 0.015  # for each one more or fewer
_UNTIDY_COST = 0.05  # for a fragment; for digits or marks; for a proper name
_RARE_WORD_COST = 0.1  # if the other clauses use none of its words
_NAME_BONUS = 0.05  # a name is written to be read alone
_VAGUE_COST = 0.3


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
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A label and examples for each group that has any. Its members come the most central first."""
    uses = [Counter(s for m in group[:_READ_MEMBERS] for s in _stems(m.text)) for group in groups]
    quoted = [dict(islice(_statements(group), _STATEMENTS)) for group in groups]
    named = [_names(kind, stems) for stems in uses]
    texts = [[*statements, *names] for statements, names in zip(quoted, named, strict=True)]
    meanings = matcher.embed([text for own in texts for text in own])
    if not len(meanings):
        return
    sizes, labels = list(map(len, texts)), set()
    clear = meanings.gates.sigmoid()[:, [KINDS.index(kind), -1]].prod(1).split(sizes)
    for place, vectors in enumerate(meanings.vectors.split(sizes)):
        statements, stems = quoted[place], uses[place]
        fits = vectors @ centres[place] - _VAGUE_COST * (1 - clear[place])
        fit = dict(zip(texts[place], fits.tolist(), strict=True))
        worth = {
            text: fit[text] - _cost(text, stems, statements.get(text)) + _NAME_BONUS * is_name
            for text in fit
            for is_name in [text not in statements]
            if plain(text) not in labels
        }
        if statements and worth:
            label = max(worth, key=worth.__getitem__)
            labels.add(plain(label))
            nearest = sorted(statements, key=lambda text: -fit[text])
            yield _as_label(label), tuple(dict.fromkeys([label, *nearest]))[:_EXAMPLES]


def _statements(members: Sequence[Member]) -> Iterator[tuple[str, bool]]:
    """Each distinct statement, and whether it stands alone."""
    seen = set()
    for review, place in members:
        start, end, alone = whole_statement(review.source.text, review.opinions, place)
        clause = review.opinions[place]
        for a, b, whole in ((start, end, alone), (clause.start, clause.end, False)):
            text = " ".join(review.source.text[a:b][:_LONGEST_EXAMPLE].split()).strip(" .,;:!")
            if plain(text) and plain(text) not in seen:
                seen.add(plain(text))
                yield text, whole


def _names(kind: str, uses: Counter[str]) -> list[str]:
    """The plain names of which the clauses use every word, those of the commonest words first."""
    fitting = [name for name, stems in _plain_names(kind).items() if stems <= uses.keys()]
    fitting.sort(key=lambda name: -sum(uses[s] ** 0.5 for s in sorted(_plain_names(kind)[name])))
    return fitting[:_NAMES]


def _cost(text: str, uses: Counter[str], alone: bool | None) -> float:
    length, stems = len(text.split()), sorted(_stems(text))
    off = max(length - _PLAIN_LENGTH[-1], _PLAIN_LENGTH[0] - length, 0)
    faults = (alone is False) + (not _TIDY.fullmatch(text)) + bool(_PROPER_NAME.search(text))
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
