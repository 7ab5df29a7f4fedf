"""The clauses that may be quoted: a bounded number, the same however the reviews were split."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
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
Ranked = tuple[tuple[bool, int, int], Quote]  # the lowest rank is the best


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
    reviews: Iterable[ScoredReview], chosen: np.ndarray, aspects: Sequence[str], *, whole: bool
) -> Iterator[tuple[str | None, Candidate]]:
    """Each after its product. `chosen` are the reviews' rows of `most_salient`."""
    by_number = {review.source.number: review for review in reviews}
    for number, clause, _, aspect, _, salience, tie in chosen.tolist():
        review = by_number[number]
        quote, stands_alone = quote_of(review, clause, aspects[aspect], whole=whole)
        if says_something(quote.text):
            point = next(iter(review.opinions[clause].points), None)
            kind, rank = (aspects[aspect], quote.sentiment), (-salience, -tie, -number, -clause)
            yield review.product, Candidate(kind, rank, quote, stands_alone, point)


def point_quotes(reviews: Sequence[ScoredReview], *, whole: bool) -> dict[str, list[Ranked]]:
    """The quotes that may be each point's best."""
    clauses = defaultdict(list)
    for place, review in enumerate(reviews):
        for clause, opinion in enumerate(() if review.is_repeat else review.opinions):
            if opinion.points:
                for point, merit in zip(opinion.points, opinion.merits, strict=True):
                    clauses[point].append((-merit, place, clause))

    def ranked(rank: int, place: int, clause: int) -> Ranked:
        aspect, _ = reviews[place].opinions[clause].signs()[0]
        quote, stands_alone = quote_of(reviews[place], clause, aspect, whole=whole)
        return (not stands_alone, rank, quote.review), quote

    return {
        point: best_quotes(ranked(*each) for each in sorted(own)[:_POINT_CANDIDATES])
        for point, own in clauses.items()
    }


def best_quotes(quotes: Iterable[Ranked]) -> list[Ranked]:
    """A few, from different reviews and in different words."""
    kept: list[Ranked] = []
    for rank, quote in sorted(quotes, key=itemgetter(0)):
        text = quote.text.casefold()
        if all(quote.review != other.review and text != other.text.casefold() for _, other in kept):
            kept.append((rank, quote))
            if len(kept) == POINT_QUOTES:
                break
    return kept
