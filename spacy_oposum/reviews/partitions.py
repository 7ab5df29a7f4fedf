"""Cleaned reviews on disk, in small Arrow files that any process can read."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import pyarrow
import pyarrow.ipc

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
    file: str | None = None
    numbers_before: int = 0
    rows_before: int = 0
    scale: Scale = Scale()
    period: Period = Period()
    spellings: Mapping[str, str] = {}  # of products that are written in several letter cases
    copies: Mapping[int, int] = {}  # by row: `DUPLICATE`, or the number of its first showing

    def read(self) -> list[Review]:
        """Its reviews, without the duplicates."""
        staged = zip(*(column.to_pylist() for column in self._load().columns[:-1]), strict=True)
        return [self._finish(*each) for each in staged if self.copies.get(each[0]) != DUPLICATE]

    def _load(self) -> Any:
        return pyarrow.ipc.open_stream(self.path.read_bytes()).read_next_batch()

    def _finish(self, row: int, text: str, product: str | None, *details: Any) -> Review:
        rating, readings, parts, kept, review_id = details
        date = readings and self.period.date(Readings(**readings))
        return Review(
            number=self.numbers_before + self.rows_before + row - 1,
            text=text,
            product=product and self.spellings.get(product, product),
            stars=rating and self.scale.stars(Rating(**rating), date),
            date=date,
            file=self.file,
            row=self.rows_before + row,
            parts=tuple(Part(**part) for part in parts),
            kept=tuple(kept),
            review_id=review_id,
            repeat_of=self.copies.get(row),
        )


class Batch(NamedTuple):
    """Consecutive reviews, wherever their partitions happen to begin and end."""

    partitions: list[Partition]
    skip: int
    size: int

    def read(self) -> Iterator[Review]:
        reviews = chain.from_iterable(partition.read() for partition in self.partitions)
        return islice(reviews, self.skip, self.skip + self.size)


def write_partition(reviews: list[CleanedReview], path: Path) -> Partition:
    batch = pyarrow.RecordBatch.from_struct_array(pyarrow.array(reviews, _REVIEW))
    with path.open("wb") as file, pyarrow.ipc.new_stream(file, batch.schema) as writer:
        writer.write_batch(batch)
    return Partition(path, len(reviews))


def mark_copies(partitions: Sequence[Partition]) -> list[Partition]:
    """The same partitions, knowing which of their reviews came earlier."""
    rows, fingerprints = [], []
    for partition in partitions:
        batch = partition._load()
        rows.append(numpy.array(batch["row"]))
        fingerprints.append(b"".join(batch["fingerprint"].to_pylist()))
    starts = [each.numbers_before + each.rows_before - 1 for each in partitions]
    numbers = numpy.concatenate([numpy.zeros(0, int), *map(numpy.add, rows, starts)])
    firsts = find_copies(b"".join(fingerprints))
    firsts = numpy.where(firsts == DUPLICATE, DUPLICATE, numbers[firsts])
    marked, start = [], 0
    for partition, own_rows in zip(partitions, rows, strict=True):
        own = slice(start, start := start + partition.size)
        later = firsts[own] != numbers[own]
        copies = dict(zip(own_rows[later].tolist(), firsts[own][later].tolist(), strict=True))
        size = partition.size - list(copies.values()).count(DUPLICATE)
        marked.append(partition._replace(size=size, copies=copies))
    return marked
