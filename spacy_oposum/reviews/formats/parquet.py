"""Parquet files."""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

import pyarrow
from pyarrow import types

from ...errors import OposumError
from ..limits import MAX_PARQUET_BATCH_BYTES, PARQUET_BATCH_ROWS


def parquet_rows(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    from pyarrow import parquet

    try:
        metadata = parquet.read_metadata(stream)
        for group in map(metadata.row_group, range(metadata.num_row_groups)):
            _check_size(group.total_byte_size / max(group.num_rows / PARQUET_BATCH_ROWS, 1))
        file = parquet.ParquetFile(
            stream,
            # A text that is stored once must be measured before it is copied to each of its rows.
            read_dictionary=[metadata.schema.column(i).path for i in range(metadata.num_columns)],
            # Read as nanoseconds, Spark's old timestamps wrap around outside 1677 to 2262.
            coerce_int96_timestamp_unit="us",
        )
        for batch in file.iter_batches(PARQUET_BATCH_ROWS, use_threads=False):
            _check_size(sum(map(_expanded_bytes, batch.columns)))
            table = pyarrow.table(batch)
            while any(map(types.is_struct, table.schema.types)):
                table = table.flatten()
            table = table.cast(pyarrow.schema(map(_plain, table.schema)), safe=False)
            for row in zip(*map(_values, table.columns), strict=True):
                yield dict(zip(table.column_names, row, strict=True))
    except OposumError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise OposumError(f"The Parquet file is truncated or damaged ({error}).") from error


def _check_size(batch_bytes: float) -> None:
    if batch_bytes > MAX_PARQUET_BATCH_BYTES:
        limit = f"{MAX_PARQUET_BATCH_BYTES:,} bytes in {PARQUET_BATCH_ROWS:,} rows"
        raise OposumError(f"This is past the limit of {limit}. Leave out its largest columns.")


def _expanded_bytes(array: Any) -> int:
    from pyarrow.compute import binary_length

    if types.is_dictionary(array.type):
        return binary_length(array.dictionary).take(array.indices).sum().as_py() or 0
    if types.is_struct(array.type):
        return sum(map(_expanded_bytes, array.flatten()))
    return _expanded_bytes(array.values) if types.is_nested(array.type) else array.nbytes


def _plain(field: Any) -> Any:
    """In microseconds: Python has nothing finer, and pyarrow won't round unless pandas is there."""
    kind = field.type
    if types.is_struct(kind):
        kind = pyarrow.struct(map(_plain, kind))
    elif types.is_list(kind) or types.is_large_list(kind):
        kind = pyarrow.large_list(_plain(kind.value_field))
    elif types.is_dictionary(kind):
        kind = kind.value_type
    elif types.is_timestamp(kind):
        kind = pyarrow.timestamp("us", kind.tz)
    elif types.is_time64(kind) or types.is_duration(kind):
        kind = pyarrow.int64()
    return field.with_type(kind)


def _values(column: Any) -> list[Any]:
    """A time that Python cannot hold, such as one in the year 0, is missing."""
    with suppress(OverflowError, ValueError):
        return column.to_pylist()
    half = len(column) // 2
    return _values(column[:half]) + _values(column[half:]) if half else [None]
