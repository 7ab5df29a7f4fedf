"""Workbooks' other formats and hidden parts, and files that unpack to far more than their size."""

import gzip
import io
import json
import zipfile

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from spacy_oposum.errors import OposumError
from spacy_oposum.reviews.limits import MAX_BLANK_LINES, MAX_RECORD_CHARS

from .samples import BODIES, workbook, zipped

ROWS = [["rating", "review"], *([4, body] for body in BODIES[:3])]


def rewritten(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        return zipped({name: change(book.read(name).decode()) for name in book.namelist()})


def edited(change):
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Data": ROWS})))
    change(book["Data"])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def strict(xml):
    old, new = "schemas.openxmlformats.org", "purl.oclc.org/ooxml"
    xml = xml.replace(f"{old}/spreadsheetml/2006/main", f"{new}/spreadsheetml/main")
    return xml.replace(
        f"{old}/officeDocument/2006/relationships", f"{new}/officeDocument/relationships"
    )


def ods(after=""):
    """With the empty rows and cells that LibreOffice writes to the end of the sheet."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rest = '<table:table-cell table:number-columns-repeated="16382"/></table:table-row>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}{rest}" for row in ROWS)
    rows += f'<table:table-row table:number-rows-repeated="9999999">{rest}'
    rows += after and f"<table:table-row>{cell.format(after)}</table:table-row>"
    content = f'<office:body><table:table table:name="Data">{rows}</table:table></office:body>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    )


def parquet(**columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), saved := io.BytesIO(), store_schema=False)
    return saved.getvalue()


READ = {
    "strict": (lambda: rewritten(workbook({"Data": ROWS}), strict), None),
    "ods": (ods, None),
    "far cell": (lambda: edited(lambda sheet: sheet.cell(2, 16384, "x")), "column XFD"),
    "filter": (lambda: edited(lambda s: setattr(s.row_dimensions[3], "hidden", True)), "hidden"),
    "formula": (lambda: edited(lambda sheet: sheet.cell(3, 1, "=2+2")), "no stored value"),
    "customers": (
        lambda: workbook({"Accounts": [["Name", "Comments"], ["Ada", BODIES[9]]], "Data": ROWS}),
        "Accounts",
    ),
}


@pytest.mark.parametrize("name", READ)
def test_a_workbook_gives_its_reviews_and_names_what_is_odd(read, name):
    make, note = READ[name]
    reviews, found = read(make(), "book")
    assert [review.text for review in found] == BODIES[:3]
    assert [note in warning for warning in reviews.warnings()] == [True] * bool(note)


def damaged_lzma():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a.csv", "\n".join(BODIES))
    return saved.getvalue()[:50] + bytes(30) + saved.getvalue()[80:]


def long_cell(xml):
    return xml.replace(BODIES[0], "a" * 5 * MAX_RECORD_CHARS)


REFUSED = {
    "lzma.zip": (damaged_lzma, "damaged"),
    "cell.xlsx": (lambda: rewritten(workbook({"Data": ROWS}), long_cell), "limit"),
    "corner.xlsx": (lambda: edited(lambda sheet: sheet.cell(1_000_000, 90, "x")), "stray cell"),
    "corner.ods": (lambda: ods("x"), "stray cell"),
    "cell.html": (lambda: long_cell(f"<table><tr><td>{BODIES[0]}"), "limit"),
    "cell.json": (lambda: long_cell(json.dumps(BODIES)), "characters"),
    "blank.csv.gz": (lambda: gzip.compress(b"text\n" + b"\n" * (MAX_BLANK_LINES + 9)), "blank"),
    "copies.parquet": (
        lambda: parquet(text=pyarrow.DictionaryArray.from_arrays([0] * 2000, ["a" * 10**6])),
        "limit",
    ),
    "resaved.csv": (
        lambda: "name,rating,review;;\n" + '"Ada,4,""Fine, thanks""";;\n',
        "one column",
    ),
    "shifted.csv": (lambda: "rating,review\n4,Fine\n" + "R1,4,Fine\n" * 12, "3 cells"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_past_a_limit_or_damaged_is_refused_with_the_cause(read, name):
    make, cause = REFUSED[name]
    with pytest.raises(OposumError, match=f"^{name}: .*{cause}"):
        read(make(), name)


def test_a_time_in_the_year_0_is_only_a_missing_date(read):
    times = pyarrow.array([1711000000, -62_167_000_000], pyarrow.timestamp("s", "UTC"))
    found = read(parquet(text=BODIES[:2], date=times), "a.parquet")[1]
    assert [review.date for review in found] == ["2024-03-21", None]


def test_pythons_nan_in_an_array_is_a_missing_value(read):
    rows = [{"text": "x" * n, "rating": float("nan")} for n in range(1, 400)]
    assert len(read(json.dumps(rows), "a.json", languages=None)[1]) == 399
