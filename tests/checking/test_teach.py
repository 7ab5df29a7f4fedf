import json
import re

import pytest
import spacy

from spacy_oposum import OposumError, summarize
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.seeds import load_seeds


def overall_f1(shown):
    return tuple(map(float, re.search(r"all aspects +(\S+) +(\S+)", shown).groups()))


def test_teach_then_check_on_other_reviews(folder, corrected, run, read_csv, write_csv, tmp_path):
    sheet, export = write_csv(folder / "corrected.csv", corrected), folder / "reviews.csv"
    before, after = overall_f1(run("teach", sheet, "--output", taught := tmp_path / "taught"))
    assert after > before + 4
    nlp = spacy.load(taught)
    assert nlp.get_pipe("mate_aspects").seeds == load_seeds(folder / "seeds.yml")
    assert nlp("The hinge is awful.").spans["edus"][0]._.sentiments == {"price": "negative"}

    with pytest.raises(OposumError, match="cell C2 .*taught the pipeline"):
        summarize(export, pipeline=nlp, checked=sheet)
    run("sample", export, "--pipeline", taught, "--output", second := tmp_path / "second.csv")
    rows = {row["row"] for row in read_csv(second)}
    assert len(rows) == 90 and rows.isdisjoint(row["row"] for row in corrected)
    assert summarize(export, pipeline=nlp, checked=second).checked.reviews == 90

    run("teach", second, "--pipeline", taught, "--output", again := tmp_path / "again")
    assert len(json.loads((again / "meta.json").read_text())["taught_reviews"]) == 150


def test_labelled_clauses_teach_too(truth, things, run, write_csv, tmp_path):
    rows = [
        {"review": number, "clause": line, "aspect": aspect, "sentiment": row[aspect]}
        for number, row in enumerate(truth[:40])
        for line in row["text"].splitlines()[:2]
        for aspect, words in things.items()
        if line.split()[1] in words
    ]
    shown = run("teach", write_csv(tmp_path / "clauses.csv", rows), "--output", tmp_path / "new")
    before, after = overall_f1(shown)
    assert after > before + 4


def test_an_interruption_leaves_the_earlier_pipeline(folder, run, tmp_path, monkeypatch):
    def half_saved(nlp, path):
        (path / "config.cfg").write_text("[nl")
        raise KeyboardInterrupt

    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    default_pipeline(folder / "seeds.yml").to_disk(tmp_path)
    flags = [folder / "sheet.csv", "--pipeline", tmp_path, "--output", tmp_path]
    with pytest.raises(OposumError, match="may hold your own work"):
        run("teach", *flags)
    meta = json.loads((tmp_path / "meta.json").read_text()) | {"taught_reviews": []}
    (tmp_path / "meta.json").write_text(json.dumps(meta))  # as `teach` has always left it
    before = files()
    monkeypatch.setattr("spacy.language.Language.to_disk", half_saved)
    run("teach", *flags, status=130)
    assert files() == before


def test_text_and_labels_are_enough(truth, run, write_csv, tmp_path):
    rows = [{"id": n, **row, "odd one": row["sound"]} for n, row in enumerate(truth[:60])]
    rows.append({"id": "one without text"})
    shown = run("teach", write_csv(tmp_path / "own.csv", rows), "--output", tmp_path / "taught")
    assert "were not read: id." in shown and "on 60 reviews" in shown
    before, after = overall_f1(shown)
    assert after > before + 4
    labels = spacy.load(tmp_path / "taught").get_pipe("mate_aspects").labels
    assert labels == ("sound", "battery", "price", "odd one", "general")


def test_a_pipeline_that_gains_nothing_is_kept_as_it_was(folder, truth, run, tmp_path):
    assert "did not help" in run("teach", folder / "sheet.csv", "--output", tmp_path)
    scores = [
        nlp(truth[0]["text"]).spans["edus"][0]._.aspect_scores
        for nlp in (spacy.load(tmp_path), default_pipeline(folder / "seeds.yml"))
    ]
    assert scores[0] == scores[1]


def test_what_cannot_be_taught_says_why(folder, truth, run, write_csv, tmp_path):
    sheet, output = folder / "sheet.csv", ["--output", tmp_path / "taught"]
    with pytest.raises(OposumError, match="at least 10 different reviews"):
        run("teach", write_csv(tmp_path / "few.csv", truth[:3] * 9), *output)
    with pytest.raises(OposumError, match="may hold your own work|is an input"):
        run("teach", sheet, "--output", folder)
    nlp = default_pipeline()
    model = {"@architectures": "spacy_oposum.FastMate.v1"}
    nlp.replace_pipe("mate_aspects", "mate_aspects", config={"model": model})
    nlp.to_disk(tmp_path / "older")
    with pytest.raises(OposumError, match="no correction for `teach` to fit"):
        run("teach", sheet, "--pipeline", tmp_path / "older", *output)
