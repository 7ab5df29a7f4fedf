import csv
import io
import json
import pickle
from dataclasses import replace

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_oposum.codebook import Codebook, Entry
from spacy_oposum.errors import OposumError
from spacy_oposum.findings.changes import Change
from spacy_oposum.findings.figures import AspectFigures, Month
from spacy_oposum.report.clauses import render_clauses
from spacy_oposum.report.opinions_csv import OpinionsCsv, compressed_rows, csv_header, csv_rows
from spacy_oposum.report.page import html_chunks
from spacy_oposum.report.records import Product
from spacy_oposum.report.summaries_json import json_chunks
from spacy_oposum.report.terminal import terminal_text
from spacy_oposum.report.wording import fixed, percent
from spacy_oposum.report.workbook import write_workbook
from spacy_oposum.summary.records import Opinion, Point, ScoredReview, Source, Theme, Themes

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def read_csv(rows, kept=()):
    text = (csv_header(kept) + rows).encode().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_json_has_the_documented_layout(build):
    data = json.loads("".join(json_chunks(build.shop())))
    assert (data["format"], data["pipeline"]) == (
        1,
        {"name": "fast", "version": "1.2", "precision": None},
    )
    assert (data["input"]["rows"], data["input"]["analysed"]) == (2144, 2141)
    assert data["input"]["skipped"] == {"empty": 1, "duplicate": 2}
    assert data["input"]["columns"]["text"] == ["body"]
    popular, lone = data["products"]
    assert (popular["product"], popular["reviews"]) == ("Café Pod", 2140)
    battery = popular["aspects"][0]
    assert (battery["aspect"], battery["positive"], battery["negative"]) == ("battery", 40, 312)
    assert battery["months"]["2025-02"] == {"mentions": 142, "positive": 30, "negative": 112}
    assert battery["targets"] == {"charger": 12}
    expected = {"text": "Poor zip 0.", "aspects": ["zip"], "polarity": -0.9, "start": 15, "end": 26}
    assert lone["summary"][0].items() >= {**expected, "file": "a.csv"}.items()
    assert lone["aspects"][3]["cons"] == lone["summary"]
    assert [aspect["thin"] for aspect in lone["aspects"]] == [False, False, False, True]


def test_a_run_without_reviews_still_gives_every_format(build):
    report = build.report({})
    assert json.loads("".join(json_chunks(report)))["products"] == []
    assert "Analysed 0 of 3 rows" in "".join(html_chunks(report))
    assert terminal_text(report) == "Analysed 0 of 3 rows; skipped 2 repeated, 1 empty."


def test_the_order_of_products_and_reasons_does_not_change_the_bytes(build):
    report = build.catalogue(25)
    shuffled = replace(report, products=report.products[::-1])
    for chunks in (json_chunks, html_chunks):
        assert "".join(chunks(shuffled)) == "".join(chunks(report))


def test_csv_has_a_row_a_clause():
    source = Source(0, 'Loud, "rich" bass.\nI own two', 4.5, "2025-01", "a.csv", 7)
    opinions = [
        Opinion(
            0, 18, ("sound", "high|low"), 0.91234, "positive", 0.5, ("bass",), points=("p2", "p1")
        ),
        Opinion(19, 28, (), -0.0001, "neutral", 0.0),
    ]
    first, second = read_csv(csv_rows(ScoredReview(source, opinions, "A1"), {"p2": "Loud"}))
    assert first == {
        "file": "a.csv", "row": "7", "product": "A1", "stars": "4.5", "month": "2025-01",
        "start": "0", "end": "18", "text": 'Loud, "rich" bass.', "aspects": "sound|high¦low",
        "sentiment": "positive", "polarity": "0.912", "salience": "0.500", "targets": "bass",
        "sentiments": "positive|positive", "request": "false", "point": "p2", "source": "",
        "points": "p2|p1", "point_label": "Loud", "repeat": "false",
    }  # fmt: skip
    assert (second["aspects"], second["polarity"]) == ("general", "0.000")


@seeded
@given(st.text('=+-@ \t\r\n",a1é', min_size=1) | st.text(min_size=1))
def test_no_csv_cell_is_a_formula_and_no_word_is_lost(text):
    opinion = Opinion(0, len(text), (text,), -0.5, "negative", 0.5, (text,), source=text)
    review = ScoredReview(Source(0, text, file=text, row=1), [opinion], text, (text,))
    review.opinions[0] = opinion._replace(points=(text,))
    rows = csv_rows(review, {text: text})
    (row,) = read_csv(rows, ["kept"])
    assert rows.count("\n") == 1
    for column in (
        "file",
        "product",
        "text",
        "aspects",
        "targets",
        "source",
        "kept",
        "points",
        "point_label",
    ):
        assert not row[column].lstrip().startswith(("=", "+", "-", "@"))
    assert text.split() in (row["text"].split(), row["text"].removeprefix("'").split())


@pytest.mark.parametrize(
    "text", ["=1+1", "NA", "007", "'tis", "<r><t>x</t></r>", "http://a.example"]
)
def test_text_stays_text_in_a_frame_and_in_the_workbook(build, text, tmp_path):
    opinion = Opinion(0, len(text), (), 0, "neutral", 0)
    rows = compressed_rows([ScoredReview(Source(0, text, row=1), [opinion], text)], {})
    (clauses := OpinionsCsv()).extend([rows, rows])
    frame = pickle.loads(pickle.dumps(clauses)).to_frame()
    assert frame[["text", "product"]].values.tolist() == [[text, text]] * 2
    report = replace(build.report({}), points=[Point("p1", "complaint", text, ())])
    write_workbook(report, tmp_path / "a.xlsx")
    cell = pytest.importorskip("openpyxl").load_workbook(tmp_path / "a.xlsx")["Points"]["B2"]
    assert (cell.value.rstrip(), cell.data_type, cell.hyperlink) == (text, "s", None)


