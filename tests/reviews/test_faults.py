import csv
import gzip
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_oposum.errors import OposumError
from spacy_oposum.reviews.cleaning.text import clean_text
from spacy_oposum.reviews.formats.tables import open_table
from spacy_oposum.reviews.limits import MAX_JSON_DEPTH, MAX_RECORD_CHARS, MAX_REVIEW_CHARS

FUZZ = settings(derandomize=True, deadline=None, max_examples=150)
GOOD = '{"text": "Fine."}'


def nested(depth):
    return '{"text": "Deep.", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


BROKEN = {
    "cells.csv": ("stars,text\n5,Fine.\n4,Ada,Quill\n3,Fine.\n", 3, "3 cells"),
    "short.csv": ("who,stars,text\na,5,Fine.\nAda,4\nc,3,Fine.\n", 3, "2 cells"),
    "quote.csv": ('stars,text\n5,Fine.\n4,"Ada\n3,"Fine."\n', 3, "quotation mark"),
    "open.csv": ('stars,text\n5,Fine.\n4,"Ada\n3,Fine.\n', 3, "quotation mark"),
    "header.csv": ("stars,text\n5,Fine.\nstars,text\n3,Fine.\n", 3, "header"),
    "byte.csv": (b"\xef\xbb\xbfstars,text\n5,Fine.\n4,Ad\xe1\n3,Fine.\n", 3, "--encoding"),
    "syntax.jsonl": (f'{GOOD}\n\n{{"text": "Ada\n{GOOD}\n', 3, "not valid JSON"),
    "number.jsonl": (f"{GOOD}\n[1, 2]\n{GOOD}\n", 2, "neither"),
    "deep.jsonl": (f"{GOOD}\n{nested(MAX_JSON_DEPTH + 1)}\n{GOOD}\n", 2, "nested"),
    "wide.csv": (f"stars,text\n5,Fine.\n4,{'a' * MAX_RECORD_CHARS}\n3,Fine.\n", 3, "limit"),
    "long.txt": (f"Fine.\n{'a' * (MAX_REVIEW_CHARS + 1)}\nFine.\n", 2, "100,000 characters"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_record_is_reported_and_the_rest_are_read(read, name):
    content, line, cause = BROKEN[name]
    reviews, found = read(content, name)
    assert [(review.row, review.text) for review in found] == [(1, "Fine."), (3, "Fine.")]
    [warning] = reviews.warnings()
    assert warning.startswith(f"{name}, line {line} (record 2)")
    assert cause in warning
    assert "Ada" not in warning
    assert (reviews.rows, reviews.skipped.total()) == (3, 1)


def test_what_is_just_within_the_limits_is_read(read):
    longest = json.dumps({"text": ("good " * MAX_REVIEW_CHARS)[:MAX_REVIEW_CHARS]})
    assert len(read(f"{nested(MAX_JSON_DEPTH)}\n{longest}\n", "a.jsonl")[1]) == 2


def test_an_array_longer_than_the_buffer(read):
    records = [{"text": f"Fine {n}", "padding": "x" * 700_001} for n in range(32)]
    found = read(json.dumps(records, indent=1), "a.json")[1]
    assert [review.text for review in found] == [record["text"] for record in records]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl.gz", gzip.compress(f"{GOOD}\n".encode() * 50_000)[:-20], "truncated"),
        ("a.json", f'[{GOOD}, {{"text": "oops}}, {GOOD}]', "Record 2 is not valid JSON"),
        ("a.json", f"[{GOOD}, {nested(100_000)}]", "nested"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0 and so on", "damaged or encrypted"),
        ("a.parquet", b"PAR1 and no more", "damaged"),
        ("a.csv", "<!DOCTYPE html><p>Please sign in", "page or document"),
    ],
    # gzip's bytes hold the time, and parallel workers must agree on the names.
    ids=["gzip", "quote", "nesting", "xlsx", "xls", "parquet", "html"],
)
def test_an_unreadable_file_is_named_with_the_cause(read, name, content, cause):
    with pytest.raises(OposumError, match=f"^{name}: .*{cause}"):
        read(content, name)


PIECES = [*',;\t|"\n\r {}[]:\\\0é<>&', '"text"', "text", "rating", "date", "5", "4,5", "1/2/2024"]
PIECES += ["It works well", '"reviews"', "null", "1e999", "sep=", "\\ud83d", "\\udc80", "pros"]
KEYS = st.sampled_from(["text", "reviews", "rating", "date", "product", "title", "cons", "0", ""])
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(), max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@FUZZ
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
    | JSON_VALUES.map(json.dumps)
    | st.binary(max_size=40),
    st.sampled_from(["a.csv", "a.json", "a.jsonl", "a"]),
)
def test_any_file_is_accounted_for_or_refused(read, content, name):
    with suppress(OposumError):
        reviews, found = read(content, name)
        assert reviews.rows == len(found) + reviews.skipped.total()
        assert repr([found, reviews.describe()]).encode()
        assert all(review.text.encode().strip() for review in found)


CELLS = st.text("ab ,;\t|\"'\n", max_size=12).map(lambda cell: f"x{cell}x")


@FUZZ
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;|"))
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("sku", "text", "n"), *rows])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    with open_table(path) as table:
        assert [tuple(record.cells.values()) for record in table.records] == rows


@FUZZ
@given(st.lists(st.sampled_from([*PIECES, "<br>", "&#0;", "&#xd800;", "&amp;", "\x85", "\u2028"])))
def test_cleaned_text_is_tidy(pieces):
    text = clean_text("".join(pieces))
    assert all(line and line == " ".join(line.split()) for line in text.splitlines())
    assert text.replace("\n", "").isprintable()
