"""Writes outputs whole or not at all, and never over anything that a user would miss.

An output is made in a scratch folder on its own disk, and then renamed into place. A hidden
file beside it records its digest, which tells our own unchanged files from all others.
"""

import errno
import hashlib
import json
import os
import re
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from .errors import OposumError

RECORD = ".spacy-oposum.json"
RECORD_FORMAT = 1
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_SCRATCH_PREFIX = ".unfinished-"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_LEFT_BY_FILE_BROWSERS = (".DS_Store", "Thumbs.db", "desktop.ini")
# Reports from before digests were recorded are known by how they begin.
_BEGINNINGS = {
    "report.html": r'<!DOCTYPE html>\n<html lang="en">\n(.*\n){3}<title>Review report: ',
    "summaries.json": r'\{"format": 1,\n "pipeline": \{"name": ',
    "opinions.csv": r"\ufefffile,row,product,stars,month,start,end,text,aspects,[^\r\n]*\n",
}

Inputs = Iterable[str | os.PathLike | None]
Recogniser = Callable[[Path], bool]  # whether we wrote a file or folder that has no record


def _is_report_file(path: Path) -> bool:
    if path.name not in _BEGINNINGS or not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return bool(re.match(_BEGINNINGS[path.name], file.read(10_000)))


class Staged:
    """Outputs in the making. `scratch` is for working files, and is deleted in any case."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.folder = scratch / ".new"
        self.folder.mkdir()
        self.written: dict[str, Path] = {}  # where each output went, once the block has ended

    def path(self, name: str) -> Path:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return self.folder / name


@contextmanager
def new_file(path: str | Path, *, inputs: Inputs = ()) -> Iterator[Path]:
    """Gives a path to write, which becomes `path` if the block ends well."""
    path = Path(path).resolve() if Path(path).is_symlink() else Path(path)
    with new_files(path.parent, [path.name], inputs=inputs) as staged:
        yield staged.path(path.name)


@contextmanager
def new_files(
    folder: str | Path,
    names: Collection[str],
    *,
    inputs: Inputs = (),
    renamable: Collection[str] = (),
    recognise: Recogniser = _is_report_file,
) -> Iterator[Staged]:
    """Files or subfolders that appear in `folder` together. Others in it are left alone.

    What may not be replaced is refused before the block runs. For a name in `renamable`,
    the output takes the next number instead, as in codebook-2.yml.
    """
    target = _Target(Path(folder), inputs, recognise)
    target.require_replaceable(name for name in names if name not in renamable)
    with _staging(target.folder) as staged:
        yield staged
        made, moves = [name for name in names if staged.path(name).exists()], {}
        # Again, since one may have been edited meanwhile.
        target.require_replaceable(name for name in made if name not in renamable)
        for name in made:
            final = target.name_for(staged.path(name)) if name in renamable else name
            staged.written[name] = target.folder / (final or name)
            if final:
                moves[final] = staged.path(name)
        target.publish(moves, staged.scratch)


@contextmanager
def new_folder(
    folder: str | Path, *, inputs: Inputs = (), recognise: Recogniser = lambda folder: False
) -> Iterator[Path]:
    """Gives an empty folder to fill, as with a pipeline. It replaces all that `folder` holds."""
    folder = Path(folder)
    unrecorded = folder.is_dir() and not (folder / RECORD).exists() and recognise(folder)
    target = _Target(folder, inputs, lambda path: unrecorded)
    target.require_replaceable(_entries(folder))
    with _staging(folder) as staged:
        yield staged.folder
        target.require_replaceable(_entries(folder))
        moves = {name: staged.path(name) for name in _entries(staged.folder)}
        target.publish(dict.fromkeys(_entries(folder)) | moves, staged.scratch)


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder, by default among the system's, that no stop signal leaves behind."""
    prefix, path = _SCRATCH_PREFIX if parent else "spacy-oposum-", None
    with interruptible():
        try:
            with _uninterrupted():
                path = Path(tempfile.mkdtemp(prefix=prefix, dir=parent)).absolute()
            yield path
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            raise OposumError(
                f"There is no space left for {parent or tempfile.gettempdir()} ({error.strerror}). "
                "Earlier outputs are unchanged. Free some, or choose another --output."
            ) from error
        finally:
            if path:
                with _uninterrupted():
                    shutil.rmtree(path, ignore_errors=True)