def test_numbers_are_rounded_once_and_as_the_page_rounds_them():
    assert [fixed(mean, 1) for mean in (3.945, 3.25, 3.75, -0.0)] == ["3.9", "3.3", "3.8", "0.0"]
    shares = {0: "0%", 0.0004: "<0.1%", 0.05: "5.0%", 0.125: "13%", 0.996: ">99%", 1: "100%"}
    assert {share: percent(share) for share in shares} == shares


def test_products_with_one_name_are_told_apart(build):
    names = {"A1": "Pod", "B2": "pod", "C3": "Bud", None: None}
    products = [Product(key, build.summary(1), name) for key, name in names.items()]
    report = replace(build.report({}), products=products)
    titles = {"Pod (A1)", "pod (B2)", "Bud", "No product given"}
    assert set(map(report.title_of, products)) == titles


def test_terminal_leads_with_new_points_and_puts_the_rest_under_their_aspects(build):
    points = [
        Point(f"p{n}", "complaint", f"Fault {n}", ("sound",), 20 - n, (20 - n) / 200)
        for n in range(6)
    ]
    points += [
        Point("dear", "complaint", "Too dear", ("price",), 9, 0.045),
        Point("hiss", "complaint", "It hisses", (), 8, 0.04, new=True),
        Point("rare", "complaint", "It hums", (), 3, 0.015, new=True),
    ]
    aspects = [AspectFigures("sound", 90, 0, 50), AspectFigures("price", 70, 0, 60)]
    report = replace(build.report({}), reviews=200, points=points, aspects=aspects)
    assert terminal_text(report).splitlines()[:8] == [
        "New points, which the codebook lacked",
        '  * complaint "It hisses": 8 reviews (4.0%)',
        "",
        "Top complaints, in 200 reviews",
        "  price: complaints in 60 reviews (30%)",
        '    * "Too dear": 9 reviews (4.5%)',
        "  sound: complaints in 50 reviews (25%)",
        '    * "Fault 0": 20 reviews (10%)',
    ]


def test_terminal_leads_with_a_small_new_point_that_rose_and_tells_each_rise_once(build):
    points = [Point(f"p{n}", "complaint", f"Fault {n}", (), 500, 0.1) for n in range(5)]
    points.append(Point("hum", "complaint", "It hums", (), 50, 0.01, new=True))
    months = "2025-06", "2019-01", "2019-12"
    changes = [
        Change(product, "hum", None, "complaint", since, 0.001, 0.05, "rise", *months)
        for product, since in (("Lone", "2025-04"), ("Café Pod", "2020-02"), (None, "2020-01"))
    ]
    codebook = Codebook().with_points([Entry("hum", "complaint", "It hums")])
    findings = {"points": points, "changes": changes, "months": [Month("2025-06", 1, {})]}
    lines = terminal_text(replace(build.shop(), codebook=codebook, **findings)).splitlines()
    assert lines[1] == '  * complaint "It hums": 50 reviews (1.0%)'
    assert [line[-8:] for line in lines if " rose " in line] == ["Apr 2025", "Jan 2020"]


def test_terminal_gives_denominators_and_tells_silence_from_neutrality(build):
    lines = [" ".join(line.split()) for line in terminal_text(build.shop()).splitlines()]
    assert lines[:2] == ["Café Pod (2,140 reviews)", "+ Fine sound 0. [sound]"]
    assert "battery 40 of 2,140 (1.9%) 312 of 2,140 (15%)" in lines
    assert "zip 0 of 1 (0%) 1 of 1 (100%) thin evidence" in lines
    assert {"Only neutral: price", "Not mentioned: zip"} <= set(lines)
    assert "45 of 1,301 opinions (3.5%) fit none of the aspects." in lines


def test_terminal_stays_short_for_many_products(build):
    text = terminal_text(build.catalogue(60))
    assert "56 more products" in text
    assert len(text.splitlines()) < 70


@seeded
@given(st.text("\x1b\x07\x9b\r\u202e[2Ja", min_size=1))
def test_terminal_obeys_no_control_character(build, text):
    summary = build.summary(9, build.aspect(text, 3, 3), build.aspect(text + "b"), unassigned=2)
    report = build.report({text: summary}, Themes(2, (Theme(text, 0, 2, (text,)),)))
    assert terminal_text(report).replace("\n", "").isprintable()


def test_a_summary_renders_for_a_notebook(build):
    summary = build.summary(
        8, build.aspect("<b>fit", 5, 1), build.aspect("price", mentions=1), build.aspect("zip")
    )
    html = summary._repr_html_()
    assert "<b>fit" not in html
    for expected in ("5 of 8", "1 of 8", "Fine &lt;b&gt;fit 0.", "only neutral", "not mentioned"):
        assert expected in html


def test_displacy_shows_anybodys_spans_and_asks_for_missing_ones():
    doc = spacy.blank("en")("Nice <b> case")
    with pytest.raises(OposumError, match="edu_segmenter"):
        render_clauses(doc)
    doc.spans["edus"] = [doc[:], doc[:1]]
    html = render_clauses(doc)
    assert html.count("<mark") == 1
    assert "Nice &lt;b&gt; case" in html
    assert render_clauses([doc, doc]).count("<mark") == 2
