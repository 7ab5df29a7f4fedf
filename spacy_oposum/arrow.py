"""Python's values as Arrow arrays.

`pyarrow.array` does this too, but first imports pandas wherever that is installed, which takes
longer than a small export takes to analyse.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa


def to_array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """Of numbers, flags, strings, bytes, lists and structs, which are tuples. Any may be None."""
    valid = _bits([value is not None for value in values]) if None in values else None
    if valid is not None:
        blank = _blank(kind)
        values = [blank if value is None else value for value in values]
    buffers, children = [], None
    if pa.types.is_struct(kind):
        columns = zip(*values, strict=True) if values else [()] * kind.num_fields
        children = [to_array(each, field.type) for each, field in zip(columns, kind, strict=True)]
    elif pa.types.is_list(kind):
        buffers, children = [_offsets(values)], [to_array(list(chain(*values)), kind.value_type)]
    elif kind in (pa.string(), pa.binary()):
        values = values if kind == pa.binary() else list(map(str.encode, values))
        buffers = [_offsets(values), pa.py_buffer(b"".join(values))]
    elif kind == pa.bool_():
        buffers = [_bits(values)]
    else:
        letter = "f" if pa.types.is_floating(kind) else str(kind)[0]  # of "int" or "uint"
        buffers = [pa.py_buffer(np.array(values, f"{letter}{kind.byte_width}"))]
    return pa.Array.from_buffers(kind, len(values), [valid, *buffers], children=children)


def _blank(kind: pa.DataType) -> Any:
    if pa.types.is_struct(kind):
        return (None,) * kind.num_fields
    return () if pa.types.is_list(kind) else {pa.string(): "", pa.binary(): b""}.get(kind, 0)


def _offsets(values: Sequence[Any]) -> pa.Buffer:
    return pa.py_buffer(np.cumsum([0, *map(len, values)], dtype="int32"))


def _bits(flags: Sequence[Any]) -> pa.Buffer:
    return pa.py_buffer(np.packbits(np.array(flags, bool), bitorder="little"))
