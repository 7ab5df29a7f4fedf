import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.arrow import to_array

INNER = pa.struct([("text", pa.string()), ("data", pa.binary()), ("flag", pa.bool_())])
ROW = pa.struct([("whole", pa.uint64()), ("real", pa.float64()), ("inner", pa.list_(INNER))])


def row(*fields):
    return st.none() | st.tuples(*(st.none() | field for field in fields))


inner = row(st.text(), st.binary(), st.booleans())


@given(st.lists(row(st.integers(0, 2**64 - 1), st.floats(allow_nan=False), st.lists(inner))))
def test_arrays_are_those_that_pyarrow_makes(rows):
    array = to_array(rows, ROW)
    array.validate(full=True)
    assert array.equals(pa.array(rows, ROW))
