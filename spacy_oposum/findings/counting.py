"""Gives the table's clauses their points, part by part, and counts what the reviews say."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..arrow import read_records
from ..codebook import Codebook
from ..summary.candidates import Candidate, Ranked, best_quotes, candidates_of, point_quotes
from ..summary.records import GENERAL, ScoredReview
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


class Counted(NamedTuple):
    """Of one part."""

    rows: list[Row]
    candidates: list[tuple[str | None, Candidate]]  # each after its product
    targets: Counter[tuple[str | None, str, str]]  # the reviews of a product, aspect and target
    point_quotes: dict[str, list[Ranked]]


class Counting(NamedTuple):
    """All that a process needs to count a part."""

    assigner: Assigner | None  # without one, there are no points
    subjects: Subjects
    whole_quotes: bool

    def read(self, part: Part) -> list[ScoredReview]:
        """With the points of their clauses."""
        reviews, merit = read_records(part.path, ScoredReview), QuoteMerit(self.subjects.entries)
        assigned = self.assigner.assign(reviews) if self.assigner else ()
        for (source, opinions, *_), of_clauses in zip(reviews, assigned, strict=False):
            for clause, points in enumerate(of_clauses):
                if points:
                    merits = merit.of(source.text, opinions[clause], points)
                    opinions[clause] = opinions[clause]._replace(points=points, merits=merits)
        return reviews

    def count_reviews(self, part: Part, reviews: Sequence[ScoredReview]) -> Counted:
        """`reviews` are those that `read` gave."""
        aspects, whole = [*self.subjects.aspects, GENERAL], self.whole_quotes
        targets: Counter[tuple[str | None, str, str]] = Counter()
        for _, opinions, product, *_ in reviews:
            targets.update(
                {(product, a, t) for o in opinions for t in o.targets for a, _ in o.signs()}
            )
        return Counted(
            list(map(self.subjects.row, reviews)),
            list(candidates_of(reviews, part.quotable, aspects, whole=whole)),
            targets,
            point_quotes(reviews, whole=whole),
        )


class Totals:
    """Of all the parts, which are added in their order."""

    def __init__(self, subjects: Subjects) -> None:
        self.mentions = Mentions(subjects)
        self.candidates: dict[str | None, list[Candidate]] = defaultdict(list)  # by product
        self.targets: dict[tuple[str | None, str], Counter[str]] = defaultdict(Counter)
        self.point_quotes: dict[str, list[Ranked]] = defaultdict(list)

    def add(self, counted: Counted) -> None:
        self.mentions.add(counted.rows)
        for product, candidate in counted.candidates:
            self.candidates[product].append(candidate)
        for (product, aspect, target), reviews in counted.targets.items():
            self.targets[product, aspect][target] += reviews
        for point, quotes in counted.point_quotes.items():
            self.point_quotes[point] = best_quotes(self.point_quotes[point] + quotes)


def count_here(table: OpinionTable, counting: Counting) -> Totals:
    """In this process."""
    totals = Totals(counting.subjects)
    for part in table.parts:
        totals.add(counting.count_reviews(part, counting.read(part)))
    return totals
