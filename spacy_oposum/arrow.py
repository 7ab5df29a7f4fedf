"""Records in Arrow files. A record is a NamedTuple, and its annotations give the columns' types.

A field is a number, a flag, a string, bytes, another record, or a list or tuple of one of those.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints
from uuid import uuid4

import numpy as np
import pyarrow as pa

Record = TypeVar("Record", bound=tuple)
_fields = cache(get_type_hints)


def write_records(path: Path, kind: type[Record], records: Sequence[Record]) -> None:
    batch = pa.RecordBatch.from_struct_array(_to_array(records, kind))
    # A cluster's worker that was given up for lost may still be writing, beside its successor.
    unfinished = path.with_name(f"{path.name}.{uuid4().hex}")
    with unfinished.open("wb") as file, pa.ipc.new_stream(file, batch.schema) as writer:
        writer.write_batch(batch)
    unfinished.replace(path)


def read_records(path: Path, kind: type[Record], rows: Sequence[int] | None = None) -> list[Record]:
    """All of them, or those in the given rows. `kind` may have fewer fields than were written."""
    array = pa.ipc.open_stream(path.read_bytes()).read_next_batch().to_struct_array()
    if rows is not None and len(rows) < len(array):
        array = array.take(_to_array(rows, int))
    return _from_array(array, kind)


def _to_array(values: Sequence[Any], kind: Any) -> pa.Array:
    """`pyarrow.array` would first import pandas, which takes longer than a small export does."""
    kind, valid = _required(kind), None
    if None in values:
        valid = _bits([value is not None for value in values])
        blank = (None,) * len(kind._fields) if _is_record(kind) else kind()
        values = [blank if value is None else value for value in values]
    buffers, children = [], None
    if _is_record(kind):
        fields = _fields(kind)
        columns = zip(*values, strict=True) if values else [()] * len(fields)
        children = list(map(_to_array, columns, fields.values()))
        stored = pa.struct(zip(fields, (child.type for child in children), strict=True))
    elif get_origin(kind):
        children = [_to_array(list(chain.from_iterable(values)), get_args(kind)[0])]
        stored, buffers = pa.list_(children[0].type), [_offsets(values)]
    elif kind in (str, bytes):
        stored = pa.string() if kind is str else pa.binary()
        values = list(map(str.encode, values)) if kind is str else values
        buffers = [_offsets(values), pa.py_buffer(b"".join(values))]
    elif kind is bool:
        stored, buffers = pa.bool_(), [_bits(values)]
    else:
        numbers = np.array(values, "int64" if kind is int else "float64")
        stored, buffers = pa.from_numpy_dtype(numbers.dtype), [pa.py_buffer(numbers)]
    return pa.Array.from_buffers(stored, len(values), [valid, *buffers], children=children)


def _from_array(array: pa.Array, kind: Any) -> list[Any]:
    """Column by column, which is several times as quick as `to_pylist` on records."""
    kind = _required(kind)
    if _is_record(kind):
        columns = (_from_array(array.field(name), each) for name, each in _fields(kind).items())
        values = list(map(kind, *columns))
    elif sequence := get_origin(kind):
        flat = sequence(_from_array(array.values, get_args(kind)[0]))
        offsets = array.offsets.to_pylist()
        values = list(map(flat.__getitem__, map(slice, offsets, offsets[1:])))
    else:
        return array.to_pylist()
    if not array.null_count:
        return values
    present = array.is_valid().to_pylist()
    return [value if there else None for value, there in zip(values, present, strict=True)]


def _required(kind: Any) -> Any:
    """X, of `X | None`."""
    return get_args(kind)[0] if isinstance(kind, UnionType) else kind


def _is_record(kind: Any) -> bool:
    return hasattr(kind, "_fields")


def _offsets(values: Sequence[Any]) -> pa.Buffer:
    lengths = np.fromiter(chain([0], map(len, values)), "int32")
    return pa.py_buffer(lengths.cumsum(dtype="int32"))


def _bits(flags: Sequence[Any]) -> pa.Buffer:
    return pa.py_buffer(np.packbits(np.array(flags, bool), bitorder="little"))
