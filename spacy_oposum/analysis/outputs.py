"""The output files, which take the place of earlier ones only when all three are whole."""

import errno
import os
import shutil
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from ..errors import OposumError
from ..report import Report, csv_header, html_chunks, json_chunks

REPORT, SUMMARIES, OPINIONS = FILES = ("report.html", "summaries.json", "opinions.csv")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Outputs:
    """Writes into `scratch`, which is on the output's disk so that a rename can finish the job."""

    def __init__(self, folder: Path | None, scratch: Path) -> None:
        self.folder = folder
        self.scratch = scratch
        self._page_parts: list[Path] = []

    def start_rows(self, kept_columns: Sequence[str]) -> None:
        (self.scratch / OPINIONS).write_bytes(csv_header(kept_columns).encode())

    def add_rows(self, part: Path) -> None:
        if self.folder is not None:
            with part.open("rb") as rows, (self.scratch / OPINIONS).open("ab") as whole:
                shutil.copyfileobj(rows, whole)
        part.unlink()
        self._page_parts.append(page_part(part))

    def publish(self, report: Report) -> None:
        if self.folder is None:
            return
        page = html_chunks(report, (part.read_text("ascii") for part in self._page_parts))
        for name, chunks in ((REPORT, page), (SUMMARIES, json_chunks(report))):
            with (self.scratch / name).open("w", encoding="utf-8", newline="") as file:
                file.writelines(chunks)
        for name in FILES:
            with (self.scratch / name).open("ab") as file:
                os.fsync(file.fileno())
        with _uninterrupted():
            # The CSV goes first: held open by a spreadsheet, it is the one likely to refuse.
            for name in reversed(FILES):
                os.replace(self.scratch / name, self.folder / name)


def page_part(rows: Path) -> Path:
    """Where a job puts its reviews for the page, beside its lines of opinions.csv."""
    return rows.with_suffix(".html")


@contextmanager
def open_outputs(folder: Path | None) -> Iterator[Outputs]:
    """Without a folder nothing is kept. A failed run leaves the folder as it found it."""
    made = folder is not None and not folder.exists()
    try:
        if folder is not None:
            _prepare(folder)
        prefix = ".unfinished-" if folder else "spacy-oposum-"
        with TemporaryDirectory(prefix=prefix, dir=folder, ignore_cleanup_errors=True) as name:
            if folder is not None:  # a cluster's workers may run as another user of the group
                shutil.copymode(folder, name)
            yield Outputs(folder, Path(name).absolute())
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise OposumError(
            f"There is no space left for {folder or gettempdir()} ({error.strerror}). "
            "Earlier outputs are unchanged. Free some, or choose another --output."
        ) from error
    finally:
        if made and folder is not None:
            with suppress(OSError):
                folder.rmdir()  # succeeds only if the run left nothing


def _prepare(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise OposumError(f"{folder} is a file. --output names the folder for the three outputs.")
    for name in FILES:
        if (folder / name).is_dir():
            raise OposumError(f"{folder / name} is a folder. Move it, or choose another --output.")
    folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Lets the renames finish together; by then the run has nothing left to interrupt."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    signals = (signal.SIGINT, signal.SIGTERM) if on_main_thread else ()
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in signals}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
