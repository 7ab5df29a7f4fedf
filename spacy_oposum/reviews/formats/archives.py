"""The exports within a zip file."""

import shutil
import zlib
from collections.abc import Iterator
from lzma import LZMAError
from tempfile import TemporaryFile
from typing import IO
from zipfile import BadZipFile, ZipFile

from ...errors import OposumError
from ..limits import MAX_UNZIPPED_BYTES
from ..records import TABLE_SUFFIXES

WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
_DAMAGE = (BadZipFile, zlib.error, LZMAError, OSError, EOFError, ValueError, RuntimeError)


def open_zip(stream: IO[bytes]) -> ZipFile:
    try:
        archive = ZipFile(stream)
    except _DAMAGE as error:
        raise OposumError(f"This is a damaged workbook or zip file ({error}).") from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise OposumError(f"A workbook or zip may unzip to {MAX_UNZIPPED_BYTES:,} bytes at most.")
    return archive


def zipped_exports(archive: ZipFile, notes: list[str]) -> Iterator[tuple[str, bool, IO[bytes]]]:
    """Each one's name, whether it is the only one, and a copy that can seek. Adds to `notes`."""
    # macOS and Excel leave files of their own, and plain text beside tables is mostly a README.
    names = [n for n in dict.fromkeys(archive.namelist()) if n.split("/")[-1][:1] not in ".~"]
    texts = [name for name in names if name.lower().endswith(".txt")]
    if not (read := [name for name in names if name.lower().endswith(TABLE_SUFFIXES)] or texts):
        raise OposumError("This zip file holds no CSV, JSON, Excel, Parquet, HTML or text file.")
    notes += [f"{n} was not read. If it holds reviews, unzip it." for n in texts if read != texts]
    for name in read:
        with TemporaryFile() as copy:
            try:
                shutil.copyfileobj(archive.open(name), copy)
            except _DAMAGE as error:
                raise OposumError(f"{name} is damaged or has a password. Unzip it.") from error
            copy.seek(0)
            yield name, len(read) == 1, copy
