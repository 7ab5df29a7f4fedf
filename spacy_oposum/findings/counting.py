"""Gives the table's clauses their points, part by part, and counts what the reviews say."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..codebook import Codebook
from ..summary.candidates import Candidate, PointQuotes, candidates_of
from ..summary.records import GENERAL, ScoredReview
from .arrow_file import read_reviews
from .matching import Assigner, Matcher
from .mentions import Mentions, Row, Subjects
from .points import SAMPLE_CHARACTERS, find_points
from .quote_merit import QuoteMerit
from .table import OpinionTable, Part


def choose_points(
    table: OpinionTable, matcher: Matcher, given: Codebook | None
) -> tuple[Codebook, Assigner]:
    """The given points, and those that a sample of the reviews makes besides."""
    codebook = find_points(table.sample(SAMPLE_CHARACTERS), matcher, given)
    return codebook, Assigner(codebook, matcher)


class Evidence:
    """What summaries need of the reviews besides their counts."""

    def __init__(self) -> None:
        self.candidates: dict[str | None, list[Candidate]] = defaultdict(list)  # by product
        self.targets: dict[str | None, Counter[tuple[str, str]]] = defaultdict(Counter)
        self.point_quotes = PointQuotes()

    def merge(self, later: "Evidence") -> None:
        for product, candidates in later.candidates.items():
            self.candidates[product] += candidates
        for product, targets in later.targets.items():
            self.targets[product].update(targets)
        self.point_quotes.merge(later.point_quotes)


class Counted(NamedTuple):
    """Of one part."""

    rows: list[Row]
    evidence: Evidence


@dataclass(frozen=True)
class Counting:
    """All that a process needs to count a part."""

    assigner: Assigner | None  # without one, there are no points
    subjects: Subjects
    whole_quotes: bool

    def read(self, part: Part) -> Iterator[ScoredReview]:
        """With the points of their clauses."""
        merit = QuoteMerit(self.subjects.entries)
        for batch in read_reviews(part.path):
            assigned = self.assigner.assign(batch) if self.assigner else ()
            for (source, opinions, *_), of_clauses in zip(batch, assigned, strict=False):
                for clause, points in enumerate(of_clauses):
                    if points:
                        merits = merit.of(source.text, opinions[clause], points)
                        opinions[clause] = opinions[clause]._replace(points=points, merits=merits)
            yield from batch

    def count(self, part: Part, reviews: Sequence[ScoredReview]) -> Counted:
        """`reviews` are those that `read` gave."""
        quotable, evidence = defaultdict(list), Evidence()
        for judgment in part.quotable.tolist():
            quotable[judgment[0]].append(judgment)
        aspects = [*self.subjects.aspects, GENERAL]
        for review in reviews:
            if chosen := quotable.get(review.source.number):
                found = candidates_of(review, chosen, aspects, whole=self.whole_quotes)
                evidence.candidates[review.product] += found
            opinions = review.opinions
            if named := {(a, t) for o in opinions for t in o.targets for a, _ in o.signs()}:
                evidence.targets[review.product].update(named)
        evidence.point_quotes.add(reviews, whole=self.whole_quotes)
        return Counted(list(map(self.subjects.row, reviews)), evidence)


class Totals:
    """Of all the parts, which are added in their order."""

    def __init__(self, subjects: Subjects) -> None:
        self.mentions = Mentions(subjects)
        self.evidence = Evidence()

    def add(self, counted: Counted) -> None:
        self.mentions.add(counted.rows)
        self.evidence.merge(counted.evidence)


def count_here(table: OpinionTable, counting: Counting) -> Totals:
    """In this process."""
    totals = Totals(counting.subjects)
    for part in table.parts():
        totals.add(counting.count(part, list(counting.read(part))))
    return totals