@contextmanager
def interruptible() -> Iterator[None]:
    """SIGTERM and SIGHUP act as Ctrl-C does, unless the program has its own use for them."""
    unhandled = [number for number in STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    with _handling(unhandled, signal.default_int_handler):
        yield


class _Target:
    """The folder that outputs go to, and what may be replaced in it."""

    def __init__(self, folder: Path, inputs: Inputs, recognise: Recogniser) -> None:
        if folder.exists() and not folder.is_dir():
            raise OposumError(f"{folder} is a file, not a folder. Choose another --output.")
        self.folder = folder
        self.inputs = [Path(path).resolve() for path in inputs if path and os.path.exists(path)]
        self.recognise = recognise

    def objection(self, name: str) -> str | None:
        path = self.folder / name
        if not path.exists():
            return None
        if any(path.samefile(part) for read in self.inputs for part in (read, *read.parents)):
            return "is an input, which the output would replace"
        if path.is_file() and not path.stat().st_size:
            return None
        if recorded := self.read_record().get(name):
            return None if recorded == _digest(path) else "has been changed since it was written"
        if self.recognise(path):
            return None
        return "is a folder" if path.is_dir() else "exists, and may hold your own work"

    def require_replaceable(self, names: Iterable[str]) -> None:
        for name in names:
            if objection := self.objection(name):
                raise OposumError(
                    f"{self.folder / name} {objection}. Move it, or choose another --output."
                )

    def name_for(self, new: Path) -> str | None:
        """The first name that may be taken, or None if the same file is in the way."""
        if not self.objection(new.name):
            return new.name
        if _digest(self.folder / new.name) == _digest(new):
            return None
        numbered = (f"{new.stem}-{number}{new.suffix}" for number in count(2))
        return next(name for name in numbered if not self.objection(name))

    def read_record(self) -> dict[str, str]:
        try:
            return dict(json.loads((self.folder / RECORD).read_bytes())["sha256"])
        except (OSError, ValueError, LookupError, TypeError):
            return {}

    def publish(self, moves: Mapping[str, Path | None], scratch: Path) -> None:
        """Gives each name its new file, or removes it for None. All succeed or none does."""
        digests = {name: _digest(new) for name, new in moves.items() if new}
        kept = {n: d for n, d in self.read_record().items() if (self.folder / n).exists()}
        record = {"format": RECORD_FORMAT, "sha256": kept | digests}
        (scratch / RECORD).write_text(json.dumps(record, indent=1, sort_keys=True), "ascii")
        (old := scratch / ".old").mkdir()
        renames: list[tuple[Path, Path]] = []
        for name, new in {**moves, RECORD: scratch / RECORD}.items():
            if os.path.lexists(self.folder / name):
                renames.append((self.folder / name, old / str(len(renames))))
            if new:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                _finish(new, like=self.folder / name)
                renames.append((new, self.folder / name))
        _rename_all(renames)


@contextmanager
def _staging(folder: Path) -> Iterator[Staged]:
    missing = list(takewhile(lambda path: not path.exists(), (folder, *folder.parents)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder) as scratch:
            yield Staged(scratch)
    finally:
        for made in missing:
            with suppress(OSError):
                made.rmdir()  # succeeds only if nothing was published


def _entries(folder: Path) -> list[str]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    ignored = (RECORD, _SCRATCH_PREFIX, *_LEFT_BY_FILE_BROWSERS)
    return [name for name in names if not name.startswith(ignored)]


def _digest(path: Path) -> str:
    if not path.is_file():
        listing = {name: _digest(path / name) for name in _entries(path)}
        return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _finish(new: Path, like: Path) -> None:
    """Flushes it to the disk, and gives it the permissions of what it replaces."""
    for name in _entries(new):
        _finish(new / name, like / name)
    if new.is_file():
        with new.open("ab") as file:
            os.fsync(file.fileno())
    if like.exists() and like.is_dir() == new.is_dir():
        if hasattr(os, "chown"):
            with suppress(OSError):  # only a member of the group may
                os.chown(new, -1, like.stat().st_gid)
        shutil.copymode(like, new)


def _rename_all(renames: list[tuple[Path, Path]]) -> None:
    with _uninterrupted():
        for done, (source, destination) in enumerate(renames):
            try:
                os.replace(source, destination)
            except BaseException:  # as when a spreadsheet holds a file open on Windows
                for back, moved in reversed(renames[:done]):
                    os.rename(moved, back)
                raise


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A stop signal waits until the block has ended."""
    received: list[int] = []
    try:
        with _handling(STOP_SIGNALS, lambda number, frame: received.append(number)):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@contextmanager
def _handling(numbers: Iterable[int], handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # only it may set handlers
        numbers = ()
    earlier = {n: signal.signal(n, handler) for n in numbers if signal.getsignal(n) is not None}
    try:
        yield
    finally:
        for number, previous in earlier.items():
            signal.signal(number, previous)
