import csv
import gzip
import io
import json
import sys

import pandas
import pytest

from spacy_oposum.reviews.collection import open_reviews

from .samples import workbook

HEADER = ["sku", "stars", "posted", "review"]
ROWS = [
    ["K1", 5, "2024-01-31", "It boils fast, and the lid; well, it shuts."],
    ["K1", 2, "2024-02-01", 'The "steel" handle snapped.\nNever again.'],
    ["K2", 4, "2024-02-15", "Good enough for a café."],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
EXPECTED = [(sku, stars, day[:7], text) for sku, stars, day, text in ROWS]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def delimited(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def essentials(reviews):
    return [(r.product, r.stars, r.month, r.text) for r in reviews]


SPELLINGS = {
    "plain.csv": delimited(),
    "semicolons.csv": delimited(delimiter=";"),
    "pipes.csv": delimited(delimiter="|"),
    "tabs.tsv": delimited(delimiter="\t"),
    "tabs.txt": delimited(delimiter="\t"),
    "no-extension": delimited(),
    "QUOTED.CSV": delimited(quoting=csv.QUOTE_ALL),
    "mark.csv": "\ufeff" + delimited(),
    "old-mac.csv": delimited(lineterminator="\r"),
    "declared.csv": "sep=;\n" + delimited(delimiter=";"),
    "title.csv": "Reviews, spring 2024\n\nExported by: the shop\n" + delimited(),
    "padded-title.csv": delimited([["Reviews", "", "", ""], HEADER, *ROWS]),
    "gaps.csv": delimited([HEADER, [], ROWS[0], [""] * 4, *ROWS[1:], []]),
    "trailing.csv": delimited([HEADER, *[[*row, ""] for row in ROWS]]),
    "shouting.csv": delimited([[f" {name.upper()} " for name in HEADER], *ROWS]),
    "zipped.csv.gz": gzip.compress(delimited().encode()),
    "lines.jsonl": LINES,
    "lines.json": LINES,
    "lines": gzip.compress(LINES.encode()),
    "array.json": json.dumps(RECORDS),
    "array.jsonl": json.dumps(RECORDS, indent=2),
    "pages.json": json.dumps(RECORDS[:1]) + "\n" + json.dumps(RECORDS[1:]),
    "stream.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped.json": json.dumps({"page": 1, "data": {"results": RECORDS}}, indent=1),
    "named.json": json.dumps({"total": 3, "title": "Export", "reviews": RECORDS}),
    "by-id.json": json.dumps({f"r{i}": record for i, record in enumerate(RECORDS)}),
    "by-product.json": json.dumps(
        {
            "K1": [dict(list(record.items())[1:]) for record in RECORDS[:2]],
            "K2": [dict(list(RECORDS[2].items())[1:], verified=True)],
        }
    ),
    "columns.json": pandas.DataFrame(RECORDS).to_json(),
    "nested.jsonl": "\n".join(
        json.dumps({"product": {"id": a}, "review": {"stars": b, "date": c, "text": d}})
        for a, b, c, d in ROWS
    ),
    "products.json": json.dumps(
        [
            {"id": sku, "title": "Kettle", "rating": 3.5, "reviews": reviews}
            for sku in ("K1", "K2")
            for reviews in [[dict(list(r.items())[1:]) for r in RECORDS if r["sku"] == sku]]
        ]
    ),
    "book.xlsx": workbook(
        {"Notes": [["Exported in spring"]], "Data": [["Reviews"], [], HEADER, *ROWS]}
    ),
    "unnamed-last.xlsx": workbook({"Data": [HEADER, *[[*row, 170] for row in ROWS]]}),
    "table.parquet": pandas.DataFrame(RECORDS).to_parquet(),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_reviews(read, name):
    reviews, found = read(SPELLINGS[name], name)
    assert essentials(found) == EXPECTED
    assert [(review.file, review.row) for review in found] == [(name, 1), (name, 2), (name, 3)]
    assert (reviews.rows, reviews.warnings()) == (3, [])


@pytest.mark.parametrize("make", [list, iter, pandas.DataFrame])
def test_records_in_memory(read, make):
    assert essentials(read(make(RECORDS))[1]) == EXPECTED


def test_missing_values_of_a_dataframe(read):
    frame = pandas.DataFrame({"text": ["Fine.", None, "Loud."], "product": [7, 7, None]})
    reviews, found = read(frame)
    assert [(review.product, review.text) for review in found] == [("7", "Fine."), (None, "Loud.")]
    assert reviews.skipped == {"empty": 1}


@pytest.mark.parametrize("name", ["lines.txt", "lines", "lines.csv"])
def test_one_review_a_line(read, name):
    texts = ["Great sound, poor strap", '"Loud" is the word, really', "Good", "Fits, mostly"]
    assert [review.text for review in read("\n\n".join(texts), name)[1]] == texts
    assert [review.text for review in read(texts)[1]] == texts


def test_a_lone_column_needs_no_quotes(read):
    assert [r.text for r in read("review\nLoud, clear\nDull, flat\n")[1]] == [
        "Loud, clear",
        "Dull, flat",
    ]


def test_quotes_in_a_tsv_are_text(read):
    texts = ['"Great" is too much', '"Never closed', "Plain", 'It measures 5"', "Last one"]
    content = "stars\ttext\n" + "".join(f"4\t{text}\n" for text in texts)
    assert [review.text for review in read(content, "a.tsv")[1]] == texts


def test_standard_input(monkeypatch):
    piped = io.BytesIO(gzip.compress(delimited().encode()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    with open_reviews("-") as reviews:
        assert essentials(reviews) == EXPECTED


def test_several_files_keep_their_own_columns_and_scales(read, tmp_path):
    repeated = "The lid of this kettle never shuts as it should."
    paths = [tmp_path / folder / "a.csv" for folder in "xy"]
    contents = [f"sku,stars,text\nK1,4,{repeated}\n", f"body;score;sku\n{repeated};8;K1\nOk;6;K1\n"]
    for path, content in zip(paths, contents, strict=True):
        path.parent.mkdir()
        path.write_text(content)
    reviews, found = read(paths)
    assert [(r.number, r.file, r.row, r.stars) for r in found] == [
        (0, str(paths[0]), 1, 4),
        (2, str(paths[1]), 2, 3),
    ]
    assert reviews.skipped == {"duplicate": 1}


def test_a_sample_is_spread_over_the_input():
    with open_reviews(f"Fine, take {number}" for number in range(5000)) as reviews:
        assert [review.row for review in reviews.sample(4)] == [1, 1251, 2501, 3751]
        assert len(reviews.sample(10_000)) == 5000


@pytest.mark.parametrize("size", [7, 1000, 5000])
def test_batches_hold_every_review_once(size):
    repeated = "The lid of this kettle never shuts as it should."
    with open_reviews(["Fine"] * 900 + [repeated] * 2200 + ["Poor"] * 200) as reviews:
        batches = [list(batch.read()) for batch in reviews.batches(size)]
        assert [review for batch in batches for review in batch] == list(reviews)
        assert {len(batch) for batch in batches[:-1]} <= {size}
