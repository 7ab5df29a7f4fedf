"""The clauses that may be quoted: a bounded number, the same however the reviews were split."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from .quoting import quote_of, says_something
from .records import NEUTRAL, POSITIVE, Quote, ScoredReview
from .selection import Kind

CANDIDATES = 50  # of each product, aspect and sentiment
POINT_QUOTES = 3
_POINT_CANDIDATES = 12  # some will be fragments, or repeat each other

# A row for each clause and aspect that it judges.
JUDGMENT = np.dtype(
    [
        ("review", "i8"),  # its number
        ("clause", "i4"),
        ("product", "i4"),
        ("aspect", "i2"),
        ("positive", "?"),
        ("salience", "f4"),
        ("tie", "u4"),  # a hash, so that the order of the reviews plays no part
    ]
)


class Candidate(NamedTuple):
    kind: Kind
    rank: tuple[float, int, int, int]  # the lowest is the best
    quote: Quote
    stands_alone: bool
    point: str | None  # the best one of its clause


def judgments(reviews: Sequence[ScoredReview], aspects: Sequence[str]) -> np.ndarray:
    """Their `product` is for the caller to fill in."""
    places = {aspect: place for place, aspect in enumerate(aspects)}
    rows = [
        (source.number, clause, 0, places[aspect], sentiment == POSITIVE, opinion.salience, tie)
        for source, opinions, *_ in reviews
        for tie in [crc32(source.text.encode(errors="replace"))]
        for clause, opinion in enumerate(opinions)
        for aspect, sentiment in opinion.signs()
        if sentiment != NEUTRAL
    ]
    table = np.array(rows, JUDGMENT)
    table["salience"] = table["salience"].round(4)  # a float's last bits decide nothing
    return table


def most_salient(table: np.ndarray, cap: int) -> np.ndarray:
    """Up to `cap` judgments of each product, aspect and sentiment."""
    kinds = table["product"].astype("i8") << 17 | table["aspect"].astype("i8") << 1
    kinds |= table["positive"]
    order = np.lexsort([*(table[key] for key in ("clause", "review", "tie", "salience")), kinds])
    ranks = kinds[order].searchsorted(kinds[order], "right") - np.arange(len(order))
    return table[order[ranks <= cap]]


def candidates_of(
    review: ScoredReview, chosen: Iterable[tuple], aspects: Sequence[str], *, whole: bool
) -> Iterator[Candidate]:
    """`chosen` are the review's rows of `most_salient`."""
    for number, clause, _, aspect, _, salience, tie in chosen:
        quote, stands_alone = quote_of(review, clause, aspects[aspect], whole=whole)
        if says_something(quote.text):
            point = next(iter(review.opinions[clause].points), None)
            rank = -salience, -tie, -number, -clause
            yield Candidate((aspects[aspect], quote.sentiment), rank, quote, stands_alone, point)


class PointQuotes:
    """The best quotes of each point, from different reviews."""

    def __init__(self) -> None:
        self._ranked: dict[str, list[tuple[tuple, Quote]]] = {}

    def add(self, reviews: Sequence[ScoredReview], *, whole: bool) -> None:
        clauses: dict[str, list[tuple[int, int, int]]] = {}
        for place, review in enumerate(reviews):
            for clause, opinion in enumerate(() if review.is_repeat else review.opinions):
                for point, merit in zip(opinion.points, opinion.merits, strict=False):
                    clauses.setdefault(point, []).append((-merit, place, clause))
        for point, ranks in clauses.items():
            quotes = []
            for rank, place, clause in sorted(ranks)[:_POINT_CANDIDATES]:
                aspect, _ = reviews[place].opinions[clause].signs()[0]
                quote, stands_alone = quote_of(reviews[place], clause, aspect, whole=whole)
                quotes.append(((not stands_alone, rank, quote.review), quote))
            self._offer(point, quotes)

    def merge(self, later: "PointQuotes") -> None:
        for point, quotes in later._ranked.items():
            self._offer(point, quotes)

    def of(self, point: str) -> tuple[Quote, ...]:
        return tuple(quote for _, quote in self._ranked.get(point, ()))

    def _offer(self, point: str, quotes: list[tuple[tuple, Quote]]) -> None:
        kept: list[tuple[tuple, Quote]] = []
        for rank, quote in sorted([*self._ranked.get(point, ()), *quotes], key=lambda q: q[0]):
            text = quote.text.casefold()
            if all(quote.review != q.review and text != q.text.casefold() for _, q in kept):
                kept.append((rank, quote))
        self._ranked[point] = kept[:POINT_QUOTES]
