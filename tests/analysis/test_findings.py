import csv
import json
from collections import Counter
from datetime import datetime

import pandas
import pytest

import spacy_oposum
from spacy_oposum.analysis.run import summarize
from spacy_oposum.codebook import load_codebook
from spacy_oposum.errors import OposumError
from spacy_oposum.findings import counting
from spacy_oposum.report.terminal import terminal_text

FAULT, PRAISE = "The zipper is terrible.", "The bass is wonderful."


def records():
    """The zipper fails from July, in one shop."""
    for n in range(360):
        month, shop = 1 + n // 30, ("north", "south", "=x")[n % 3]
        broken = month >= 7 and shop == "south"
        yield {
            "code": f"{n:04}",
            "text": FAULT if broken else PRAISE,
            "rating": 2 if broken else 5,
            "date": f"2025-{month:02}-15",
            "source": shop,
        }


def csv_rows(folder):
    with (folder / "opinions.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def run(seeded_nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("findings")
    frame = pandas.DataFrame(records(), index=[f"review {n}" for n in range(360)])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "SAMPLE_CHARACTERS", 2000)  # a quarter of the reviews
        options = {"by": "Source", "keep": ["code", "source"], "output": folder}
        return summarize(frame, pipeline=seeded_nlp, **options), folder


def test_findings_can_be_recounted_from_the_csv(run):
    report, folder = run
    data, rows = json.loads((folder / "summaries.json").read_bytes()), csv_rows(folder)
    assert data == report.to_dict()
    assert [rows[2][n] for n in ("source", "source (input)", "code")] == ["text", "'=x", "0002"]
    counts = Counter(point for row in rows for point in row["points"].split("|") if point)
    assert {point["id"]: point["reviews"] for point in data["points"]} == counts

    [fault] = (point for point in data["points"] if point["kind"] == "complaint")
    assert (fault["reviews"], fault["stars"], "new" in fault) == (60, 2, False)
    assert fault["stars_at_stake"] == pytest.approx(0.5, abs=0.02)
    assert [quote["text"] for quote in fault["quotes"]] == [FAULT]
    assert {row["point_label"] for row in rows if row["text"] == FAULT} == {fault["label"]}
    assert next(change for change in data["changes"] if change["point"] == fault["id"]) == {
        "product": None, "point": fault["id"], "aspect": None, "kind": "complaint",
        "shape": "rise", "since": "2025-07", "until": "2025-12", "after": 0.333333,
        "baseline_from": "2025-01", "baseline_to": "2025-06", "before": 0,
    }  # fmt: skip
    south = next(segment for segment in data["segments"] if segment["value"] == "south")
    assert (south["column"], south["reviews"], south["stars"]) == ("source", 120, 3.5)
    assert south["differences"][0]["share"] == 0.5


def test_findings_lead_the_terminal(run):
    text = " ".join(terminal_text(run[0]).split())
    assert text.startswith("Top complaints, in 360 reviews")
    assert '": 60 reviews (17%), rated 2.0, 0.' in text
    assert "rose from 0% to 33% of reviews, since Jul 2025" in text


def test_frames_have_the_files_columns_and_the_inputs_index(run):
    report, folder = run
    opinions = report.to_frame("opinions")
    assert list(opinions.columns) == list(csv_rows(folder)[0])
    third = opinions.loc["review 2"]
    assert third[["source (input)", "code", "text", "stars"]].tolist() == ["=x", "0002", PRAISE, 5]
    assert opinions.groupby("point").size().to_dict() == {p.id: p.reviews for p in report.points}
    assert report.to_frame("points")["reviews"].tolist() == [p.reviews for p in report.points]
    assert report.to_frame("changes")["since"].tolist() == [c.since for c in report.changes]
    assert report.to_frame("aspects").set_index("aspect").loc["sound", "positive"] == 300
    with pytest.raises(OposumError, match="opinions, points, aspects and changes"):
        report.to_frame("point")


def test_the_workbook_has_numbers_dates_and_text(run):
    report, folder = run
    book = pytest.importorskip("openpyxl").load_workbook(folder / "report.xlsx")
    assert {sheet.freeze_panes for sheet in book} == {"A2"}
    [fault] = (point for point in report.points if point.kind == "complaint")
    head, *rows = book["Points"].values
    row = next(dict(zip(head, row, strict=True)) for row in rows if row[0] == fault.id)
    assert [row[name] for name in ("Reviews", "Share", "Quote 1")] == [
        60,
        pytest.approx(1 / 6),
        FAULT,
    ]
    head, *months = book["Points by month"].values
    assert months[6][:2] == (datetime(2025, 7, 1), 30)
    assert [month[head.index(fault.label)] for month in months] == [0] * 6 + [10] * 6
    values = {(cell.value, cell.data_type) for cell in book["Points by segment"]["B"][1:]}
    assert values == {("north", "s"), ("south", "s"), ("=x", "s")}
    assert book["Changes"].max_row == len(report.changes) + 1


