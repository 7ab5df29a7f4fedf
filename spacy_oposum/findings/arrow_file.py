"""Scored reviews in an Arrow file: a row a review, with its opinions nested in it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from ..summary.records import Opinion, ScoredReview, Source

if TYPE_CHECKING:
    import pyarrow as pa

_RECORDS: dict[tuple[str, ...], Any] = {r._fields: r for r in (ScoredReview, Source, Opinion)}


def write_reviews(path: Path, batches: Iterable[Sequence[ScoredReview]]) -> None:
    import pyarrow as pa

    from ..arrow import to_array

    # A cluster's worker that was given up for lost may still be writing, beside its successor.
    unfinished = path.with_name(f"{path.name}.{uuid4().hex}")
    with unfinished.open("wb") as file, pa.ipc.new_file(file, pa.schema(_row_type())) as writer:
        for batch in batches:
            writer.write_batch(pa.RecordBatch.from_struct_array(to_array(batch, _row_type())))
    unfinished.replace(path)


def read_reviews(path: Path, only: Container[int] | None = None) -> Iterator[list[ScoredReview]]:
    """In the batches that were written. `only` holds the numbers of the reviews that are wanted."""
    import pyarrow as pa

    with pa.OSFile(str(path)) as file:
        reader = pa.ipc.open_file(file)
        for index in range(reader.num_record_batches):
            rows = reader.get_batch(index).to_struct_array()
            if only is not None:
                numbers = rows.field("source").field("number").to_pylist()
                wanted = [rows.slice(row, 1) for row, n in enumerate(numbers) if n in only]
                rows = pa.concat_arrays([rows.slice(0, 0), *wanted])
            yield _records(rows)


@cache
def _row_type() -> "pa.StructType":
    import pyarrow as pa

    text, whole, real, texts = pa.string(), pa.int64(), pa.float64(), pa.list_(pa.string())
    source = {"number": whole, "stars": real, "row": whole, "day": whole}
    opinion = {
        **dict.fromkeys(("start", "end", "side"), pa.int32()),
        **dict.fromkeys(("aspects", "targets", "sentiments", "points"), texts),
        **dict.fromkeys(("polarity", "salience"), real),
        **dict.fromkeys(("vector", "meaning"), pa.binary()),
        "polarities": pa.list_(real),
        "merits": pa.list_(whole),
        "request": pa.bool_(),
    }

    def struct(record: Any, types: dict[str, Any]) -> "pa.StructType":
        return pa.struct([(name, types.get(name, text)) for name in record._fields])

    nested = {"source": struct(Source, source), "opinions": pa.list_(struct(Opinion, opinion))}
    return struct(ScoredReview, nested | {"kept": texts, "repeat_of": whole})


def _records(array: "pa.Array") -> list[Any]:
    """As `to_pylist`, but column by column, which is several times as quick, and into records."""
    import pyarrow as pa

    if pa.types.is_struct(array.type):
        record = _RECORDS[tuple(field.name for field in array.type)]
        return list(map(record, *map(_records, array.flatten())))
    if pa.types.is_list(array.type):
        values: Sequence[Any] = _records(array.flatten())
        values = values if pa.types.is_struct(array.type.value_type) else tuple(values)
        first, *ends = array.offsets.to_pylist()
        ends = [end - first for end in ends]
        return list(map(values.__getitem__, map(slice, [0, *ends], ends)))
    return array.to_pylist()
