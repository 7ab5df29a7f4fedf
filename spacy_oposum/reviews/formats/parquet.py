"""Parquet files."""

from collections.abc import Iterator
from typing import IO, Any

from ...errors import OposumError

_BATCH_ROWS = 2000


def parquet_rows(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        # Read as nanoseconds, Spark's old timestamps wrap around outside 1677 to 2262.
        file = pyarrow.parquet.ParquetFile(stream, coerce_int96_timestamp_unit="us")
        schema = pyarrow.schema(map(_in_microseconds, file.schema_arrow))
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            yield from pyarrow.table(batch).cast(schema, safe=False).to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise OposumError(f"The Parquet file is truncated or damaged ({error}).") from error


def _in_microseconds(field: Any) -> Any:
    """Python's times hold nothing finer, and pyarrow refuses to round unless pandas is there."""
    import pyarrow

    kind, types = field.type, pyarrow.types
    if types.is_struct(kind):
        kind = pyarrow.struct(map(_in_microseconds, kind))
    elif types.is_list(kind) or types.is_large_list(kind):
        kind = pyarrow.large_list(_in_microseconds(kind.value_field))
    elif types.is_timestamp(kind):
        kind = pyarrow.timestamp("us", kind.tz)
    elif types.is_time64(kind):
        kind = pyarrow.time64("us")
    elif types.is_duration(kind):
        kind = pyarrow.duration("us")
    return field.with_type(kind)
