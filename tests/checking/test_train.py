"""`prepare` and `train` with the fast config, from a sheet and from a teacher."""

import json

import pytest
import spacy
from spacy.cli.package import generate_readme

from spacy_oposum import OposumError, summarize
from spacy_oposum.pipeline.loading import default_pipeline


@pytest.fixture
def train(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def train(*flags):
        steps = ["--training.max_steps", 30, "--training.eval_frequency", 15]
        shown = run("train", "fast", "--output", "out", *steps, *flags)
        return shown, json.loads((tmp_path / "out/model-best/meta.json").read_text())

    return train


def test_a_sheet_trains_and_its_held_out_rows_choose(folder, corrected, train, run, write_csv):
    sheet = write_csv(folder / "to train on.csv", corrected)
    run("prepare", folder / "reviews.csv", "--labels", sheet)
    _, meta = train()
    before, after, _ = meta["training"]["mate_aspects"].values()
    assert meta["performance"] == after and after["label_f"] > before["label_f"] + 0.04
    card = generate_readme(meta)
    assert "LABEL_F" in card and "EDU_F" not in card and "| 0.00 |" not in card
    assert {"OPOSUM": "Apache 2.0"}.items() < {
        s["name"]: s["license"] for s in meta["sources"]
    }.items()
    assert "CC BY-SA" in card
    with pytest.raises(OposumError, match="taught the pipeline"):
        summarize(folder / "reviews.csv", pipeline="out/model-best", checked=sheet)

    shown, meta = train("--training.optimizer.learn_rate.initial_rate", 1000.0)
    assert "kept as it was before" in shown and meta["performance"] == before
    scores = [
        nlp("The hinge is awful.").spans["edus"][0]._.aspect_scores
        for nlp in (spacy.load("out/model-best"), default_pipeline(folder / "seeds.yml"))
    ]
    assert scores[0] == scores[1]


def test_a_teachers_points_are_learned(folder, train, run, tmp_path):
    def codebook(label):
        path = tmp_path / f"{label}.yml"
        points = {"p": {"kind": "complaint", "label": label}}
        path.write_text(json.dumps({"aspects": {"sound": ["sound"]}, "points": points}))
        return path

    # The teacher is asked about the battery, and the student calls the same point otherwise.
    flags = ["--codebook", codebook("The battery is bad"), "--teacher", "fast"]
    run("prepare", folder / "reviews.csv", *flags)
    _, meta = train("--paths.codebook", codebook("It is disappointing"))
    before, after, kept = meta["training"]["opinion_points"].values()
    assert kept and after["teacher_points_f"] > before["teacher_points_f"]
    assert spacy.load("out/model-best")("The battery is awful.").spans["edus"][0]._.points == ["p"]


def test_without_labels_a_teachers_answers_are_learned(folder, truth, train, run, write_csv):
    flags = ["--aspects", folder / "seeds.yml"]
    run("teach", write_csv(folder / "truth.csv", truth[:60]), *flags, "--output", "teacher")
    run("prepare", folder / "reviews.csv", *flags, "--teacher", "teacher")
    _, meta = train()
    before, after, _ = meta["training"]["mate_aspects"].values()
    assert after["teacher_f"] > before["teacher_f"]
    span = spacy.load("out/model-best")("The hinge is awful.").spans["edus"][0]
    assert span._.sentiments == {"price": "negative"}
