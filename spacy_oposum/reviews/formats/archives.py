"""The exports within a zip file."""

import lzma
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import IO

from ...errors import OposumError
from ..limits import MAX_UNZIPPED_BYTES
from ..records import TABLE_SUFFIXES

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
)


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(stream)
    except _DAMAGE as error:
        raise OposumError(f"This is a damaged workbook or zip file ({error}).") from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise OposumError(
            f"A workbook or zip file may unzip to {MAX_UNZIPPED_BYTES:,} bytes at most. "
            "Save it as CSV, or unzip it."
        )
    return archive


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())


def export_names(archive: zipfile.ZipFile) -> tuple[list[str], list[str]]:
    """The members to read, and the plain text left out beside them, which is mostly a README."""
    names = [
        name
        for name in dict.fromkeys(archive.namelist())
        if not PurePosixPath(name).name.startswith((".", "~$"))  # left by macOS and by Excel
    ]
    tables = [name for name in names if name.lower().endswith(TABLE_SUFFIXES)]
    texts = [name for name in names if name.lower().endswith(".txt")]
    if not tables and not texts:
        raise OposumError("This zip file holds no CSV, JSON, Excel, Parquet, HTML or text file.")
    return (tables, texts) if tables else (texts, [])


def unzipped(archive: zipfile.ZipFile, names: list[str]) -> Iterator[tuple[str, IO[bytes]]]:
    """Each as a file of its own: readers seek, which within a zip starts over each time."""
    for name in names:
        with TemporaryFile() as copy:
            try:
                with archive.open(name) as member:
                    shutil.copyfileobj(member, copy)
            except _DAMAGE as error:
                raise OposumError(f"{name} is damaged or has a password. Unzip it.") from error
            copy.seek(0)
            yield name, copy
