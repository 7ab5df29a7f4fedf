"""The table of opinions: every scored review, on disk, in parts that any process can read."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ..summary.candidates import CANDIDATES, JUDGMENT, judgments, most_salient
from ..summary.records import ScoredReview
from .arrow_file import read_reviews, write_reviews
from .mentions import Grouping

_PART_REVIEWS = 2000
_REVIEW = np.dtype([("number", "i8"), ("length", "i4"), ("repeat", "?")])


class Index(NamedTuple):
    """What is kept in memory of a part."""

    path: Path
    reviews: np.ndarray  # of _REVIEW
    products: list[str | None]
    judgments: np.ndarray  # of JUDGMENT


class Part(NamedTuple):
    """A part, with what only the whole table could tell about it."""

    path: Path
    places: range  # of its reviews among all
    quotable: np.ndarray  # of JUDGMENT


def write_part(
    path: Path, batches: Iterable[Sequence[ScoredReview]], aspects: Sequence[str]
) -> Index:
    """`aspects` include "general". It is safe to run again, as a cluster may."""
    reviews: list[tuple] = []
    products: list[str | None] = []
    judged = [np.zeros(0, JUDGMENT)]

    def indexed(batch: Sequence[ScoredReview]) -> Sequence[ScoredReview]:
        reviews.extend((r.source.number, len(r.source.text), r.is_repeat) for r in batch)
        products.extend(review.product for review in batch)
        judged.append(judgments(batch, aspects))
        return batch

    write_reviews(path, map(indexed, batches))
    return Index(path, np.array(reviews, _REVIEW), products, np.concatenate(judged))


class OpinionTable:
    """Parts in the order of their reviews. `cap` bounds the candidate quotes of each kind."""

    def __init__(self, indexes: Iterable[Index], cap: int = CANDIDATES) -> None:
        self._paths: list[Path] = []
        grouping = Grouping()
        reviews, quotable = [], [np.zeros(0, JUDGMENT)]
        for index in indexes:
            self._paths.append(index.path)
            reviews.append(index.reviews)
            products = np.array(list(map(grouping.add, index.products)), "i4")
            owners = index.reviews["number"].searchsorted(index.judgments["review"])
            index.judgments["product"] = products[owners]
            quotable.append(most_salient(index.judgments, cap))
            if sum(map(len, quotable)) > 2 * len(quotable[0]):  # so sorting takes n log n in all
                quotable = [most_salient(np.concatenate(quotable), cap)]
        self._starts = np.cumsum([0, *map(len, reviews)]).tolist()
        self._reviews = np.concatenate([np.zeros(0, _REVIEW), *reviews])
        self._quotable = most_salient(np.concatenate(quotable), cap)

    def __len__(self) -> int:
        return len(self._reviews)

    def sample(self, characters: int) -> list[ScoredReview]:
        """About so much text, spread over the distinct reviews by Fibonacci hashing."""
        distinct = self._reviews[~self._reviews["repeat"]]
        numbers, lengths = distinct["number"], distinct["length"]
        order = (numbers.astype("u8") * np.uint64(0x9E3779B97F4A7C15)).argsort()
        enough = lengths[order].cumsum(dtype="i8").searchsorted(characters) + 1
        chosen = set(numbers[order[:enough]].tolist())
        only = chosen if len(chosen) < len(self) else None
        return [r for path in self._paths for batch in read_reviews(path, only) for r in batch]

    def parts(self) -> list[Part]:
        quotable = self._quotable[self._quotable["review"].argsort(kind="stable")]
        cuts = self._reviews["number"].searchsorted(quotable["review"]).searchsorted(self._starts)
        return [
            Part(path, range(start, end), quotable[first:last])
            for path, start, end, first, last in zip(
                self._paths, self._starts, self._starts[1:], cuts, cuts[1:], strict=False
            )
        ]


def table_of(reviews: Iterable[ScoredReview], aspects: Sequence[str], folder: Path) -> OpinionTable:
    """Written by this process."""
    batches = enumerate(minibatch(reviews, _PART_REVIEWS))
    return OpinionTable(write_part(folder / f"{n}.arrow", [batch], aspects) for n, batch in batches)