def test_what_a_review_says_does_not_depend_on_its_stars(seeded_nlp):
    texts = [
        f"The {t} is {v}." for t in ("bass", "price") for v in ("okay", "fair", "so so", "new")
    ]
    low, high = (
        summarize(
            [{"text": t, "rating": stars} for t in texts], pipeline=seeded_nlp, rating_scale=5
        )
        .to_frame()["sentiments"]
        .tolist()
        for stars in (1, 5)
    )
    spans = [span for doc in seeded_nlp.pipe(texts) for span in doc.spans["edus"]]
    assert low == high == ["|".join(s._.sentiments.values()) or s._.sentiment for s in spans]


def test_a_review_under_several_products_counts_once_for_all(seeded_nlp):
    texts = [f"After {days} days I must say that the battery is terrible." for days in range(2, 8)]
    rows = [{"product": colour, "text": text} for colour in ("red", "blue") for text in texts]
    report = summarize(rows, pipeline=seeded_nlp)
    battery = next(aspect for aspect in report.aspects if aspect.aspect == "battery")
    assert (report.run.analysed, report.reviews, battery.negative) == (12, 6, 6)
    assert [product.summary.reviews for product in report.products] == [6, 6]
    assert report.to_frame().query("not repeat")["row"].nunique() == 6
    assert "count each review once" in " ".join(terminal_text(report).split())


@pytest.mark.parametrize(
    ("dates", "reason"),
    [
        (["2025-03-04"] * 60, "too short"),
        (["2025-03-04", "2025-07-04", *[None] * 8] * 6, "12 of 60"),
    ],
)
def test_it_says_why_nothing_could_be_tested(seeded_nlp, dates, reason):
    rows = [{"text": FAULT, "date": date} for date in dates]
    report = summarize(rows, pipeline=seeded_nlp, date="date")
    [note] = report.notes
    assert (report.changes_tested, note.on) == (False, "changes")
    assert note.text.startswith("Nothing could be tested")
    assert reason in note.text
    assert note.text in " ".join(terminal_text(report).split())


def test_a_column_of_ids_is_refused_for_by(seeded_nlp):
    with pytest.raises(OposumError, match="1,000 values.*--keep"):
        summarize([{"id": n, "text": FAULT} for n in range(1001)], pipeline=seeded_nlp, by="id")


def test_a_codebook_counts_the_same_again_and_an_edited_one_is_kept(seeded_nlp, tmp_path):
    first = [FAULT, PRAISE] * 6
    later = first + ["The parcel arrived three weeks late."] * 6
    file = tmp_path / "codebook.yml"
    before = summarize(first, pipeline=seeded_nlp, output=tmp_path)
    again = summarize(first, codebook=file)
    assert (again.points, again.aspects) == (before.points, before.aspects)

    after = summarize(later, codebook=file, point="praise: The strap is soft", output=tmp_path)
    assert [(p.id, p.reviews) for p in after.points if not p.new] == [
        (p.id, p.reviews) for p in before.points
    ]
    assert sorted((p.kind, p.reviews) for p in after.points if p.new) == [
        ("complaint", 6),
        ("praise", 0),
    ]
    assert after.to_dict()["points"][2]["new"] is True
    assert terminal_text(after).startswith("New points")
    assert load_codebook(file) == after.codebook

    file.write_text(edited := file.read_text("utf-8") + "# mine\n", "utf-8")
    last = summarize(later, codebook=file, output=tmp_path)
    assert file.read_text("utf-8") == edited
    assert load_codebook(last.written["codebook.yml"]) == after.codebook
    assert not any(point.new for point in last.points)


def test_docs_a_summary_and_a_report_agree_on_a_pipelines_own_points():
    points = {"zip": {"kind": "complaint", "label": "Bad zipper", "examples": [FAULT]}}
    nlp = spacy_oposum.load(seeds="products", codebook={"points": points})
    texts = [FAULT, FAULT, PRAISE]
    docs = list(nlp.pipe(texts))
    assert [list(doc.spans["edus"][0]._.points) for doc in docs] == [["zip"], ["zip"], []]
    summary = nlp.get_pipe("opinion_summarizer").summarize(docs)
    for result in (summary, summarize(docs, pipeline=nlp), summarize(texts, pipeline=nlp)):
        assert [(point.id, point.reviews, point.new) for point in result.points] == [
            ("zip", 2, False)
        ]


def test_skipped_rows_shift_neither_the_index_nor_the_docs(seeded_nlp):
    texts = ["", FAULT, " ", PRAISE]
    frame = pandas.DataFrame({"text": [None, *texts]}, index=[50, 40, 30, 20, 10])
    opinions = summarize(frame, pipeline=seeded_nlp).to_frame()
    assert opinions["text"].to_dict() == {30: FAULT, 10: PRAISE}
    opinions = summarize(seeded_nlp.pipe(texts)).to_frame()
    assert opinions[["row", "text"]].values.tolist() == [[2, FAULT], [4, PRAISE]]
