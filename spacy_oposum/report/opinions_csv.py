"""opinions.csv: one row a clause."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, Any
from weakref import finalize

import pyarrow as pa

from ..summary.records import GENERAL, ScoredReview

if TYPE_CHECKING:
    from pandas import DataFrame

_COLUMNS = (
    "file,row,product,stars,month,start,end,text,aspects,sentiment,polarity,salience,targets,"
    "sentiments,request,point,source,points,point_label,repeat"
)
_NOT_TEXT = {
    **dict.fromkeys(("row", "start", "end"), "int64"),
    **dict.fromkeys(("stars", "polarity", "salience"), "float64"),
    **dict.fromkeys(("request", "repeat"), "bool"),
}
_FLAGS = {True: "true", False: "false"}
_CODEC = "zstd"
_MEMORY_BYTES = 30_000_000  # about 100,000 reviews
_FORMULA_STARTS = "=+-@＝＋－＠"
_GUARD = rf"^'(\s*[{re.escape(_FORMULA_STARTS)}])"


class OpinionsCsv:
    """The file, compressed, so that it can be had whether or not it is written.

    A large one lies in a temporary file that has no name, and goes when this object does.
    """

    def __init__(self, kept: Sequence[str] = (), export: Any = None) -> None:
        self.kept = kept
        self.index = export.index if hasattr(export, "iat") else None  # pandas', and not Dask's
        self._file = SpooledTemporaryFile(_MEMORY_BYTES)  # noqa: SIM115
        self._sizes: list[int] = []
        finalize(self, self._file.close)

    def __reduce__(self) -> tuple:
        return type(self), (self.kept,), {"index": self.index}, self._parts()

    def append(self, part: bytes) -> None:
        """`part` comes from `compressed_rows`."""
        self._sizes.append(self._file.write(part))

    def extend(self, parts: Iterable[bytes]) -> None:
        for part in parts:
            self.append(part)

    def write(self, path: Path) -> None:
        with path.open("wb") as file:
            self._copy_to(file)

    def to_frame(self) -> "DataFrame":
        """Text is as it was written: "NA" and "007" stay, and no apostrophe guards a formula."""
        import pandas

        self._copy_to(file := BytesIO())
        file.seek(0)
        types = defaultdict(lambda: "str", _NOT_TEXT)
        frame = pandas.read_csv(file, dtype=types, keep_default_na=False, na_values="")
        for name in frame.columns.difference(list(_NOT_TEXT)):
            frame[name] = frame[name].str.replace(_GUARD, r"\1", regex=True)
        return frame if self.index is None else frame.set_axis(self.index[frame["row"] - 1])

    def _copy_to(self, file: IO[bytes]) -> None:
        file.write(csv_header(self.kept).encode())
        for part in self._parts():
            copyfileobj(pa.input_stream(pa.py_buffer(part), _CODEC), file)

    def _parts(self) -> Iterator[bytes]:
        self._file.seek(0)
        return map(self._file.read, self._sizes)


def csv_header(kept_columns: Sequence[str]) -> str:
    """A kept column whose name is taken, such as "source", becomes "source (input)"."""
    taken, cells = set(_COLUMNS.split(",")), ""
    for name in kept_columns:
        while name in taken:
            name += " (input)"
        taken.add(name)
        cells += f",{_cell(name)}"
    return f"\ufeff{_COLUMNS}{cells}\n"  # Excel needs the byte order mark to read UTF-8


def compressed_rows(reviews: Sequence[ScoredReview], labels: Mapping[str, str]) -> bytes:
    lines = "".join(csv_rows(review, labels) for review in reviews)
    return pa.compress(lines.encode(), _CODEC, asbytes=True)


def csv_rows(review: ScoredReview, labels: Mapping[str, str]) -> str:
    """The lines of one review. `labels` are the points', by their ids."""
    # Formatted directly: the csv module would go through the review's cells again for each clause.
    source = review.source
    stars = "" if source.stars is None else f"{source.stars:.3g}"
    first = (
        f"{_name_cell(source.file)},{source.row or ''},{_name_cell(review.product)},{stars},"
        f"{source.month or ''}"
    )
    last = ",".join([_FLAGS[review.is_repeat], *map(_cell, review.kept)])
    return "".join(
        f"{first},{o.start},{o.end},{_cell(source.text[o.start : o.end])},"
        f"{_list_cell(o.aspects) or GENERAL},{o.sentiment},{o.polarity:z.3f},{o.salience:z.3f},"
        f"{_list_cell(o.targets)},{'|'.join(o.sentiments or [sign for _, sign in o.signs()])},"
        f"{_FLAGS[o.request]},{_list_cell(o.points[:1])},{_name_cell(o.source)},"
        f"{_list_cell(o.points)},{_name_cell(labels[o.points[0]]) if o.points else ''},{last}\n"
        for o in review.opinions
    )


def as_text(value: str) -> str:
    """A cell's value that no spreadsheet takes for a formula."""
    start = value.lstrip()[:1]
    return "'" + value if start and start in _FORMULA_STARTS else value


@lru_cache(maxsize=4096)
def _list_cell(values: tuple[str, ...]) -> str:
    """A bar within a name is written as a broken one, so that the lists of a row line up."""
    return _cell("|".join(value.replace("|", "¦") for value in values))


def _cell(text: str | None) -> str:
    """Quoted, and on one line."""
    if not text:
        return ""
    if not text.isprintable():
        text = " ".join(text.split())
    return '"' + as_text(text).replace('"', '""') + '"'


_name_cell = lru_cache(maxsize=4096)(_cell)
