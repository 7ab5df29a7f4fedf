"""Cleaned reviews on disk, in small Arrow files that any process can read."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import pyarrow

from ..arrow import to_array
from .cleaning.review import CleanedReview
from .duplicates import DUPLICATE, find_copies
from .periods import Period
from .records import Part, Review
from .scales import Scale
from .values.dates import Readings
from .values.ratings import Rating

_TEXT, _NUMBER, _FLOAT = pyarrow.string(), pyarrow.int64(), pyarrow.float64()


def _struct(record: Any, *kinds: Any) -> Any:
    return pyarrow.struct(list(zip(record._fields, kinds, strict=True)))


_REVIEW = _struct(
    CleanedReview,
    *(_NUMBER, _TEXT, _TEXT),
    _struct(Rating, _FLOAT, _FLOAT, _TEXT),
    _struct(Readings, _TEXT, _TEXT, _TEXT, pyarrow.bool_()),
    pyarrow.list_(_struct(Part, _NUMBER, _NUMBER, _TEXT, _NUMBER)),
    *(pyarrow.list_(_TEXT), _TEXT, pyarrow.binary()),
)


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
        staged = zip(*(column.to_pylist() for column in self._load().columns[:-1]), strict=True)
        for row, text, product, rating, readings, parts, kept, review_id in staged:
            row += self.rows_before
            if (first := self.copies.get(number := self.numbers_before + row - 1)) != DUPLICATE:
                date = readings and self.period.date(Readings(**readings))
                stars = rating and self.scale.stars(Rating(**rating), date)
                product = self.spellings.get(product, product) or None
                rest = tuple(Part(**part) for part in parts), tuple(kept), review_id or None, first
                yield Review(number, text, product, stars, date, self.file, row, *rest)

    def _load(self) -> Any:
        return pyarrow.ipc.open_stream(self.path.read_bytes()).read_next_batch()


class Batch(NamedTuple):
    """Consecutive reviews, wherever their partitions happen to begin and end."""

    partitions: list[Partition]
    skip: int
    size: int

    def read(self) -> Iterator[Review]:
        reviews = chain.from_iterable(partition.read() for partition in self.partitions)
        return islice(reviews, self.skip, self.skip + self.size)


def write_partition(reviews: list[CleanedReview], path: Path) -> Partition:
    batch = pyarrow.RecordBatch.from_struct_array(to_array(reviews, _REVIEW))
    with path.open("wb") as file, pyarrow.ipc.new_stream(file, batch.schema) as writer:
        writer.write_batch(batch)
    return Partition(path, len(reviews))


def mark_copies(partitions: Sequence[Partition]) -> list[Partition]:
    """The same partitions, knowing which of their reviews came earlier."""
    numbers, fingerprints = array("q"), bytearray()
    for partition in partitions:
        batch, before = partition._load(), partition.numbers_before + partition.rows_before
        numbers.extend(before + row - 1 for row in batch["row"].to_pylist())
        fingerprints += b"".join(batch["fingerprint"].to_pylist())
    places = find_copies(fingerprints)
    first = numpy.where(places == DUPLICATE, DUPLICATE, numpy.take(numbers, places))
    pairs, marked = zip(numbers, map(int, first), strict=True), []
    for partition in partitions:
        copies = {n: earlier for n, earlier in islice(pairs, partition.size) if earlier != n}
        size = partition.size - list(copies.values()).count(DUPLICATE)
        marked.append(partition._replace(size=size, copies=copies))
    return marked
