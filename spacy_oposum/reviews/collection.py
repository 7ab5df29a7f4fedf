"""The reviews of one run, from any number of exports."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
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
from .records import Columns, Languages, ReadOptions, Review
from .sources import Export, export_paths, find_files, stage_file
from .staging import MAX_PROBLEMS, Staged, stage_table

# Like the built-in `map`, results in order. It may run the function in other processes.
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
_MANY_FOREIGN = 0.05  # of the records


class Reviews:
    """Cleaned, distinct reviews on disk, in input order, and an account of every other record."""

    def __init__(
        self, files: Sequence[Staged], options: ReadOptions, languages: Languages, run: Mapper = map
    ) -> None:
        self._english_only = set(languages or ()) == {"en"}
        self.layouts = list(settle_layouts(files, options))
        self._problems = [(each.file, *p) for each in files for p in each.problems][:MAX_PROBLEMS]
        whole, partitions = Staged(None), []
        spellings: dict[str, str] = {}  # filled below
        for staged, layout in zip(files, self.layouts, strict=True):
            settled: Any = layout.file, whole.rows, layout.scale, layout.period, spellings
            partitions += [Partition(*each[:3], *settled) for each in staged.partitions]
            whole.extend(staged)
        self.rows, self.skipped = whole.rows, whole.skipped
        first = next((each.columns for each in self.layouts if each.columns.keep), Columns())
        self.kept_columns, self.by_columns = list(first.keep), list(first.by)
        self.mean_chars = whole.chars / (whole.product_sizes.total() or 1)
        # A product that is written in several letter cases takes the commonest.
        usual: dict[str, str] = {}
        self.product_sizes: Counter[str | None] = Counter()  # duplicates included
        for product, size in whole.product_sizes.most_common():
            if usual.setdefault(product_key(product), product) != product:
                spellings[product] = usual[product_key(product)]
            self.product_sizes[spellings.get(product, product) or None] += size
        self.product_names = {spellings.get(p, p): name for p, name in whole.product_names.items()}
        [self.partitions] = run(mark_copies, [partitions])
        self.skipped += Counter(duplicate=len(self) - sum(p.size for p in self.partitions))

    def __len__(self) -> int:
        return self.rows - self.skipped.total()

    def __iter__(self) -> Iterator[Review]:
        return chain.from_iterable(partition.read() for partition in self.partitions)

    def batches(self, size: int) -> Iterator[Batch]:
        """All the reviews, `size` at a time."""
        starts = [0, *accumulate(partition.size for partition in self.partitions)]
        for start in range(0, starts[-1], size):
            end = min(start + size, starts[-1])
            first, last = bisect_right(starts, start) - 1, bisect_left(starts, end)
            yield Batch(self.partitions[first:last], start - starts[first], end - start)

    def sample(self, size: int) -> list[Review]:
        """Up to `size` reviews, evenly spread over the input."""
        total, size = len(self), min(size, len(self))
        places = {index * total // size for index in range(size)}
        return [review for place, review in enumerate(self) if place in places]

    def describe(self) -> list[str]:
        """Lines for the user: each file's columns and scale, then what could not be read."""
        return [layout.describe() for layout in self.layouts] + self.warnings()

    def warnings(self) -> list[str]:
        notes = [note for layout in self.layouts for note in layout.notes]
        for file, row, line, message in self._problems:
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
        if not self.rows:
            raise OposumError("There is no review to analyse. The input has no records.")
        if not len(self):
            reasons = ", ".join(f"{count:,} {why}" for why, count in sorted(self.skipped.items()))
            advice = " Pass a --pipeline for their language." if self.skipped["language"] else ""
            opening = f"There is no review to analyse. Every record was skipped: {reasons}.{advice}"
            raise OposumError("\n".join([opening, *self.describe()[:10]]))


@contextmanager
def open_reviews(
    export: Export, options: ReadOptions | None = None, *, languages: Languages = ("en",)
) -> Iterator[Reviews]:
    """Reads paths ("-" is standard input), a DataFrame or records. None keeps all languages."""
    with TemporaryDirectory(prefix="spacy-oposum-") as folder:
        yield stage_reviews(export, options or ReadOptions(), languages, Path(folder))


def stage_reviews(
    export: Export, options: ReadOptions, languages: Languages, folder: Path, run: Mapper = map
) -> Reviews:
    """As `open_reviews`, but into a folder of the caller's, and with each file read by `run`."""
    if (paths := export_paths(export)) is None:
        staged = [stage_table(memory_table(export), options, languages, folder / "0")]
    else:
        stage = partial(stage_file, options=options, languages=languages)
        staged = list(chain.from_iterable(run(stage, find_files(paths, folder))))
    return Reviews(staged, options, languages, run)
