import csv
import errno
import gc
import json
import os
from dataclasses import fields

import pandas
import pytest
import spacy
from thinc.api import NumpyOps, get_current_ops, set_current_ops
from typer.testing import CliRunner

from spacy_oposum.analysis import jobs, scoring
from spacy_oposum.analysis.keywords import ReadingFlags
from spacy_oposum.analysis.run import summarize
from spacy_oposum.cli import app
from spacy_oposum.cli import summarize as command  # noqa: F401  (registers it)
from spacy_oposum.errors import OposumError
from spacy_oposum.reviews.records import ReadOptions

EXPORT = """\
sku,reviewer,rating,title,body
A1,Ada Quill,3,Three Stars,"The sound is gorgeous, but the battery is awful."
A1,Ada Quill,3,,"The sound is gorgeous, but the battery is awful."
A1,Cy Dunn,1,,The battery is terrible.<br />The battery is useless.
A1,Di Okoro,5,,
B2,Ed Voss,5,,La batería dura muy poco y el sonido es malo
B2,Flo Ames,5,one,cell,too many
B2,Gus Hale,5,,=Wonderful bass!
"""


@pytest.fixture
def export(tmp_path):
    (tmp_path / "a.csv").write_text(EXPORT, "utf-8")
    return tmp_path / "a.csv"


def counts(report):
    return {
        (product.key, aspect.aspect): (aspect.positive, aspect.negative)
        for product in report.products
        for aspect in product.summary.aspects
        if aspect.mentions
    }


def test_the_command(export, seeds_file, tmp_path, outputs_in):
    arguments = [export, "--aspects", seeds_file, "--output", tmp_path / "out", "--date", "none"]
    result = CliRunner().invoke(app, ["summarize", *map(str, arguments)], catch_exceptions=False)
    assert "text = body; title = title; rating = rating (1 to 5); product = sku" in result.stderr
    assert "a.csv, line 7" in result.stderr
    assert "battery" in result.stdout
    assert "report.html" in result.stdout

    files = outputs_in(tmp_path / "out")
    assert not any(b"Quill" in content or b"Ames" in content for content in files.values())
    summaries = json.loads(files["summaries.json"])
    account = summaries["input"]
    assert (account["rows"], account["analysed"]) == (7, 3)
    assert account["skipped"] == {"broken": 1, "duplicate": 1, "empty": 1, "language": 1}
    columns = {"text": ["body"], "title": "title", "rating": "rating", "product": "sku"}
    assert account["columns"] == {**columns, "date": None}
    battery = next(a for a in summaries["products"][0]["aspects"] if a["aspect"] == "battery")
    assert (battery["positive"], battery["negative"]) == (0, 2)
    rows = list(csv.DictReader(files["opinions.csv"].decode("utf-8-sig").splitlines()))
    assert [row["row"] for row in rows] == ["1", "1", "3", "3", "7"]
    assert rows[-1]["text"] == "'=Wonderful bass!"


def test_a_file_a_dataframe_and_records_agree(seeded_nlp, tmp_path):
    records = [{"item": "A", "note": "Wonderful bass."}, {"item": "B", "note": "Awful battery."}]
    pandas.DataFrame(records).to_csv(tmp_path / "a.csv")
    for source in (tmp_path / "a.csv", pandas.DataFrame(records), iter(records)):
        report = summarize(source, pipeline=seeded_nlp, text="note")
        assert counts(report) == {("A", "sound"): (1, 0), ("B", "battery"): (0, 1)}


def test_scored_docs_keep_their_aspects_and_their_text(seeded_nlp):
    pairs = [("Wonderful  bass.", {"product": "A"}), ("Awful battery.", {"product": "B"})]
    report = summarize(seeded_nlp.pipe(pairs, as_tuples=True))
    assert counts(report) == {("A", "sound"): (1, 0), ("B", "battery"): (0, 1)}
    assert [aspect.aspect for aspect in report.aspects] == ["sound", "battery", "price", "general"]
    assert report.products[0].summary.text == "Wonderful bass."
    assert report.to_frame()["end"].tolist() == [16, 14]


def test_docs_may_come_alone_or_as_a_series(seeded_nlp):
    pandas = pytest.importorskip("pandas")
    docs = list(seeded_nlp.pipe(["Wonderful bass.", "Awful battery."]))
    assert counts(summarize(docs[0])) == {(None, "sound"): (1, 0)}
    report = summarize(pandas.Series(docs, index=["a", "b"]))
    assert counts(report) == {(None, "sound"): (1, 0), (None, "battery"): (0, 1)}
    assert report.to_frame().index.tolist() == ["a", "b"]


def test_docs_are_scored_where_they_need_it_and_lose_their_contacts(seeded_nlp):
    text = "Write to ada.quill@example.org. Wonderful bass."
    for doc, options, aspect in (
        (seeded_nlp(text), {}, "sound"),
        (seeded_nlp(text), {"aspects": {"low end": ["bass"]}}, "low end"),
        (seeded_nlp.make_doc(text), {"pipeline": seeded_nlp}, "sound"),
    ):
        report = summarize([doc], **options)
        assert counts(report)[None, aspect] == (1, 0)
        assert " ".join(report.to_frame()["text"]).split() == [
            *("Write", "to", "[email].", "Wonderful", "bass.")
        ]


def test_every_reading_flag_is_a_typed_keyword():
    assert {*ReadingFlags.__annotations__, "by"} == {field.name for field in fields(ReadOptions)}


def test_the_report_can_repeat_its_command_and_names_no_folder(export):
    options = {"by": "sku", "day_first": False, "workers": 2}
    assert summarize(export, aspects="bluetooth", **options).run.command == [
        *("spacy-oposum", "summarize", "a.csv", "--by", "sku", "--month-first")
    ]


