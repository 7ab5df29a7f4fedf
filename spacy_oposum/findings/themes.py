"""What the opinions that fit no aspect are about."""

from collections.abc import Iterable
from typing import NamedTuple

from ..reviews.cleaning.languages import is_covered
from ..summary.records import NEUTRAL, POSITIVE, Opinion, Source, Theme, Themes
from .topics import find_terms

SAMPLE_SIZE = 3000
THEMES = 8
_EXAMPLES = 2
_LONGEST_CLAUSE = 300


class _Clause(NamedTuple):
    lot: int
    start: int
    text: str
    positive: bool
    salience: float
    opening: str  # of its review: a clause is too short to tell its language


class UnassignedSample:
    """A bounded sample of unassigned opinions, the same in whatever order and parts they come."""

    def __init__(self) -> None:
        self._clauses: list[_Clause] = []
        self._last_lot = 2**64  # no later one can be in the sample

    def add(self, source: Source, opinions: Iterable[Opinion]) -> None:
        # Fibonacci hashing: distinct reviews draw distinct, evenly spread lots.
        lot = source.number * 0x9E3779B97F4A7C15 % 2**64
        if lot > self._last_lot:
            return
        opening = source.text[:_LONGEST_CLAUSE]
        self._extend(
            _Clause(
                lot,
                opinion.start,
                source.text[opinion.start : opinion.end][:_LONGEST_CLAUSE],
                opinion.sentiment == POSITIVE,
                opinion.salience,
                opening,
            )
            for opinion in opinions
            if not opinion.aspects and opinion.sentiment != NEUTRAL
        )

    def merge(self, other: "UnassignedSample") -> None:
        self._extend(other._clauses)

    def themes(self, *, all_english: bool = True) -> Themes:
        """Of the English reviews alone, since nouns are found by English function words."""
        sample = sorted(self._clauses)[:SAMPLE_SIZE]
        clauses = [clause for clause in sample if all_english or is_covered(clause.opening, ["en"])]
        themes: list[Theme] = []
        covered: set[int] = set()
        for topic in (t for t in find_terms(clause.text for clause in clauses) if t.is_topic):
            if 2 * len(covered.intersection(topic.texts)) > len(topic.texts):
                continue  # mostly the same opinions as a commoner theme
            covered.update(topic.texts)
            themes.append(_theme(topic.word, [clauses[position] for position in topic.texts]))
        return Themes(len(sample), tuple(themes[:THEMES]))

    def _extend(self, clauses: Iterable[_Clause]) -> None:
        self._clauses.extend(clauses)
        if len(self._clauses) > 2 * SAMPLE_SIZE:
            self._clauses = sorted(self._clauses)[:SAMPLE_SIZE]
            self._last_lot = self._clauses[-1].lot


def _theme(name: str, clauses: list[_Clause]) -> Theme:
    positive = sum(clause.positive for clause in clauses)
    best_first = sorted(clauses, key=lambda clause: -clause.salience)
    examples = dict.fromkeys(" ".join(clause.text.split()) for clause in best_first)
    return Theme(name, positive, len(clauses) - positive, tuple(examples)[:_EXAMPLES])
