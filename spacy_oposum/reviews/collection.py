"""The reviews of one run, from any number of exports."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import OposumError
from .duplicates import product_key
from .formats.tables import memory_table
from .layouts import settle_layouts
from .partitions import Batch, Partition, mark_copies
from .records import ReadOptions, Review
from .sources import Export, export_paths, find_files, stage_file
from .staging import MAX_PROBLEMS, Staged, stage_table

__all__ = ["Export", "Mapper", "Reviews", "export_paths", "open_reviews", "stage_reviews"]

# Like the built-in `map`, results in order. It may run the function in other processes.
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
_MANY_FOREIGN = 0.05  # of the records


class Reviews:
    """Cleaned, distinct reviews on disk, in input order, and an account of every other record."""

    def __init__(
        self,
        files: Sequence[Staged],
        options: ReadOptions,
        languages: Collection[str] | None,
        run: Mapper = map,
    ) -> None:
        self._english_only = set(languages or ()) == {"en"}
        self.layouts = settle_layouts(files, options)
        self.kept_columns = next((list(k) for each in self.layouts if (k := each.columns.keep)), [])
        self.by_columns = next((list(by) for each in self.layouts if (by := each.columns.by)), [])
        self.rows = 0
        self.skipped: Counter[str] = Counter()
        self.product_names: dict[str, str] = {}
        self.product_sizes: Counter[str | None] = Counter()  # duplicates included
        self.problems = [(each.file, *p) for each in files for p in each.problems][:MAX_PROBLEMS]
        spellings = _product_spellings(files)
        partitions: list[Partition] = []
        for staged, layout in zip(files, self.layouts, strict=True):
            settled: Any = {"scale": layout.scale, "period": layout.period, "spellings": spellings}
            partitions += [
                p._replace(file=staged.file, numbers_before=self.rows, **settled)
                for p in staged.partitions
            ]
            self.rows += staged.rows
            self.skipped += staged.skipped
            for product, size in staged.product_sizes.items():
                self.product_sizes[product and spellings.get(product, product)] += size
            for product, name in staged.product_names.items():
                self.product_names.setdefault(spellings.get(product, product), name)
        self.mean_chars = sum(staged.chars for staged in files) / (self.product_sizes.total() or 1)
        [self.partitions] = run(mark_copies, [partitions])
        distinct = sum(partition.size for partition in self.partitions)
        self.skipped += Counter(duplicate=len(self) - distinct)

    def __len__(self) -> int:
        return self.rows - self.skipped.total()

    def __iter__(self) -> Iterator[Review]:
        for partition in self.partitions:
            yield from partition.read()

    def batches(self, size: int) -> Iterator[Batch]:
        """All the reviews, `size` at a time."""
        starts = [0, *accumulate(partition.size for partition in self.partitions)]
        for start in range(0, starts[-1], size):
            end = min(start + size, starts[-1])
            first, last = bisect_right(starts, start) - 1, bisect_left(starts, end)
            yield Batch(self.partitions[first:last], start - starts[first], end - start)

    stretches = batches

    def sample(self, size: int) -> list[Review]:
        """Up to `size` reviews, evenly spread over the input."""
        total = len(self)
        size = min(size, total)
        places = [index * total // size for index in reversed(range(size))]
        chosen, start = [], 0
        for partition in self.partitions:
            end = start + partition.size
            reviews = partition.read() if places and places[-1] < end else []
            while places and places[-1] < end:
                chosen.append(reviews[places.pop() - start])
            start = end
        return chosen

    def describe(self) -> list[str]:
        """Lines for the user: each file's columns and scale, then what could not be read."""
        return [layout.describe() for layout in self.layouts] + self.warnings()

    def warnings(self) -> list[str]:
        notes = [note for layout in self.layouts for note in layout.notes]
        for file, row, line, message in self.problems:
            place = f"{file}, line {line} (record {row})" if file else f"Record {row}"
            notes.append(f"{place} {message}.")
        foreign = self.skipped["language"]
        if self._english_only and foreign and foreign >= _MANY_FOREIGN * self.rows:
            notes.append(
                f"Not in English: {foreign:,} of {self.rows:,} records. `summarize --pipeline "
                "multilingual` also reads Spanish, French, German and Dutch."
            )
        return notes

    def require_some(self) -> None:
        """Raises, with the reasons, if there is no review."""
        if len(self):
            return
        reasons = ", ".join(f"{count:,} {why}" for why, count in sorted(self.skipped.items()))
        found = (
            f"Every record was skipped: {reasons}." if self.rows else "The input has no records."
        )
        advice = "Pass a --pipeline for their language." if self.skipped["language"] else ""
        opening = " ".join(filter(None, ["There is no review to analyse.", found, advice]))
        raise OposumError("\n".join([opening, *self.describe()[:10]] if self.rows else [opening]))


def _product_spellings(files: Sequence[Staged]) -> dict[str, str]:
    """The commonest spelling of each product, for those that differ from it in letter case."""
    sizes: Counter[str | None] = Counter()
    for staged in files:
        sizes.update(staged.product_sizes)
    usual: dict[str, str] = {}
    ranked = (product for product, _ in sizes.most_common() if product)
    return {p: spelt for p in ranked if (spelt := usual.setdefault(product_key(p), p)) != p}


@contextmanager
def open_reviews(
    export: Export,
    options: ReadOptions | None = None,
    *,
    languages: Collection[str] | None = ("en",),
) -> Iterator[Reviews]:
    """Reads a path ("-" is standard input), a list of paths, a DataFrame, or records.

    Reviews in other than `languages` are skipped; None keeps all.
    """
    with TemporaryDirectory(prefix="spacy-oposum-") as folder:
        yield stage_reviews(export, options or ReadOptions(), languages, Path(folder))


def stage_reviews(
    export: Export,
    options: ReadOptions,
    languages: Collection[str] | None,
    folder: Path,
    run: Mapper = map,
) -> Reviews:
    """As `open_reviews`, but into a folder of the caller's, and with each file read by `run`."""
    paths = export_paths(export)
    if paths is None:
        records: Any = export
        staged = [stage_table(memory_table(records), options, languages, folder / "0")]
    else:
        stage = partial(stage_file, options=options, languages=languages)
        staged = list(chain.from_iterable(run(stage, find_files(paths, folder))))
    return Reviews(staged, options, languages, run)
