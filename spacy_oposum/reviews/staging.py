"""One pass over a table, which leaves its cleaned reviews in partitions.

The rating scale, the order of day and month, and the duplicates are known only at the end of that
pass, and an export may be a stream that cannot be read twice.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..arrow import write_records
from ..errors import OposumError
from .cleaning.boilerplate import find_boilerplate
from .cleaning.review import UNDECODABLE, CleanedReview, Skip, clean_review, read_label
from .cleaning.text import clean_text
from .columns.choice import choose_columns
from .columns.flags import listed
from .formats.encodings import ENCODING_ADVICE
from .limits import MAX_RECORD_CHARS, MAX_REVIEW_CHARS, SAMPLE_RECORDS
from .partitions import Partition
from .records import Columns, Languages, Origin, ReadOptions, Record, Sample, Table
from .values.cells import cell_text
from .values.contacts import mask_contacts
from .values.dates import Readings, is_relative_date
from .values.ratings import Rating

_PARTITION_CHARS, _PARTITION_REVIEWS = 100_000, 1_000
MAX_PROBLEMS = 100
_MAX_LATE_SAMPLES = 5
_FEW_BROKEN = 10


@dataclass
class Staged:
    """What one pass found."""

    file: str | None
    columns: Columns = field(default_factory=Columns)
    origin: Origin = field(default_factory=Origin)
    rows: int = 0
    partitions: list[Partition] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[tuple[int, int, str]] = field(default_factory=list)  # row, line and fault
    ratings: Counter[tuple[Rating, Readings | None]] = field(default_factory=Counter)
    dates: Counter[Readings] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # cells that are no "rating" or "date"
    product_names: dict[str, str] = field(default_factory=dict)
    product_sizes: Counter[str] = field(default_factory=Counter)  # duplicates included
    chars: int = 0

    def extend(self, later: "Staged") -> None:
        """Adds the rows that follow."""
        self.columns = self.columns.extended(later.columns)
        self.partitions += [p._replace(rows_before=self.rows) for p in later.partitions]
        moved = [(row + self.rows, line + self.rows, fault) for row, line, fault in later.problems]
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
    table: Table, options: ReadOptions, languages: Languages, prefix: Path, sample: Sample = ()
) -> Staged:
    """Writes partitions at `prefix`. Columns are chosen by `sample`, or by the first records."""
    staged = Staged(table.name, origin=table.origin)
    reviews = _cleaned(staged, _choosing_columns(staged, table.records, options, sample), languages)
    while some := _take(reviews, _PARTITION_REVIEWS, _PARTITION_CHARS, lambda r: [r.text]):
        path = Path(f"{prefix}-{len(staged.partitions)}.arrow")
        write_records(path, CleanedReview, some)
        staged.partitions.append(Partition(path, len(some)))
    if (count := staged.unread["bytes"]) > max(1, staged.rows // 100):
        raise OposumError(f"{count:,} records are in another encoding. {ENCODING_ADVICE}")
    if staged.skipped["broken"] > max(_FEW_BROKEN, staged.rows // 2):
        _, line, message = staged.problems[0]
        raise OposumError(f"Most records cannot be read. The first, at line {line}, {message}.")
    return staged


def _cleaned(
    staged: Staged, records: Iterator[Record], languages: Languages
) -> Iterator[CleanedReview]:
    """Accounts for every record in `staged`."""
    for line, cells, fault in records:
        staged.rows += 1
        try:
            if fault:
                raise Skip("broken", fault)
            cleaned = clean_review(staged.file, staged.rows, cells, staged.columns, languages)
            staged.count(cleaned, cells)
            yield cleaned
        except Skip as skipped:
            reason, *faults = skipped.args
            staged.skipped[reason] += 1
            staged.unread["bytes"] += UNDECODABLE in faults
            if faults and len(staged.problems) < MAX_PROBLEMS:
                staged.problems.append((staged.rows, line, faults[0]))


def _choosing_columns(
    staged: Staged, records: Iterator[Record], options: ReadOptions, sample: Sample
) -> Iterator[Record]:
    """Sets `staged.columns` before the first record, and again where another column sets in."""
    for attempt in range(1 + _MAX_LATE_SAMPLES):
        size = 0 if sample and not attempt else SAMPLE_RECORDS
        head = _take(records, size, 4 * MAX_RECORD_CHARS, lambda record: record.cells.values())
        if sample := [*sample, *(record.cells for record in head if record.cells)]:
            staged.columns = staged.columns.extended(_understand(sample, options, staged.origin))
        yield from head
        names = {name for cells in sample for name in cells}
        filled = {name for name in names if any(cell_text(cells.get(name)) for cells in sample)}
        for record in records:
            if any(cell_text(record.cells[name]) for name in record.cells.keys() - filled):
                records = chain([record], records)
                break
            yield record
        else:
            return
    yield from records


def _take(items: Iterator[Any], size: int, chars: int, cells: Callable[[Any], Any]) -> list[Any]:
    """The next `size` items, or fewer if their `cells` hold `chars` characters."""
    taken = []
    for item in islice(items, size):
        taken.append(item)
        if (chars := chars - sum(len(cell) for cell in cells(item) if type(cell) is str)) <= 0:
            break
    return taken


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
