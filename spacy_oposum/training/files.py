"""What the corpus readers share: where the files are, and their blocks of lines."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO

from ..errors import OposumError

DEFAULT_DATA = Path("assets/corpora")


@contextmanager
def open_corpus(path: Path) -> Iterator[IO[str]]:
    """The file as text. Whatever goes wrong while it is parsed becomes an error that names it."""
    if not path.is_file():
        raise OposumError(
            f"{path} is missing. Name the folder of corpora with --data. docs/results.md says "
            "which `spacy project assets --extra` fetches, and where the others come from."
        )
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield file
    except OposumError:
        raise
    except (ValueError, LookupError, TypeError, EOFError, gzip.BadGzipFile) as error:
        raise OposumError(f"{path} is not in its publisher's format: {error!r}") from error


def blocks(file: IO[str]) -> Iterator[list[str]]:
    """Runs of lines between blank ones."""
    for filled, lines in groupby(map(str.strip, file), bool):
        if filled:
            yield list(lines)