def test_no_output_replaces_an_input(export, seeded_nlp):
    sheet = export.rename(export.with_name("opinions.csv"))
    with pytest.raises(OposumError, match="is an input"):
        summarize(sheet, pipeline=seeded_nlp, output=sheet.parent)
    assert sheet.read_text("utf-8") == EXPORT


def test_a_bare_answer_takes_its_columns_side(seeded_nlp):
    report = summarize([{"liked": "The bass", "disliked": "The battery"}], pipeline=seeded_nlp)
    assert counts(report) == {(None, "sound"): (1, 0), (None, "battery"): (0, 1)}


def test_without_aspects_it_says_which_it_chose():
    lines = []
    texts = ["The room was spotless.", "Rude staff at reception.", "Breakfast was cold."]
    report = summarize(texts * 10, log=lines.append)
    chosen = {aspect.aspect for aspect in report.products[0].summary.aspects}
    assert chosen >= {"rooms", "service", "food"}
    assert "preset hotels" in report.run.aspects_origin
    assert report.run.aspects_origin in lines


def test_a_pipeline_keeps_its_seeds_unless_given_others(seeded_nlp, tmp_path):
    seeded_nlp.to_disk(tmp_path)
    texts = ["Wonderful bass."]
    assert counts(summarize(texts, pipeline=tmp_path)) == {(None, "sound"): (1, 0)}
    report = summarize(texts, pipeline=seeded_nlp, aspects={"low end": ["bass"]})
    assert counts(report) == {(None, "low end"): (1, 0)}
    assert "sound" in seeded_nlp.get_pipe("mate_aspects").labels


@pytest.mark.parametrize("frozen", [False, True])
def test_the_callers_collector_and_ops_are_left_as_they_were(frozen):
    earlier, ops = get_current_ops(), NumpyOps()
    set_current_ops(ops)
    if frozen:
        gc.freeze()
    before = gc.get_freeze_count()
    try:
        summarize(["Wonderful bass."], aspects="bluetooth", device="cpu")
        assert gc.get_freeze_count() == pytest.approx(before, rel=0.05)  # some objects die
        assert get_current_ops() is ops
    finally:
        if frozen:
            gc.unfreeze()
        set_current_ops(earlier)


def test_a_console_without_emoji_gets_the_summary(seeds_file, tmp_path):
    (tmp_path / "a.csv").write_text("text\nThe bass is wonderful 😍 at the café.\n", "utf-8")
    arguments = ["summarize", tmp_path / "a.csv", "--aspects", seeds_file, "-o", tmp_path / "out"]
    result = CliRunner("cp1252").invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert "The bass is wonderful ?" in result.stdout


def test_a_full_vocabulary_stops_growing_and_changes_no_result(seeded_nlp, monkeypatch):
    texts = [f"The bass is wonderful on zq{number}x." for number in range(50)]
    monkeypatch.setattr(scoring, "MAX_VOCABULARY", 0)
    summarize(["Wonderful bass."], pipeline=seeded_nlp)
    before = len(seeded_nlp.vocab.strings)
    bounded = summarize(texts, pipeline=seeded_nlp)
    assert len(seeded_nlp.vocab.strings) == before
    monkeypatch.undo()
    assert summarize(texts, pipeline=seeded_nlp).products == bounded.products
    assert len(seeded_nlp.vocab.strings) >= before + 50


def test_short_of_memory_quotes_are_fewer_and_counts_the_same(seeded_nlp, monkeypatch):
    texts = ["Wonderful bass."] * 60
    monkeypatch.setattr(jobs, "_QUOTES_BYTES", 1)
    [product] = summarize(texts, pipeline=seeded_nlp).products
    sound = product.summary.aspects[0]
    assert (sound.positive, len(sound.praise)) == (60, 5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reviews": "missing.csv"}, "no file missing.csv"),
        ({"reviews": "."}, "is a folder"),
        ({"reviews": ["a.csv", "a.csv"]}, "given twice"),
        ({"reviews": {"text": "Fine."}}, "not as dict"),
        ({"reviews": []}, "no records"),
        ({"reviews": ["Le son est très bon et la batterie tient"]}, "1 language.*--pipeline"),
        ({"output": "a.csv"}, "is a file"),
        ({"aspects": "bluetoth"}, "neither a preset"),
        ({"pipeline": "nowhere"}, "neither an installed pipeline"),
        ({"pipeline": spacy.blank("en")}, "one mate_aspects"),
        ({"workers": 0}, "--workers"),
        ({"workers": 2, "scheduler": "unused"}, "not both"),
        ({"by": "branch"}, "no column 'branch' for --by"),
        ({"max_words": 0}, "--max-words"),
        ({"rating_scale": 0}, "--rating-scale"),
        ({"encoding": "utf-9"}, "no encoding"),
    ],
)
def test_a_mistake_is_named_and_leaves_nothing(export, seeded_nlp, monkeypatch, arguments, message):
    monkeypatch.chdir(export.parent)
    with pytest.raises(OposumError, match=message):
        summarize(**{"reviews": export, "pipeline": seeded_nlp, "output": "out", **arguments})
    assert os.listdir() == ["a.csv"]


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), OposumError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_last_moment_fault_leaves_earlier_outputs(
    export, seeded_nlp, outputs_in, monkeypatch, fault, raised
):
    folder = export.with_name("out")
    summarize(["Wonderful bass."], pipeline=seeded_nlp, output=folder)
    earlier = outputs_in(folder)

    def fail(descriptor):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        summarize(export, pipeline=seeded_nlp, output=folder)
    assert outputs_in(folder) == earlier
