"""The table of opinions: every scored review, on disk, in parts that any process can read."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ..arrow import read_records, write_records
from ..summary.candidates import CANDIDATES, JUDGMENT, judgments, most_salient
from ..summary.records import ScoredReview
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


def write_part(path: Path, reviews: Sequence[ScoredReview], aspects: Sequence[str]) -> Index:
    """`aspects` include "general". It is safe to run again, as a cluster may."""
    write_records(path, ScoredReview, reviews)
    facts = np.array([(r.source.number, len(r.source.text), r.is_repeat) for r in reviews], _REVIEW)
    return Index(path, facts, [review.product for review in reviews], judgments(reviews, aspects))


class OpinionTable:
    """Parts in the order of their reviews. `cap` bounds the candidate quotes of each kind."""

    def __init__(self, indexes: Iterable[Index], cap: int = CANDIDATES) -> None:
        grouping, paths, reviews, kept = Grouping(), [], [], [np.zeros(0, JUDGMENT)]
        for index in indexes:
            paths.append(index.path)
            reviews.append(index.reviews)
            products = np.array(list(map(grouping.add, index.products)), "i4")
            owners = index.reviews["number"].searchsorted(index.judgments["review"])
            index.judgments["product"] = products[owners]
            kept.append(most_salient(index.judgments, cap))
            if sum(map(len, kept)) > 2 * len(kept[0]):  # so sorting takes n log n in all
                kept = [most_salient(np.concatenate(kept), cap)]
        self._reviews = np.concatenate([np.zeros(0, _REVIEW), *reviews])
        quotable = most_salient(np.concatenate(kept), cap)
        quotable = quotable[quotable["review"].argsort(kind="stable")]
        starts = np.cumsum([0, *map(len, reviews)]).tolist()
        cuts = self._reviews["number"].searchsorted(quotable["review"]).searchsorted(starts[1:-1])
        places = (range(*bounds) for bounds in pairwise(starts))
        self.parts = list(map(Part, paths, places, np.split(quotable, cuts)))

    def __len__(self) -> int:
        return len(self._reviews)

    def sample(self, characters: int) -> list[ScoredReview]:
        """About so much text, spread over the distinct reviews by Fibonacci hashing."""
        order = (self._reviews["number"].astype("u8") * np.uint64(0x9E3779B97F4A7C15)).argsort()
        order = order[~self._reviews["repeat"][order]]
        enough = self._reviews["length"][order].cumsum(dtype="i8").searchsorted(characters) + 1
        chosen = np.zeros(len(self), bool)
        chosen[order[:enough]] = True
        return [
            review
            for path, places, _ in self.parts
            for review in read_records(path, ScoredReview, np.flatnonzero(chosen[places]).tolist())
        ]


def table_of(reviews: Iterable[ScoredReview], aspects: Sequence[str], folder: Path) -> OpinionTable:
    """Written by this process."""
    batches = enumerate(minibatch(reviews, _PART_REVIEWS))
    return OpinionTable(write_part(folder / f"{n}.arrow", batch, aspects) for n, batch in batches)
