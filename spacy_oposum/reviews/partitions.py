"""Cleaned reviews on disk, in small Arrow files that any process can read."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy

from ..arrow import read_records
from .cleaning.review import CleanedReview
from .duplicates import DUPLICATE, find_copies
from .periods import Period
from .records import Review
from .scales import Scale


class Partition(NamedTuple):
    """A run of staged reviews, with all that is needed to finish them."""

    path: Path
    size: int
    rows_before: int = 0
    file: str | None = None
    numbers_before: int = 0
    scale: Scale = Scale()
    period: Period = Period()
    spellings: Mapping[str, str] = {}  # of products that are written in several letter cases
    copies: Mapping[int, int] = {}  # by number: `DUPLICATE`, or the number of its first showing

    def read(self) -> Iterator[Review]:
        """Its reviews, without the duplicates."""
        for staged in read_records(self.path, CleanedReview):
            number = self.number(staged.row)
            if (first := self.copies.get(number)) == DUPLICATE:
                continue
            date = self.period.date(staged.date) if staged.date else None
            stars = self.scale.stars(staged.rating, date) if staged.rating else None
            product = self.spellings.get(staged.product, staged.product) or None
            row = self.rows_before + staged.row
            rest = staged.parts, staged.kept, staged.review_id or None, first
            yield Review(number, staged.text, product, stars, date, self.file, row, *rest)

    def number(self, row: int) -> int:
        return self.numbers_before + self.rows_before + row - 1


class Batch(NamedTuple):
    """Consecutive reviews, wherever their partitions happen to begin and end."""

    partitions: list[Partition]
    skip: int
    size: int

    def read(self) -> Iterator[Review]:
        reviews = chain.from_iterable(partition.read() for partition in self.partitions)
        return islice(reviews, self.skip, self.skip + self.size)


class _Fingerprinted(NamedTuple):
    row: int
    fingerprint: bytes


def mark_copies(partitions: Sequence[Partition]) -> list[Partition]:
    """The same partitions, knowing which of their reviews came earlier."""
    numbers, fingerprints = array("q"), bytearray()
    for partition in partitions:
        for row, fingerprint in read_records(partition.path, _Fingerprinted):
            numbers.append(partition.number(row))
            fingerprints += fingerprint
    places = find_copies(fingerprints)
    first = numpy.where(places == DUPLICATE, DUPLICATE, numpy.take(numbers, places))
    pairs, marked = zip(numbers, map(int, first), strict=True), []
    for partition in partitions:
        copies = {n: earlier for n, earlier in islice(pairs, partition.size) if earlier != n}
        size = partition.size - list(copies.values()).count(DUPLICATE)
        marked.append(partition._replace(size=size, copies=copies))
    return marked
