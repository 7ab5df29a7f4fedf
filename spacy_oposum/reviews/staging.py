"""One pass over an export, which leaves its reviews in small files that any process can read.

The rating scale, the order of day and month, and the duplicates are known only at the end of that
pass, and an export may be a stream that cannot be read twice.
"""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy

from ..errors import OposumError
from .cleaning.review import UNDECODABLE, CleanedReview, Skip, clean_review, read_label
from .cleaning.text import clean_text
from .columns.choice import choose_columns
from .duplicates import DUPLICATE, find_copies
from .formats.encodings import ENCODING_ADVICE
from .limits import MAX_RECORD_CHARS, SAMPLE_RECORDS
from .periods import Period
from .records import Columns, Origin, Part, Problem, ReadOptions, Record, Review, Table
from .scales import Scale
from .values.cells import cell_text, encodable
from .values.dates import Readings, is_relative_date
from .values.ratings import Rating

PARTITION_CHARS = 100_000
PARTITION_REVIEWS = 1_000
MAX_PROBLEMS = 100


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

    def read(self) -> list[Review]:
        """Its reviews, without those that `mark_duplicates` has marked."""
        staged = json.loads(self.path.read_bytes())
        marks = self.path.with_suffix(".firsts")
        firsts = json.loads(marks.read_bytes()) if marks.exists() else [None] * len(staged)
        pairs = zip(staged, firsts, strict=True)
        return [self._finish(cleaned, first) for cleaned, first in pairs if first != DUPLICATE]

    def _finish(self, cleaned: CleanedReview, first: int | None) -> Review:
        row, text, product, rating, date, parts, kept, review_id = cleaned
        number = self.numbers_before + self.rows_before + row - 1
        return Review(
            number=number,
            text=text,
            product=product and self.spellings.get(product, product),
            stars=self.scale.stars(Rating(*rating)) if rating else None,
            date=self.period.date(Readings(*date)) if date else None,
            file=self.file,
            row=self.rows_before + row,
            parts=tuple(Part(a, b, encodable(column), side) for a, b, column, side in parts),
            kept=tuple(kept),
            review_id=review_id,
            repeat_of=None if first == number else first,
        )


class Stretch(NamedTuple):
    """Consecutive reviews, wherever their partitions happen to begin and end."""

    partitions: list[Partition]
    skip: int
    size: int

    def read(self) -> Iterator[Review]:
        reviews = chain.from_iterable(partition.read() for partition in self.partitions)
        return islice(reviews, self.skip, self.skip + self.size)


@dataclass
class Staged:
    """What one pass found."""

    file: str | None
    columns: Columns
    rows: int = 0
    partitions: list[Partition] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    ratings: Counter[Rating] = field(default_factory=Counter)
    dates: Counter[Readings] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # cells that are no "rating" or "date"
    product_names: dict[str, str] = field(default_factory=dict)
    product_sizes: Counter[str | None] = field(default_factory=Counter)  # duplicates included
    chars: int = 0
    origin: Origin = field(default_factory=Origin)

    def extend(self, later: "Staged") -> None:
        """Adds the next stretch of the same table."""
        self.partitions += [p._replace(rows_before=self.rows) for p in later.partitions]
        moved = [p._replace(row=p.row + self.rows, line=p.line + self.rows) for p in later.problems]
        self.problems = (self.problems + moved)[:MAX_PROBLEMS]
        self.rows += later.rows
        self.skipped += later.skipped
        self.ratings += later.ratings
        self.dates += later.dates
        self.unread += later.unread
        self.product_sizes.update(later.product_sizes)
        self.chars += later.chars
        self.product_names = later.product_names | self.product_names


def stage_table(
    table: Table, options: ReadOptions, languages: Collection[str] | None, prefix: Path
) -> Staged:
    """Chooses the columns from the first records, and stages them all."""
    head: list[Record] = []
    chars = 0
    for record in table.records:
        head.append(record)
        chars += sum(len(cell) for cell in record.cells.values() if isinstance(cell, str))
        if len(head) == SAMPLE_RECORDS or chars > 4 * MAX_RECORD_CHARS:
            break
    sample = [record.cells for record in head if record.cells]
    if not sample and (broken := next((record for record in head if record.fault), None)):
        raise OposumError(
            f"No record can be read. The first, at line {broken.line}, {broken.fault}."
        )
    columns = (
        choose_columns(sample, options, table.origin.aliases, table.origin.label)
        if sample
        else Columns()
    )
    staged = stage_records(table.name, chain(head, table.records), columns, languages, prefix)
    staged.origin = table.origin
    return staged


