"""Points: the complaints, praise and requests that say the same thing.

They are found on a bounded sample of the reviews, and every clause is then given its own.
"""

from collections import ChainMap, Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..summary.records import COMPLAINT, KINDS, NEGATIVE, PRAISE, REQUEST, Point, ScoredReview
from .clusters import Clusters, find_clusters
from .labels import keyword_of, label_of
from .product_nouns import product_nouns
from .statements import Statement, StatementReader, Statements

NO_POINT = -1
FEWEST_REVIEWS = 3  # in the sample, of a point
# One statement of each kind is clustered for each review, within these bounds. Time and memory go
# by its square: half a second and 150 MB at most.
_FEWEST_STATEMENTS, _MOST_STATEMENTS = 1200, 3000
_SAMPLE_CHARACTERS = 2_000_000  # hold the most complaints in the review corpora
_NOUN_CHARACTERS = 400_000  # enough to learn what the product is called
_ASPECT_SHARE = 0.4  # of a point's clauses, for an aspect to be the point's


class PointFinder(NamedTuple):
    """Gives clauses their points. Those in `points` are not yet counted."""

    points: list[Point]
    keywords: list[str]  # each point's commonest word
    reader: StatementReader
    clusters: dict[str, Clusters]  # by kind
    places: dict[str, np.ndarray]  # of each cluster in `points`
    sampled: dict[int, list[int]]  # the answers for the sample's reviews, by their numbers

    def assign(self, reviews: Sequence[ScoredReview]) -> list[list[int]]:
        """For each clause, the place of its point in `points`, or NO_POINT."""
        unknown = [review for review in reviews if review.source.number not in self.sampled]
        assigned = _unassigned(unknown)
        if self.points:
            statements = self.reader.read(unknown)
            for kind, clusters in self.clusters.items():
                if kind == COMPLAINT:
                    _claim_requests(statements, unknown, clusters)
                for statement, cluster, _ in _members(statements, kind, clusters):
                    number = unknown[statement.review].source.number
                    assigned[number][statement.clause] = int(self.places[kind][cluster])
        answers = ChainMap(assigned, self.sampled)
        return [answers[review.source.number] for review in reviews]


def sampling_rate(characters: float) -> float:
    """The share of the reviews to find points on, given the length of them all."""
    return _SAMPLE_CHARACTERS / max(characters, _SAMPLE_CHARACTERS)


def lot_of(review: ScoredReview) -> float:
    """From 0 to 1; a review is sampled if this is below the rate. Fibonacci hashing spreads it."""
    return review.source.number * 0x9E3779B97F4A7C15 % 2**64 / 2**64


def find_points(sample: Sequence[ScoredReview], reader: StatementReader) -> PointFinder:
    reviews = sorted(sample, key=lot_of)
    texts = [review.source.text for review in reviews]
    enough = np.cumsum([len(text) for text in texts]).searchsorted(_NOUN_CHARACTERS) + 1
    reader = reader._replace(product_nouns=product_nouns(texts[:enough], FEWEST_REVIEWS))
    statements = reader.read(reviews)
    size = min(max(len(reviews), _FEWEST_STATEMENTS), _MOST_STATEMENTS)
    clusters: dict[str, Clusters] = {}
    groups: dict[tuple[str, int], list[tuple[float, Statement]]] = {}
    for kind in KINDS:
        broad = kind == PRAISE  # it is more alike than complaints, and its detail matters less
        rows, poles = (
            array[: size // 2 if broad else size] for array in _of_kind(statements, kind)
        )
        if len(rows) < FEWEST_REVIEWS:
            continue
        found = find_clusters(
            statements.own[rows], statements.in_context[rows], poles, FEWEST_REVIEWS, broad=broad
        )
        if len(found.centres):
            clusters[kind] = found
            if kind == COMPLAINT:
                _claim_requests(statements, reviews, found)
            for statement, cluster, cosine in _members(statements, kind, found):
                groups.setdefault((kind, cluster), []).append((cosine, statement))

    sizes = {key: len({s.review for _, s in group}) for key, group in groups.items()}
    keywords = {key: keyword_of(group) for key, group in groups.items()}
    taken = {kind: {word for key, word in keywords.items() if key[0] == kind} for kind in clusters}
    places = {kind: np.full(len(found.centres), NO_POINT) for kind, found in clusters.items()}
    finder = PointFinder([], [], reader, clusters, places, _unassigned(reviews))
    for kind, cluster in sorted(groups, key=lambda key: (-sizes[key], key)):
        if sizes[kind, cluster] < FEWEST_REVIEWS:
            break
        group = groups[kind, cluster]
        places[kind][cluster] = place = len(finder.points)
        for _, statement in group:
            finder.sampled[reviews[statement.review].source.number][statement.clause] = place
        label = label_of(group, reviews, taken[kind])
        aspects = _aspects([statement for _, statement in group], reviews)
        finder.points.append(Point(f"p{place + 1}", kind, label, aspects))
        finder.keywords.append(keywords[kind, cluster])
    return finder


def _claim_requests(
    statements: Statements, reviews: Sequence[ScoredReview], complaints: Clusters
) -> None:
    """A request that complains ("Please fix the crash") joins the complaint that it restates."""
    rows, poles = _of_kind(statements, REQUEST)
    if len(rows):
        nearest, _ = complaints.nearest(statements.own[rows], statements.in_context[rows], poles)
        for row in rows[nearest >= 0].tolist():
            item = statements.items[row]
            if reviews[item.review].opinions[item.clause].sentiment == NEGATIVE:
                statements.items[row] = item._replace(kind=COMPLAINT)


def _unassigned(reviews: Sequence[ScoredReview]) -> dict[int, list[int]]:
    return {review.source.number: [NO_POINT] * len(review.opinions) for review in reviews}


def _of_kind(statements: Statements, kind: str) -> tuple[np.ndarray, np.ndarray]:
    """Their rows, and their poles."""
    rows = [row for row, item in enumerate(statements.items) if item.kind == kind]
    return np.array(rows, "int64"), np.array([statements.items[r].poles for r in rows], "int64")


def _members(
    statements: Statements, kind: str, clusters: Clusters
) -> Iterator[tuple[Statement, int, float]]:
    """The statements of a kind that join a cluster, with it and their cosine to it."""
    rows, poles = _of_kind(statements, kind)
    if len(rows):
        nearest, cosines = clusters.nearest(
            statements.own[rows], statements.in_context[rows], poles
        )
        for row, cluster, cosine in zip(
            rows.tolist(), nearest.tolist(), cosines.tolist(), strict=True
        ):
            if cluster >= 0:
                yield statements.items[row], cluster, cosine


def _aspects(group: list[Statement], reviews: Sequence[ScoredReview]) -> tuple[str, ...]:
    counts = Counter(a for s in group for a in reviews[s.review].opinions[s.clause].aspects)
    return tuple(aspect for aspect, n in counts.most_common() if n >= _ASPECT_SHARE * len(group))
