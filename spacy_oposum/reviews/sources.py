"""The files that a user names, and which of their sheets or zipped files hold reviews."""

import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import OposumError
from .columns.flags import NoReviews
from .duplicates import product_key
from .formats.tables import open_tables
from .records import TABLE_SUFFIXES, Languages, ReadOptions, bare_name
from .staging import Staged, stage_table
from .values.cells import encodable
from .values.names import OPINION, SIDES, meaning
from .values.questions import is_question

Export = str | os.PathLike[str] | Iterable[Any]
_PATH = str | os.PathLike


class File(NamedTuple):
    path: Path  # it can be read again, and by other processes
    name: str
    label: str  # as a product
    prefix: Path  # of its partitions


def export_paths(export: Export) -> list[str] | None:
    """None for records in memory. Strings in a list are paths if they are spelt like files."""
    if isinstance(export, _PATH):
        return [os.fspath(export)]
    if isinstance(export, Mapping | bytes) or hasattr(export, "readline") or export is None:
        raise OposumError(
            "Reviews come as a path, a list of paths, a DataFrame, or an iterable of dicts or "
            f"texts, not as {type(export).__name__}."
        )
    named = isinstance(export, list | tuple) and all(isinstance(e, _PATH) for e in export)
    export = list(export) if named else []
    endings = (*TABLE_SUFFIXES, ".txt", ".zip")
    paths = [e for e in export if not isinstance(e, str) or e == "-" or e.lower().endswith(endings)]
    are_paths = paths and (len(paths) == len(export) or any(map(os.path.exists, paths)))
    return list(map(os.fspath, export)) if are_paths else None


def find_files(paths: list[str], folder: Path) -> list[File]:
    """Pipes are copied into `folder`."""
    names, places = Counter(Path(p).name for p in paths), Counter(map(os.path.realpath, paths))
    files = []
    for index, (given, label) in enumerate(zip(paths, _labels(paths), strict=True)):
        path = Path(given)
        name = "stdin" if given == "-" else encodable(path.name if names[path.name] == 1 else given)
        if places[os.path.realpath(given)] > 1:
            raise OposumError(f"{name} is given twice.")
        if path.is_dir():
            raise OposumError(f"{given} is a folder. Name the files in it, such as {path}/*.csv.")
        if given != "-" and not path.exists():
            raise OposumError(f"There is no file {given}.")
        if not path.is_file() or given == "-" or given.startswith(("/dev/std", "/dev/fd/")):
            source = nullcontext(sys.stdin.buffer) if given == "-" else path.open("rb")
            with source as pipe, (path := folder / f"stream-{index}").open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
        files.append(File(path.absolute(), name, label, folder / str(index)))
    return files


def _labels(paths: list[str]) -> list[str]:
    """The files as products: their names, with the folders and endings that tell them apart."""
    whole = [Path("stdin" if path == "-" else path).absolute().parts for path in paths]
    labels = [""] * len(paths)
    for spelt in ([(*parts[:-1], bare_name(parts[-1])) for parts in whole], whole):
        for depth in range(1, max(map(len, spelt)) + 1):
            ends = ["/".join(parts[-depth:]) for parts in spelt]
            uses = Counter(map(product_key, ends))
            unique = [end if uses[product_key(end)] == 1 else "" for end in ends]
            labels = [label or end for label, end in zip(labels, unique, strict=True)]
    return [encodable(label or path) for label, path in zip(labels, paths, strict=True)]


def stage_file(file: File, options: ReadOptions, languages: Languages) -> list[Staged]:
    """Of several sheets or zipped files, those with the best evidence of holding reviews."""
    found, refusals, origins = [], [], {}
    with open_tables(file.path, options, file.name) as tables:
        for index, table in enumerate(tables):
            table.origin.label = "/".join(filter(None, [file.label, table.origin.label]))
            origins[table.name] = table.origin
            try:
                found.append(stage_table(table, options, languages, Path(f"{file.prefix}-{index}")))
            except NoReviews as refusal:
                refusals.append(str(refusal))
        notes = list(dict.fromkeys(note for origin in origins.values() for note in origin.notes))
        if refusals and not any(staged.rows for staged in found):
            raise OposumError(" ".join([refusals[0], *notes]))
    best = max(map(_evidence, found))
    headers = {staged.columns.header for staged in found if _evidence(staged) == best}
    read = [s for s in found if s.columns.header in headers and _evidence(s) >= min(best, 1.5)]
    for name, origin in origins.items():
        if not origin.is_slight and all(name != staged.file for staged in read):
            advice = "pass --sheet" if origin.sheet else "unzip it"
            notes.append(f"{name} was not read: it seems to hold no reviews. If it does, {advice}.")
    for staged in read:
        staged.origin.notes, notes = notes, []
    if len(read) == 1 and read[0].file:
        read[0].file = read[0].file.removesuffix(f"[{read[0].origin.sheet}]")
    return read


def _evidence(staged: Staged) -> float:
    """Lists of customers, orders and products have "Comments" and descriptions too."""
    name = staged.origin.sheet or (staged.origin.label or "").rpartition("/")[2]
    text, title = staged.columns.text, meaning(name)
    said = frozenset().union(*map(meaning, text), title & {"review", "feedback"})
    rated = staged.columns.rating and not said & {"description", "note"}
    named = said & {*SIDES, "review", "feedback", "text"} or any(map(is_question, text))
    on_topic = title & {*OPINION, "answer", "rating", "metric"} or "survey" in name.lower()
    private = set() if on_topic else title & {"person", "contact", "staff", "note"}
    if text and (rated or named) and not private:
        return 4
    if text and named and "note" not in private:
        return 3
    return bool(text) + ("comment" in said) - bool(private) + 0.5 * bool(rated)