def stage_records(
    file: str | None,
    records: Iterable[Record],
    columns: Columns,
    languages: Collection[str] | None,
    prefix: Path,
) -> Staged:
    """Writes partitions whose paths start with `prefix`."""
    staged = Staged(file, columns)
    pending: list[tuple[CleanedReview, bytes]] = []
    chars = undecodable = 0

    for record in records:
        staged.rows += 1
        try:
            if record.fault:
                raise Skip("broken", record.fault)
            cleaned, fingerprint = clean_review(file, staged.rows, record.cells, columns, languages)
            _note(staged, cleaned, record)
        except Skip as skipped:
            reason, *fault = skipped.args
            staged.skipped[reason] += 1
            undecodable += UNDECODABLE in fault
            if fault and len(staged.problems) < MAX_PROBLEMS:
                staged.problems.append(Problem(file, staged.rows, record.line, *fault))
            continue
        pending.append((cleaned, fingerprint))
        chars += len(cleaned.text)
        if chars >= PARTITION_CHARS or len(pending) == PARTITION_REVIEWS:
            _write(staged, pending, prefix)
            pending, chars = [], 0
    if pending:
        _write(staged, pending, prefix)
    if undecodable > max(1, staged.rows // 100):
        raise OposumError(f"{undecodable:,} records are in another encoding. {ENCODING_ADVICE}")
    return staged


def mark_duplicates(partitions: Sequence[Partition]) -> list[int]:
    """Marks the reviews that came earlier, and gives each partition's number of duplicates."""
    stored = [numpy.load(each.path.with_suffix(".npy")) for each in partitions]
    if not stored:
        return []
    firsts = find_copies(numpy.concatenate([each[:, 1:] for each in stored]).tobytes())
    before = [each.numbers_before + each.rows_before - 1 for each in partitions]
    numbers = numpy.concatenate(
        [s[:, 0].astype(int) + n for s, n in zip(stored, before, strict=True)]
    )
    marks = numpy.where(firsts == DUPLICATE, DUPLICATE, numbers[firsts])
    counts, start = [], 0
    for partition in partitions:
        own = slice(start, start := start + partition.size)
        if (marks[own] != numbers[own]).any():
            partition.path.with_suffix(".firsts").write_text(json.dumps(marks[own].tolist()))
        counts.append(int((marks[own] == DUPLICATE).sum()))
    return counts


def _note(staged: Staged, cleaned: CleanedReview, record: Record) -> None:
    columns = staged.columns
    staged.product_sizes[cleaned.product] += 1
    staged.chars += len(cleaned.text)
    unnamed = columns.product_name and cleaned.product not in staged.product_names
    if unnamed and cleaned.product and (name := read_label(record.cells, columns.product_name)):
        staged.product_names[cleaned.product] = clean_text(name).replace("\n", " ")
    if cleaned.rating:
        staged.ratings[cleaned.rating] += 1
    elif columns.rating and cell_text(record.cells.get(columns.rating)):
        staged.unread["rating"] += 1
    if cleaned.date:
        staged.dates[cleaned.date] += 1
    elif columns.date and (cell := cell_text(record.cells.get(columns.date))):
        staged.unread["relative date" if is_relative_date(cell) else "date"] += 1


def _write(staged: Staged, pending: list[tuple[CleanedReview, bytes]], prefix: Path) -> None:
    path = prefix.with_name(f"{prefix.name}-{len(staged.partitions)}.json")
    path.write_text(json.dumps([cleaned for cleaned, _ in pending]), "ascii")
    marks = b"".join(cleaned.row.to_bytes(8, sys.byteorder) + mark for cleaned, mark in pending)
    numpy.save(path.with_suffix(".npy"), numpy.frombuffer(marks, "u8").reshape(len(pending), -1))
    staged.partitions.append(Partition(path, len(pending), staged.file))
