from typing import NamedTuple

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.arrow import read_records, write_records
from spacy_oposum.writing import scratch_folder


class Inner(NamedTuple):
    text: str | None
    data: bytes
    flags: tuple[bool, ...]


class Row(NamedTuple):
    whole: int | None
    real: float
    one: Inner | None
    many: list[Inner]


class Narrow(NamedTuple):
    one: Inner | None


inner = st.builds(Inner, st.none() | st.text(), st.binary(), st.lists(st.booleans()).map(tuple))
whole = st.none() | st.integers(-(2**63), 2**63 - 1)
row = st.builds(Row, whole, st.floats(allow_nan=False), st.none() | inner, st.lists(inner))


@given(st.lists(row, max_size=6), st.sets(st.integers(0, 5)))
def test_a_file_is_valid_arrow_and_gives_back_its_records(records, wanted):
    rows = sorted(wanted.intersection(range(len(records))))
    with scratch_folder() as folder:
        write_records(path := folder / "part", Row, records)
        pa.ipc.open_stream(path.read_bytes()).read_all().validate(full=True)
        assert read_records(path, Row) == records
        assert read_records(path, Row, rows) == [records[n] for n in rows]
        assert read_records(path, Narrow) == [(record.one,) for record in records]
