"""Exact counts and a bounded set of candidate quotes, the same however the reviews were split."""

import marshal
from collections import Counter
from collections.abc import Sequence
from heapq import heappush, heappushpop
from typing import NamedTuple
from zlib import crc32

from .records import GENERAL, NEUTRAL, Opinion, Source

CANDIDATES = 50  # kept for each aspect and sentiment


class Candidate(NamedTuple):
    """Compares by salience and then by a hash, so that the order of the reviews plays no part."""

    salience: float
    tie: int
    number: int
    index: int  # type: ignore[assignment]
    source: Source
    opinions: Sequence[Opinion]  # the clause is `opinions[index]`, between its neighbours


# A `Candidate` as it is stored: its review's opinions are packed without their vectors, and its own
# vector comes last. That takes a tenth of the memory, and little time to send between processes.
_Kept = tuple[float, int, int, int, Source, bytes, bytes]


class Tally:
    """What the reviews of one product say. `cap` is the candidates kept of each kind."""

    def __init__(self, cap: int = CANDIDATES) -> None:
        self.cap = cap
        self.months: Counter[str | None] = Counter()  # reviews; None where there is no date
        self.opinions = 0  # clauses that are not neutral
        self.unassigned = 0
        # Reviews by aspect, sentiment and month. A sentiment of None counts any mention.
        self.counts: Counter[tuple[str, str | None, str | None]] = Counter()
        self.targets: Counter[tuple[str, str]] = Counter()
        self._heaps: dict[tuple[str, str], list[_Kept]] = {}  # the weakest first

    @property
    def reviews(self) -> int:
        return self.months.total()

    @property
    def candidates(self) -> dict[tuple[str, str], list[Candidate]]:
        """By aspect and sentiment, in no order. Only a candidate's own clause has its vector."""
        reviews: dict[int, list[Opinion]] = {}

        def unpack(kept: _Kept) -> Candidate:
            salience, tie, number, index, source, packed, vector = kept
            if number not in reviews:
                reviews[number] = [Opinion(*fields) for fields in marshal.loads(packed)]
            opinions = reviews[number]
            opinions[index] = opinions[index]._replace(vector=vector)
            return Candidate(salience, tie, number, index, source, opinions)

        return {kind: list(map(unpack, heap)) for kind, heap in self._heaps.items()}

    def add(self, source: Source, opinions: Sequence[Opinion]) -> None:
        month = source.month
        self.months[month] += 1
        said: set[tuple[str, str | None, str | None]] = set()
        tie, packed = crc32(source.text.encode(errors="replace")), b""
        for index, opinion in enumerate(opinions):
            judges = False
            for aspect, sentiment in opinion.signs():
                said.add((aspect, None, month))
                if sentiment == NEUTRAL:
                    continue
                judges = True
                said.add((aspect, sentiment, month))
                # Rounded, so that the last bits of a float decide nothing.
                salience = round(opinion.salience, 4)
                heap = self._heaps.setdefault((aspect, sentiment), [])
                if len(heap) < self.cap or salience >= heap[0][0]:
                    packed = packed or marshal.dumps([(*o[:7], b"", *o[8:]) for o in opinions])
                    kept = (salience, tie, source.number, index, source, packed, opinion.vector)
                    self._offer(heap, kept)
            if judges:
                self.opinions += 1
                self.unassigned += not opinion.aspects
        self.counts.update(said)
        named = {(a, t) for o in opinions for t in o.targets for a in o.aspects or (GENERAL,)}
        if named:
            self.targets.update(named)

    def merge(self, other: "Tally") -> "Tally":
        """Add the other's reviews to this one, and return it."""
        self.months.update(other.months)
        self.opinions += other.opinions
        self.unassigned += other.unassigned
        self.counts.update(other.counts)
        self.targets.update(other.targets)
        for kind, others in other._heaps.items():
            heap = self._heaps.setdefault(kind, [])
            for kept in others:
                self._offer(heap, kept)
        return self

    def _offer(self, heap: list[_Kept], kept: _Kept) -> None:
        (heappush if len(heap) < self.cap else heappushpop)(heap, kept)
