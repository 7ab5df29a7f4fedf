"""One pass over a table, which leaves its cleaned reviews in partitions.

The rating scale, the order of day and month, and the duplicates are known only at the end of that
pass, and an export may be a stream that cannot be read twice.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import OposumError
from .cleaning.boilerplate import find_boilerplate
from .cleaning.review import UNDECODABLE, CleanedReview, Skip, clean_review, read_label
from .cleaning.text import clean_text
from .columns.choice import choose_columns
from .columns.flags import listed
from .formats.encodings import ENCODING_ADVICE
from .limits import MAX_RECORD_CHARS, MAX_REVIEW_CHARS, SAMPLE_RECORDS
from .partitions import Batch, Partition, write_partition
from .records import SINGLE_ROLES, Columns, Origin, Problem, ReadOptions, Record, Table
from .values.cells import cell_text
from .values.contacts import mask_contacts
from .values.dates import Readings, is_relative_date
from .values.ratings import Rating

PARTITION_CHARS = 100_000
PARTITION_REVIEWS = 1_000
MAX_PROBLEMS = 100
_MAX_LATE_SAMPLES = 5
_FEW_BROKEN = 10

Sample = Sequence[dict[str, Any]]


@dataclass
class Staged:
    """What one pass found."""

    file: str | None
    columns: Columns = field(default_factory=Columns)
    origin: Origin = field(default_factory=Origin)
    rows: int = 0
    partitions: list[Partition] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    ratings: Counter[tuple[Rating, Readings | None]] = field(default_factory=Counter)
    dates: Counter[Readings] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # cells that are no "rating" or "date"
    product_names: dict[str, str] = field(default_factory=dict)
    product_sizes: Counter[str | None] = field(default_factory=Counter)  # duplicates included
    chars: int = 0

    def extend(self, later: "Staged") -> None:
        """Adds the next rows of the same table."""
        self.columns = self.columns.extended(later.columns)
        self.partitions += [p._replace(rows_before=self.rows) for p in later.partitions]
        moved = [p._replace(row=p.row + self.rows, line=p.line + self.rows) for p in later.problems]
        self.problems = (self.problems + moved)[:MAX_PROBLEMS]
        self.rows += later.rows
        for counter in ("skipped", "ratings", "dates", "unread", "product_sizes"):
            getattr(self, counter).update(getattr(later, counter))
        self.chars += later.chars
        self.product_names = later.product_names | self.product_names

    def count(self, cleaned: CleanedReview, cells: dict[str, Any]) -> None:
        columns = self.columns
        self.product_sizes[cleaned.product] += 1
        self.chars += len(cleaned.text)
        unnamed = columns.product_name and cleaned.product not in self.product_names
        if unnamed and cleaned.product and (name := read_label(cells, columns.product_name)):
            self.product_names[cleaned.product] = clean_text(name).replace("\n", " ")
        if cleaned.rating:
            self.ratings[cleaned.rating, cleaned.date] += 1
        elif columns.rating and cell_text(cells.get(columns.rating)):
            self.unread["rating"] += 1
        if cleaned.date:
            self.dates[cleaned.date] += 1
        elif columns.date and (cell := cell_text(cells.get(columns.date))):
            self.unread["relative date" if is_relative_date(cell) else "date"] += 1


def stage_table(
    table: Table,
    options: ReadOptions,
    languages: Collection[str] | None,
    prefix: Path,
    sample: Sample | None = None,
) -> Staged:
    """Writes partitions whose paths start with `prefix`.

    sample: The records to choose the columns by, if they are not the table's first.
    """
    staged = Staged(table.name, origin=table.origin)
    pending: list[CleanedReview] = []
    chars = undecodable = 0

    def write() -> None:
        path = prefix.with_name(f"{prefix.name}-{len(staged.partitions)}.arrow")
        staged.partitions.append(write_partition(pending, path))

    for record in _choosing_columns(staged, table.records, options, sample):
        staged.rows += 1
        try:
            if record.fault:
                raise Skip("broken", record.fault)
            cleaned = clean_review(table.name, staged.rows, record.cells, staged.columns, languages)
            staged.count(cleaned, record.cells)
        except Skip as skipped:
            reason, *fault = skipped.args
            staged.skipped[reason] += 1
            undecodable += UNDECODABLE in fault
            if fault and len(staged.problems) < MAX_PROBLEMS:
                staged.problems.append(Problem(staged.rows, record.line, *fault))
            continue
        pending.append(cleaned)
        chars += len(cleaned.text)
        if chars >= PARTITION_CHARS or len(pending) == PARTITION_REVIEWS:
            write()
            pending, chars = [], 0
    if pending:
        write()
    if undecodable > max(1, staged.rows // 100):
        raise OposumError(f"{undecodable:,} records are in another encoding. {ENCODING_ADVICE}")
    if staged.skipped["broken"] > max(_FEW_BROKEN, staged.rows // 2):
        _, line, message = staged.problems[0]
        raise OposumError(f"Most records cannot be read. The first, at line {line}, {message}.")
    return staged


def _choosing_columns(
    staged: Staged, records: Iterable[Record], options: ReadOptions, sample: Sample | None
) -> Iterator[Record]:
    """Sets `staged.columns` before the first record, and again where another column sets in."""
    records = iter(records)
    head = _take_sample(records) if sample is None else []
    sample = list(sample or ())
    for _ in range(1 + _MAX_LATE_SAMPLES):
        sample += [record.cells for record in head if record.cells]
        if sample:
            staged.columns = staged.columns.extended(_understand(sample, options, staged.origin))
        elif broken := next((record for record in head if record.fault), None):
            raise OposumError(
                f"No record can be read. The first, at line {broken.line}, {broken.fault}."
            )
        yield from head
        names = {name for cells in sample for name in cells}
        filled = {name for name in names if any(cell_text(cells.get(name)) for cells in sample)}
        for record in records:
            if any(cell_text(record.cells[name]) for name in record.cells.keys() - filled):
                head = _take_sample(chain([record], records))
                break
            yield record
        else:
            return
    yield from chain(head, records)


def _take_sample(records: Iterator[Record]) -> list[Record]:
    head, chars = [], 0
    for record in records:
        head.append(record)
        chars += sum(len(cell) for cell in record.cells.values() if isinstance(cell, str))
        if len(head) == SAMPLE_RECORDS or chars > 4 * MAX_RECORD_CHARS:
            break
    return head


def _understand(sample: Sample, options: ReadOptions, origin: Origin) -> Columns:
    """The columns, with the boilerplate in them."""
    columns = choose_columns(sample, options, origin)
    found: dict[str, str] = {}
    for name in () if options.keep_boilerplate else columns.text:
        cells = (cell_text(record.get(name)) for record in sample)
        texts = [clean_text(cell) for cell in cells if 0 < len(cell) <= MAX_REVIEW_CHARS]
        found |= find_boilerplate(texts)
    if not found:
        return columns
    shown = listed([mask_contacts(text) for text in found.values()][:10])
    note = f"Left out as text that is added to many reviews: {shown}. See --keep-boilerplate."
    return replace(columns, boilerplate=frozenset(found), notes=(*columns.notes, note))


Stretch = Batch


def stage_records(
    file: str | None,
    records: Iterable[Record],
    columns: Columns,
    languages: Collection[str] | None,
    prefix: Path,
) -> Staged:
    roles = {role: getattr(columns, role) or "none" for role in ("text", *SINGLE_ROLES)}
    options = ReadOptions(by=columns.by, keep=columns.keep, **roles)  # type: ignore[arg-type]
    return stage_table(Table(file, iter(records)), options, languages, prefix)
