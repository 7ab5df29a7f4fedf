"""The reviews of one run, from any number of exports."""

import os
import shutil
import sys
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..errors import OposumError
from .columns.choice import NoText
from .duplicates import product_key
from .formats.tables import memory_table, open_tables
from .layouts import settle_layouts
from .records import TABLE_SUFFIXES, ReadOptions, Review, bare_name
from .staging import MAX_PROBLEMS, Partition, Staged, Stretch, mark_duplicates, stage_table
from .values.cells import encodable
from .values.questions import names_text

Export = str | os.PathLike[str] | Iterable[Any]
# Like the built-in `map`, results in order. It may run the function in other processes.
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
_STANDARD_INPUT = "-"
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
        self.problems = [problem for staged in files for problem in staged.problems][:MAX_PROBLEMS]
        spellings = _product_spellings(files)
        partitions: list[Partition] = []
        for staged, layout in zip(files, self.layouts, strict=True):
            settled: Any = {"scale": layout.scale, "period": layout.period, "spellings": spellings}
            partitions += [
                p._replace(numbers_before=self.rows, **settled) for p in staged.partitions
            ]
            self.rows += staged.rows
            self.skipped += staged.skipped
            for product, size in staged.product_sizes.items():
                self.product_sizes[product and spellings.get(product, product)] += size
            for product, name in staged.product_names.items():
                self.product_names.setdefault(spellings.get(product, product), name)
        self.mean_chars = sum(staged.chars for staged in files) / (self.product_sizes.total() or 1)
        [duplicates] = run(mark_duplicates, [partitions])
        self.skipped += Counter(duplicate=sum(duplicates))
        self.partitions = [
            partition._replace(size=partition.size - count)
            for partition, count in zip(partitions, duplicates, strict=True)
        ]

    def __len__(self) -> int:
        return self.rows - self.skipped.total()

    def __iter__(self) -> Iterator[Review]:
        for partition in self.partitions:
            yield from partition.read()

    def stretches(self, size: int) -> Iterator[Stretch]:
        """All the reviews, `size` at a time."""
        starts = [0, *accumulate(partition.size for partition in self.partitions)]
        for start in range(0, starts[-1], size):
            end = min(start + size, starts[-1])
            first, last = bisect_right(starts, start) - 1, bisect_left(starts, end)
            yield Stretch(self.partitions[first:last], start - starts[first], end - start)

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
        located = zip(_locate(paths, folder), _labels(paths), strict=True)
        files = [_File(*file, label, folder / str(i)) for i, (file, label) in enumerate(located)]
        tables = run(partial(_stage_file, options=options, languages=languages), files)
        staged = list(chain.from_iterable(tables))
    return Reviews(staged, options, languages, run)


class _File(NamedTuple):
    path: Path
    name: str
    label: str
    prefix: Path


def _stage_file(
    file: _File, *, options: ReadOptions, languages: Collection[str] | None
) -> list[Staged]:
    """Of several sheets or zipped files, those without reviews are left out with a note."""
    found, refusals, names = [], [], []
    with open_tables(file.path, options, name=file.name) as tables:
        for index, table in enumerate(tables):
            prefix = file.prefix.with_name(f"{file.prefix.name}-{index}")
            names.append(table.name)
            table.origin.label = "/".join(filter(None, [file.label, table.origin.label]))
            try:
                found.append(stage_table(table, options, languages, prefix))
            except NoText as refusal:
                refusals.append(refusal)
        if not found:
            raise refusals[0]
    # A list of products has prose too, but under a name such as "description".
    read = [staged for staged in found if any(map(names_text, staged.columns.text))] or found
    read[0].origin.notes += [
        f"{name} was not read: it seems to hold no reviews."
        for name in names
        if all(name != staged.file for staged in read)
    ]
    return read


def export_paths(export: Export) -> list[str] | None:
    """None for records in memory. Strings in a list are paths if they are spelt like files."""
    if isinstance(export, str | os.PathLike):
        return [os.fspath(export)]
    if isinstance(export, Mapping | bytes) or hasattr(export, "readline") or export is None:
        raise OposumError(
            "Reviews come as a path, a list of paths, a DataFrame, or an iterable of dicts or "
            f"texts, not as {type(export).__name__}."
        )
    if isinstance(export, list | tuple) and _are_paths(export):
        return [os.fspath(path) for path in export]
    return None


def _are_paths(items: Sequence[Any]) -> bool:
    """All are spelt like files, or the others stand beside one that exists."""
    paths = [item for item in items if _is_path(item)]
    if not paths or not all(isinstance(item, str | os.PathLike) for item in items):
        return False
    return len(paths) == len(items) or any(map(os.path.exists, paths))


def _is_path(item: Any) -> bool:
    if isinstance(item, str):
        return item == _STANDARD_INPUT or item.lower().endswith((*TABLE_SUFFIXES, ".txt", ".zip"))
    return isinstance(item, os.PathLike)


def _labels(paths: list[str]) -> list[str]:
    """The files as products: their names, with the folders and endings that tell them apart."""
    whole = [Path("stdin" if path == _STANDARD_INPUT else path).absolute() for path in paths]
    bare = [path.with_name(bare_name(path.name)) if path.name else path for path in whole]
    labels = [""] * len(paths)
    for spelt in (bare, whole):
        for depth in range(1, max(len(path.parts) for path in spelt) + 1):
            ends = ["/".join(path.parts[-depth:]) for path in spelt]
            uses = Counter(map(product_key, ends))
            unique = [end if uses[product_key(end)] == 1 else "" for end in ends]
            labels = [label or end for label, end in zip(labels, unique, strict=True)]
    return [encodable(label or path) for label, path in zip(labels, paths, strict=True)]


def _locate(paths: list[str], folder: Path) -> Iterator[tuple[Path, str]]:
    """Each input as a file that can be read again and by other processes, with a name to show."""
    names = Counter(Path(path).name for path in paths)
    seen = set()
    for index, given in enumerate(paths):
        path, copy = Path(given), folder / f"stream-{index}"
        name = os.fsencode(path.name if names[path.name] == 1 else given).decode(errors="replace")
        if path.resolve() in seen:
            raise OposumError(f"{name} is given twice.")
        seen.add(path.resolve())
        if given == _STANDARD_INPUT:
            with copy.open("wb") as target:
                shutil.copyfileobj(sys.stdin.buffer, target)
            yield copy, "stdin"
        elif path.is_dir():
            raise OposumError(f"{given} is a folder. Name the files in it, such as {path}/*.csv.")
        elif not path.exists():
            raise OposumError(f"There is no file {given}.")
        elif path.is_file() and not given.startswith(("/dev/std", "/dev/fd/")):
            yield path.absolute(), name
        else:  # a pipe
            with path.open("rb") as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target)
            yield copy, name
