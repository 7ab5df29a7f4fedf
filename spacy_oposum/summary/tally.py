"""Exact counts and a bounded set of candidate quotes, the same however the reviews were split."""

from collections import Counter
from collections.abc import Sequence
from heapq import heappush, heappushpop
from typing import NamedTuple
from zlib import crc32

from .records import GENERAL, NEUTRAL, Opinion, Source

CANDIDATES = 50  # kept for each aspect and sentiment
_GENERAL = (GENERAL,)


class Candidate(NamedTuple):
    """Compares by salience and then by a hash, so that the order of the reviews plays no part."""

    salience: float
    tie: int
    number: int
    index: int  # type: ignore[assignment]
    source: Source
    opinions: Sequence[Opinion]  # the clause is `opinions[index]`, between its neighbours


class Tally:
    """What the reviews of one product say."""

    def __init__(self) -> None:
        self.months: Counter[str | None] = Counter()  # reviews; None where there is no date
        self.opinions = 0  # clauses that are not neutral
        self.unassigned = 0
        # Reviews by aspect, sentiment and month. A sentiment of None counts any mention.
        self.counts: Counter[tuple[str, str | None, str | None]] = Counter()
        self.targets: Counter[tuple[str, str]] = Counter()
        self.candidates: dict[tuple[str, str], list[Candidate]] = {}  # heaps, the weakest first

    @property
    def reviews(self) -> int:
        return self.months.total()

    def add(self, source: Source, opinions: Sequence[Opinion]) -> None:
        month = source.month
        self.months[month] += 1
        mentioned: set[str] = set()
        said: dict[tuple[str, str], list[int]] = {}
        for index, opinion in enumerate(opinions):
            aspects = opinion.aspects or _GENERAL
            mentioned.update(aspects)
            if opinion.sentiment != NEUTRAL:
                self.opinions += 1
                self.unassigned += not opinion.aspects
                for aspect in aspects:
                    said.setdefault((aspect, opinion.sentiment), []).append(index)
        self.counts.update([(aspect, None, month) for aspect in mentioned])
        self.counts.update([(*kind, month) for kind in said])
        self.targets.update(
            {(a, target) for o in opinions for target in o.targets for a in o.aspects or _GENERAL}
        )
        tie = crc32(source.text.encode(errors="replace"))
        for kind, indexes in said.items():
            for index in indexes:
                # Rounded, so that the last bits of a float decide nothing.
                salience = round(opinions[index].salience, 4)
                heap = self.candidates.setdefault(kind, [])
                if len(heap) < CANDIDATES or salience >= heap[0].salience:
                    _offer(heap, Candidate(salience, tie, source.number, index, source, opinions))

    def merge(self, other: "Tally") -> "Tally":
        """Add the other's reviews to this one, and return it."""
        self.months.update(other.months)
        self.opinions += other.opinions
        self.unassigned += other.unassigned
        self.counts.update(other.counts)
        self.targets.update(other.targets)
        for kind, candidates in other.candidates.items():
            heap = self.candidates.setdefault(kind, [])
            for candidate in candidates:
                _offer(heap, candidate)
        return self


def _offer(heap: list[Candidate], candidate: Candidate) -> None:
    (heappush if len(heap) < CANDIDATES else heappushpop)(heap, candidate)
