"""Any export as tables of raw records: one for most files, one for each sheet or zipped file."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from ...errors import OposumError
from ..records import FORMATS, Origin, ReadOptions, Record, Table, bare_name
from .archives import WORKBOOK_MEMBERS, open_zip, zipped_exports
from .delimited import delimited_records, is_table
from .encodings import ENCODING_ADVICE, UTF_8, decode, find_encoding
from .grids import grid_records, sheet_rows
from .headers import distinct_names
from .json_files import is_json_lines, json_lines_records, json_records
from .lines import text_records
from .markup import TABLE_START, markup_rows
from .objects import numbered_records
from .parquet import parquet_rows
from .workbooks import workbook_sheets

_HEAD_CHARS = 200_000
_SIGNATURES = {b"PK\3\4": "zip", b"PK\5\6": "zip", b"PAR1": "parquet", b"\xd0\xcf\x11\xe0": "xlsx"}
_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{\]]|"|null))')
_OLD_MAC_LINE = re.compile(r"[^\r\n]*\r+[^\r\n]")


@contextmanager
def open_tables(path: Path, options: ReadOptions, name: str) -> Iterator[Iterator[Table]]:
    """Read each before the next. An `OposumError` within the block is given the table's name."""
    current = name

    def tables(stream: IO[bytes]) -> Any:
        nonlocal current
        for table in _tables(stream, name, path.name, options):
            current = table.name or name
            yield table
            current = name

    try:
        with path.open("rb") as stream, closing(tables(stream)) as opened:
            yield opened
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise OposumError(f"{current}: The gzip file is truncated or damaged ({error}).") from error
    except UnicodeError as error:
        raise OposumError(f"{current}: The text cannot be decoded. {ENCODING_ADVICE}") from error
    except OposumError as error:
        raise OposumError(f"{current}: {error}") from error


@contextmanager
def open_table(path: str | Path, options: ReadOptions | None = None) -> Iterator[Table]:
    """The records of a file's first real table, and of its others that have the same columns."""

    def records(tables: Iterator[Table]) -> Iterator[Record]:
        names = None
        for table in tables:
            first = next(table.records, None)
            if first and not (table.origin.sheet and table.origin.is_slight):
                names = names or set(first.cells)
                yield from chain([first], table.records) if set(first.cells) == names else ()

    with open_tables(Path(path), options or ReadOptions(), Path(path).name) as tables:
        yield Table(Path(path).name, records(tables))


def memory_table(frame: Any) -> Table:
    """A pandas or Polars DataFrame, or any iterable of mappings or texts."""
    records = frame
    if hasattr(frame, "itertuples"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        names = [f"column {n + 1}" if isinstance(n, int) else str(n) for n in frame.columns]
        names = names if frame.columns.is_unique else distinct_names(names)
        records = (dict(zip(names, row, strict=True)) for row in frame.itertuples(False, None))
    elif hasattr(frame, "iter_rows"):
        records = frame.iter_rows(named=True)
    return Table(None, numbered_records(records))


def _tables(
    stream: Any, name: str, file_name: str, options: ReadOptions, *, zipped: bool = False
) -> Iterator[Table]:
    if stream.peek(2).startswith(b"\x1f\x8b"):
        stream = gzip.open(stream)  # noqa: SIM115 (its file is closed for it)
    kind = _SIGNATURES.get(stream.peek(4)[:4])
    notes: list[str] = []
    if kind == "zip" and WORKBOOK_MEMBERS.isdisjoint((archive := open_zip(stream)).namelist()):
        if zipped:
            raise OposumError(f"{file_name} is a zip file within a zip file. Unzip it.")
        for member, is_alone, file in zipped_exports(archive, notes):
            within = name if is_alone else f"{name}[{member}]"
            for table in _tables(file, within, member, options, zipped=True):
                table.origin.notes += notes
                table.origin.label = None if is_alone else bare_name(member)
                yield table
    elif (kind := options.format or kind) in ("zip", "xlsx"):
        for title, rows in workbook_sheets(stream, options.sheet, notes):
            origin = Origin(notes=notes, sheet=title)
            within = f"{name}[{title}]" if title else name
            yield Table(within, grid_records(sheet_rows(rows), origin), origin)
    elif kind == "parquet":
        yield Table(name, numbered_records(parquet_rows(stream)))
    else:
        origin, suffix = Origin(), Path(file_name.lower().removesuffix(".gz")).suffix
        yield Table(name, _text_records(stream, suffix, options, origin), origin)


def _text_records(
    stream: IO[bytes], suffix: str, options: ReadOptions, origin: Origin
) -> Iterator[Record]:
    encoding = options.encoding or find_encoding(stream)
    origin.encoding = None if encoding == UTF_8 else encoding
    start = decode(stream, encoding, newline="")
    raw_head = start.read(_HEAD_CHARS)
    start.detach()
    head = raw_head.replace("\r\n", "\n").replace("\r", "\n")
    if head.count("\0") * 20 > len(head):
        raise OposumError(f"This is not text in {origin.encoding or 'UTF-8'}. {ENCODING_ADVICE}")
    match (options.format or _text_format(head, suffix)) if head.strip() else "text":
        case "jsonl":
            return json_lines_records(decode(stream, encoding))
        case "json":
            return json_records(decode(stream, encoding), head)
        case "html":
            return grid_records(sheet_rows(markup_rows(decode(stream, encoding))), origin)
        case "csv" if _OLD_MAC_LINE.match(raw_head):
            return delimited_records(decode(stream, encoding), head, origin)
        case "csv":  # here a lone carriage return belongs to its cell, quoted or not
            return delimited_records(decode(stream, encoding, "\n"), raw_head, origin)
    return text_records(decode(stream, encoding))


def _text_format(head: str, suffix: str) -> str:
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(head):
        one_a_line = suffix in (".jsonl", ".ndjson") and not re.match(r"\s*(?:\[|\{\n)", head)
        return "jsonl" if one_a_line or is_json_lines(head) else "json"
    if TABLE_START.match(head) or suffix in (".html", ".htm"):
        return "html"
    if re.match(r"\s*(?:<\?xml|<!doctype|<html|%pdf)", head, re.I):
        raise OposumError(f"This is a page or document. Export it as one of {', '.join(FORMATS)}.")
    return "csv" if suffix in (".csv", ".tsv") or is_table(head) else "text"
