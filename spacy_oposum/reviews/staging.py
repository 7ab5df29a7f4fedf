"""One pass over an export, which leaves its reviews in small files that any process can read.

The rating scale, the order of day and month, and the duplicates are known only at the end of that
pass, and an export may be a stream that cannot be read twice.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy

from ..errors import OposumError
from . import drafts
from .cells import cell_text, encodable
from .cleaning import clean_text
from .columns import SAMPLE_RECORDS, choose_columns
from .dates import Month
from .drafts import Draft, Skip, draft_review, read_label
from .limits import MAX_RECORD_CHARS, MAX_REVIEW_CHARS
from .ratings import Rating, to_stars
from .records import Columns, Part, Problem, ReadOptions, Record, Review, Table
from .tables import ENCODING_ADVICE

PARTITION_CHARS = 100_000
PARTITION_REVIEWS = 1_000
MAX_PROBLEMS = 100
_FAULTS = {
    drafts.TOO_LONG: (drafts.TOO_LONG, f"has a text of over {MAX_REVIEW_CHARS:,} characters"),
    drafts.UNDECODABLE: (drafts.BROKEN, "has bytes of another encoding (see --encoding)"),
}


class Partition(NamedTuple):
    """A run of staged reviews, with all that is needed to finish them."""

    path: Path
    size: int
    file: str | None = None
    numbers_before: int = 0
    rows_before: int = 0
    scale: float | None = None
    day_first: bool | None = None

    def read(self) -> list[Review]:
        """Its reviews, without those that `mark_duplicates` has marked."""
        marks = self.path.with_suffix(".duplicates")
        duplicates = set(json.loads(marks.read_bytes())) if marks.exists() else set()
        staged = json.loads(self.path.read_bytes())
        return [self._finish(Draft(*d)) for i, d in enumerate(staged) if i not in duplicates]

    def _finish(self, draft: Draft) -> Review:
        stars = month = None
        if draft.rating and self.scale:
            stars = to_stars(Rating(*draft.rating), self.scale)
        if draft.month:
            month = Month(*draft.month).read_as(self.day_first)
        row = self.rows_before + draft.row
        parts = tuple(Part(a, b, encodable(column), side) for a, b, column, side in draft.parts)
        number = self.numbers_before + row - 1
        return Review(
            number,
            draft.text,
            draft.product,
            stars,
            month,
            self.file,
            row,
            parts,
            tuple(draft.kept),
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
    # Dates that can only be day first (True), only month first (False), or either (None).
    date_orders: Counter[bool | None] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # cells that are no "rating" or "date"
    product_names: dict[str, str] = field(default_factory=dict)
    product_sizes: Counter[str | None] = field(default_factory=Counter)  # duplicates included
    chars: int = 0

    def extend(self, later: "Staged") -> None:
        """Adds the next stretch of the same table."""
        self.partitions += [p._replace(rows_before=self.rows) for p in later.partitions]
        moved = [p._replace(row=p.row + self.rows, line=p.line + self.rows) for p in later.problems]
        self.problems = (self.problems + moved)[:MAX_PROBLEMS]
        self.rows += later.rows
        self.skipped += later.skipped
        self.ratings += later.ratings
        self.date_orders += later.date_orders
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
    columns = choose_columns(sample, options) if sample else Columns()
    return stage_records(table.name, chain(head, table.records), columns, languages, prefix)


def stage_records(
    file: str | None,
    records: Iterable[Record],
    columns: Columns,
    languages: Collection[str] | None,
    prefix: Path,
) -> Staged:
    """Writes partitions whose paths start with `prefix`."""
    staged = Staged(file, columns)
    pending: list[tuple[Draft, bytes]] = []
    chars = undecodable = 0

    def skip(record: Record, reason: str, fault: str | None) -> None:
        staged.skipped[reason] += 1
        if fault and len(staged.problems) < MAX_PROBLEMS:
            staged.problems.append(Problem(file, staged.rows, record.line, fault))

    for record in records:
        staged.rows += 1
        if record.fault:
            skip(record, drafts.BROKEN, record.fault)
            continue
        try:
            draft, fingerprint = draft_review(staged.rows, record.cells, columns, languages)
            _note(staged, draft, record)
        except Skip as skipped:
            reason = skipped.args[0]
            undecodable += reason == drafts.UNDECODABLE
            skip(record, *_FAULTS.get(reason, (reason, None)))
            continue
        pending.append((draft, fingerprint))
        chars += len(draft.text)
        if chars >= PARTITION_CHARS or len(pending) == PARTITION_REVIEWS:
            _write(staged, pending, prefix)
            pending, chars = [], 0
    if pending:
        _write(staged, pending, prefix)
    if undecodable > max(1, staged.rows // 100):
        raise OposumError(f"{undecodable:,} records are in another encoding. {ENCODING_ADVICE}")
    return staged


def mark_duplicates(partitions: Sequence[Partition]) -> list[int]:
    """Marks each review whose fingerprint came earlier, and gives their number a partition."""
    stored = b"".join(p.path.with_suffix(".fingerprints").read_bytes() for p in partitions)
    fingerprints = numpy.frombuffer(stored, dtype=numpy.uint64)
    repeated = fingerprints != 0
    repeated[numpy.unique(fingerprints, return_index=True)[1]] = False
    counts, start = [], 0
    for partition in partitions:
        marks = numpy.flatnonzero(repeated[start : start + partition.size]).tolist()
        if marks:
            partition.path.with_suffix(".duplicates").write_text(json.dumps(marks), "ascii")
        counts.append(len(marks))
        start += partition.size
    return counts


def _note(staged: Staged, draft: Draft, record: Record) -> None:
    columns = staged.columns
    staged.product_sizes[draft.product] += 1
    staged.chars += len(draft.text)
    unnamed = columns.product_name and draft.product not in staged.product_names
    if unnamed and draft.product and (name := read_label(record.cells, columns.product_name)):
        staged.product_names[draft.product] = clean_text(name).replace("\n", " ")
    if draft.rating:
        staged.ratings[draft.rating] += 1
    elif columns.rating and cell_text(record.cells.get(columns.rating)):
        staged.unread["rating"] += 1
    if (month := draft.month) and not (month.day_first and month.month_first):
        staged.date_orders[bool(month.day_first)] += 1
    elif month and not month.read_as(None):
        staged.date_orders[None] += 1
    elif not month and columns.date and cell_text(record.cells.get(columns.date)):
        staged.unread["date"] += 1


def _write(staged: Staged, pending: list[tuple[Draft, bytes]], prefix: Path) -> None:
    path = prefix.with_name(f"{prefix.name}-{len(staged.partitions)}.json")
    path.write_text(json.dumps([draft for draft, _ in pending]), "ascii")
    path.with_suffix(".fingerprints").write_bytes(b"".join(mark for _, mark in pending))
    staged.partitions.append(Partition(path, len(pending), staged.file))
