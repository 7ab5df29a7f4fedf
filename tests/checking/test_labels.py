"""Training and evaluating with nothing but a file of labelled clauses."""

import gzip
import json
from pathlib import Path

import pytest
import spacy

from spacy_oposum import OposumError

CLAUSES = [
    {"text": "The sound is wonderful.", "aspect": "sound", "Sentiment": "Positive"},
    {"text": "The bass is awful.", "aspect": "sound", "Sentiment": "negative"},
    {"text": "The battery is terrible.", "aspect": "battery", "Sentiment": "negative"},
    {"text": "The battery is excellent.", "aspect": "battery", "Sentiment": "negative"},
    {"text": "It has a price.", "aspect": "price", "Sentiment": ""},
]


def tables_in(path):
    tables = json.loads(path.read_text("utf-8"))["tables"]
    return {t["title"]: {row["system"]: row["scores"] for row in t["rows"]} for t in tables}


@pytest.mark.parametrize("columns", [("text", "aspect", "Sentiment"), ("text", "Sentiment")])
def test_evaluate_scores_sentiment(columns, folder, run, write_csv, tmp_path):
    rows = [{column: row[column] for column in columns} for row in CLAUSES]
    labels = write_csv(tmp_path / "labels.csv", rows, encoding="utf-16")
    flags = ["--aspects", folder / "seeds.yml", "--output", tmp_path / "out.json"]
    run("evaluate", "--labels", labels, *flags)
    tables = tables_in(tmp_path / "out.json")
    assert tables["Sentiment of 4 labelled clauses"]["bundled"]["accuracy"] == 75
    assert tables["By sentiment"]["positive"]["precision"] == 50
    assert ("By aspect" in tables) == ("aspect" in columns)


@pytest.mark.parametrize("value", ["so-so", "0"])
def test_a_doubtful_sentiment_is_named(value, run, write_csv, tmp_path):
    labels = write_csv(tmp_path / "labels.csv", [{"text": "It broke.", "sentiment": value}])
    with pytest.raises(OposumError, match=f"cell B2 .*'{value}' is no sentiment"):
        run("evaluate", "--labels", labels)


@pytest.mark.parametrize("reviews", [[], ["labels.csv"]])
def test_labels_alone_train_a_config_by_name(
    reviews, folder, run, write_csv, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    write_csv(Path("labels.csv"), CLAUSES)
    shown = run("prepare", *reviews, "--labels", "labels.csv")
    assert "4 reviews to train on (4 labelled), 0 of other domains, and 1 held out" in shown
    steps = ["--training.max_steps", 2, "--training.eval_frequency", 2]
    run("train", "fast", "--output", "out", "--paths.seeds", folder / "seeds.yml", *steps)
    assert spacy.load("out/model-best")("Deep bass.").spans["edus"][0]._.aspect == "sound"


def test_the_benchmarks_of_checking_and_teaching(truth, tmp_path):
    from spacy_oposum.evaluation.checking import interval_tables, teaching_tables
    from spacy_oposum.evaluation.experiment import Experiment

    aspects, signs = list(truth[0])[1:], {"praise": "+", "complaint": "-"}
    (labelled := tmp_path / "labelled").mkdir()
    (labelled / "schemes.yml").write_text(json.dumps({"own": {a: [a, [a]] for a in aspects}}))
    for split, rows in {"train": truth[:60], "dev": truth[60:]}.items():
        with gzip.open(labelled / f"own-{split}.jsonl.gz", "wt") as file:
            for row in rows:
                opinions = [{"category": a, "sign": signs[row[a]]} for a in aspects if row[a]]
                record = {"text": row["text"], "review": None, "opinions": opinions}
                print(json.dumps(record), file=file)
    experiment = Experiment(None, tmp_path, [], "dev")
    [teaching], [intervals] = (f(experiment, ["own"]) for f in (teaching_tables, interval_tables))
    assert teaching.rows[-1].scores["F1 after"] > teaching.rows[-1].scores["F1 before"]
    assert intervals.rows[-1].scores["coverage"] == 100  # a sheet has room for all of them
