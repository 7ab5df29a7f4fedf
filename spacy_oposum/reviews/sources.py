"""The files that a user names, and which of their sheets or zipped files hold reviews."""

import os
import shutil
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import OposumError
from .columns.flags import NoReviews
from .duplicates import product_key
from .formats.tables import open_tables
from .records import TABLE_SUFFIXES, ReadOptions, bare_name
from .staging import Staged, stage_table
from .values.cells import encodable
from .values.names import SIDES, meaning
from .values.questions import is_question

Export = str | os.PathLike[str] | Iterable[Any]
_STANDARD_INPUT = "-"


class File(NamedTuple):
    path: Path
    name: str
    label: str  # as a product
    prefix: Path  # of its partitions


def find_files(paths: list[str], folder: Path) -> list[File]:
    located = zip(_locate(paths, folder), _labels(paths), strict=True)
    return [File(*file, label, folder / str(i)) for i, (file, label) in enumerate(located)]


def stage_file(
    file: File, *, options: ReadOptions, languages: Collection[str] | None
) -> list[Staged]:
    """Of several sheets or zipped files, those with the best evidence of holding reviews."""
    found, refusals, origins = [], [], {}
    with open_tables(file.path, options, name=file.name) as tables:
        for index, table in enumerate(tables):
            table.origin.label = "/".join(filter(None, [file.label, table.origin.label]))
            origins[table.name] = table.origin
            prefix = file.prefix.with_name(f"{file.prefix.name}-{index}")
            try:
                found.append(stage_table(table, options, languages, prefix))
            except NoReviews as refusal:
                refusals.append(refusal)
        notes = [note for origin in origins.values() for note in origin.notes]
        if refusals and not any(staged.rows for staged in found):
            raise OposumError(" ".join([str(refusals[0]), *notes]))
    best = max(map(_evidence, found))
    read = [staged for staged in found if _evidence(staged) == best]
    for name in origins.keys() - {staged.file for staged in read}:
        if origins[name].is_slight:
            continue
        title = origins[name].sheet
        what = f"The sheet {title!r}" if title else name
        advice = "pass --sheet" if title else "unzip it"
        notes.append(f"{what} was not read: it seems to hold no reviews. If it does, {advice}.")
    for staged in read:
        staged.origin.notes, notes = sorted(notes), []
    if len(read) == 1 and read[0].origin.sheet:
        read[0].file = (read[0].file or "").removesuffix(f"[{read[0].origin.sheet}]")
    return read


def _evidence(staged: Staged) -> int:
    """Lists of customers, orders and products have "Comments" and descriptions too."""
    columns = staged.columns
    said = frozenset().union(*map(meaning, columns.text))
    if not columns.text:
        return -2
    if said & (SIDES | {"review", "feedback", "text"}) or any(map(is_question, columns.text)):
        return 2
    if columns.rating and "description" not in said:
        return 2
    title = meaning(staged.origin.sheet or "")
    if title & {"review", "feedback"}:
        return 2
    return ("comment" in said) - bool(title & {"person", "contact", "staff", "note"})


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
