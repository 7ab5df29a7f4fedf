"""Any export as a `Table` of raw records."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, cast

from ...errors import OposumError
from ..records import FORMATS, ReadOptions, Record, Table
from .delimited import delimited_records, is_table
from .grids import distinct_names
from .json_files import is_json_lines, json_lines_records, json_records
from .lines import text_records
from .objects import numbered_records
from .workbooks import workbook_records

ENCODING_ADVICE = "Save it as UTF-8, or name its encoding: --encoding cp1252, --encoding utf-16."
_HEAD_CHARS = 200_000
_SIGNATURES = {b"PK\x03\x04": "xlsx", b"PAR1": "parquet"}
_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{\]]|"|null))')


@contextmanager
def open_table(
    path: str | Path, options: ReadOptions | None = None, *, name: str | None = None
) -> Iterator[Table]:
    """A file's records. An `OposumError` raised within the block is given the file's name."""
    options = options or ReadOptions()
    path = Path(path)
    name = name or path.name
    try:
        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(path.open("rb"))
            if _peek(stream).startswith(b"\x1f\x8b"):
                stream = cast(IO[bytes], stack.enter_context(gzip.open(stream)))
            suffix = Path(path.name.lower().removesuffix(".gz")).suffix
            yield Table(name, _records(stream, suffix, options))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise OposumError(f"{name}: The gzip file is truncated or damaged ({error}).") from error
    except UnicodeError as error:
        raise OposumError(f"{name}: This is not {options.encoding}. {ENCODING_ADVICE}") from error
    except OposumError as error:
        raise OposumError(f"{name}: {error}") from error


def memory_table(records: Iterable[Any]) -> Table:
    """A pandas or Polars DataFrame, or any iterable of mappings or texts."""
    frame: Any = records
    if hasattr(frame, "itertuples"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        rows = frame.itertuples(index=False, name=None)
        names = [f"column {n + 1}" if isinstance(n, int) else n for n in frame.columns]
        if not frame.columns.is_unique:
            names = distinct_names(list(map(str, names)))
        records = (dict(zip(names, row, strict=True)) for row in rows)
    elif hasattr(frame, "iter_rows"):
        records = frame.iter_rows(named=True)
    return Table(None, numbered_records(records))


def _records(stream: IO[bytes], suffix: str, options: ReadOptions) -> Iterator[Record]:
    kind = options.format or _SIGNATURES.get(_peek(stream))
    if kind == "xlsx":
        return workbook_records(stream, options.sheet)
    if kind == "parquet":
        return numbered_records(_parquet_rows(stream))
    if _peek(stream) == b"\xd0\xcf\x11\xe0":
        raise OposumError("This is an old or encrypted Excel file. Save it as plain xlsx or CSV.")
    try:
        # A bad byte is kept as a surrogate, so that it spoils its own record and no other.
        text = io.TextIOWrapper(stream, options.encoding, errors="surrogateescape")
    except LookupError:
        raise OposumError(f"There is no encoding called {options.encoding!r}.") from None
    head = text.read(_HEAD_CHARS)
    text.seek(0)
    if head.count("\0") * 20 > len(head):
        raise OposumError(f"This is not text in UTF-8. {ENCODING_ADVICE}")
    if not head.strip():
        return text_records(text)
    match kind or _text_format(head, suffix):
        case "jsonl":
            return json_lines_records(text)
        case "json":
            return json_records(text, head)
        case "csv":
            return delimited_records(text, head)
    return text_records(text)


def _text_format(head: str, suffix: str) -> str:
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(head):
        one_a_line = suffix in (".jsonl", ".ndjson") and not re.match(r"\s*(?:\[|\{\n)", head)
        return "jsonl" if one_a_line or is_json_lines(head) else "json"
    if re.match(r"\s*(?:<\?xml|<!doctype|<html|%pdf)", head, re.I):
        raise OposumError(f"This is a page or document. Export it as one of {', '.join(FORMATS)}.")
    return "csv" if suffix in (".csv", ".tsv") or is_table(head) else "text"


def _parquet_rows(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        for batch in pyarrow.parquet.ParquetFile(stream).iter_batches(2000, use_threads=False):
            yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise OposumError(f"The Parquet file is truncated or damaged ({error}).") from error


def _peek(stream: IO[bytes]) -> bytes:
    start = stream.read(4)
    stream.seek(0)
    return start
