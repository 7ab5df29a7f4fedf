import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_oposum.cli import app, best_worst, evaluate, reproduce, train  # noqa: F401
from spacy_oposum.errors import OposumError
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.seeds import load_seeds


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def read_tables(path):
    tables = json.loads(path.read_text())["tables"]
    return {t["title"]: {row["system"]: row["scores"] for row in t["rows"]} for t in tables}


def test_every_benchmark_scores_a_pipeline_beside_a_baseline(data, tmp_path):
    default_pipeline({"battery": ["battery"], "sound": ["sound"]}).to_disk(own := tmp_path / "own")
    flags = ["--data", data, "--domain", "tv", "--output", tmp_path / "out.json"]
    assert "| labels seen" in run("evaluate", "--pipeline", own, *flags)
    tables = read_tables(tmp_path / "out.json")
    assert len(tables) == 8
    aspects = tables["Aspects, OPOSUM test"]
    assert aspects['always "general"']["micro-F1"] == pytest.approx(100 * 2 * 2 / (5 + 6))
    assert aspects[f"{own}, as trained"]["micro-F1"] > 70
    assert aspects[f"{own}, labelled reviews"]["micro-F1"] == pytest.approx(100 * 2 * 5 / (5 + 6))
    assert tables["Segmentation, test"]["a clause a sentence"]["F1, GUM"] == pytest.approx(200 / 3)
    polarity = tables["Polarity, OPOSUM test"]
    assert polarity["the review's stars"]["five-star complaints found"] == 0
    assert polarity[str(own)]["five-star complaints found"] == 100
    assert tables["Summaries, OPOSUM"]["one annotator against the others"]["ROUGE-2"] == 100
    assert tables["Summaries, SPACE"][str(own)]["aspect ROUGE-1"] > 0


def test_missing_corpora_and_wrong_flags_are_named(tmp_path):
    with pytest.raises(OposumError, match="spot-yelp13-edus.txt is missing"):
        run("evaluate", "--data", tmp_path, "spot")
    with pytest.raises(OposumError, match="no domain 'tvs'"):
        run("evaluate", "--domain", "tvs")
    with pytest.raises(OposumError, match="no task 'sopt'; there are counts"):
        run("evaluate", "sopt")


def test_every_task_names_a_benchmark():
    assert len(set(map(evaluate.benchmark, evaluate.TASKS))) == len(evaluate.TASKS)


def test_own_labels_give_seeds_and_a_confusion_table(tmp_path):
    (labels := tmp_path / "labels.csv").write_text(
        "text,aspect\nThe speakers buzzed.,Sound\nA loud speaker.,sound\n"
        "The battery died.,battery\nThe battery died again.,sound\nI got it in May.,general\n"
    )
    run("seeds", labels, "--output", seeds := tmp_path / "seeds.yml", "--count", 2)
    found = load_seeds(seeds)
    assert list(found) == ["Sound", "battery", "general"]
    assert next(iter(found["Sound"])) == "speaker"
    assert sum(found["battery"].values()) == pytest.approx(1, abs=0.01)
    run("evaluate", "--labels", labels, "--aspects", seeds, "--output", tmp_path / "out.json")
    tables = read_tables(tmp_path / "out.json")
    assert tables["Confusion"]["Sound"] == {"Sound": 2, "battery": 1, "general": 0}
    assert tables["By aspect"]["battery"]["precision"] == 50


def test_best_worst_from_triplets_to_scores(tmp_path):
    (summaries := tmp_path / "summaries.csv").write_text(
        "product,system,summary\n" + "".join(f"P1,{name},={name} says\n" for name in "wxyz")
    )
    run("best-worst", "triplets", summaries, "--output", path := tmp_path / "triplets.csv")
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 4 * 4
    assert all(row["summary_a"] == f"'={row['system_a']} says" for row in rows)
    with pytest.raises(OposumError, match="Row 2 needs"):
        run("best-worst", "scores", path)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for row in rows:
            order = sorted("abc", key=lambda place, row=row: row[f"system_{place}"])
            writer.writerow({**row, "best": order[0].upper(), "worst": order[-1]})
    lines = run("best-worst", "scores", path).split("###")[1].splitlines()[4:8]
    cells = [line.strip("|").split("|") for line in lines]
    assert [float(row[1]) for row in cells] == [100, 33.3, -33.3, -100]
    assert float(cells[0][5]) < 0.05 < float(cells[0][3])


@pytest.mark.slow
def test_reproduce_builds_every_row(data, tmp_path):
    config = (Path(__file__).parents[2] / "configs" / "paper.cfg").read_text()
    (small := tmp_path / "paper.cfg").write_text(
        config.replace("max_epochs = 10", "max_epochs = 1")
    )
    (trn := data / "oposum" / "train" / "tv.trn").parent.mkdir(exist_ok=True)
    words = (
        "sound lovely battery awful bass weak brother order cable lid hinge strap zip box tag cap"
    )
    trn.write_text("".join(f"P3-{n} {n}\n{words} EDU_BREAK weak battery\n\n" for n in range(5)))
    flags = ["--data", data, "--work", tmp_path, "--output", tmp_path / "out.json"]
    assert "Trained on tv.trn" in run("reproduce", small, "--domain", "tv", "--runs", 2, *flags)
    aspects, salience, summaries = read_tables(tmp_path / "out.json").values()
    assert (len(aspects), len(salience), len(summaries)) == (11, 8, 9)
    assert aspects["Majority"]["mean"] == pytest.approx(100 * 2 * 2 / (5 + 6))
    assert summaries["Lead"]["paper's ROUGE-2"] == 15.2
    assert 0 < summaries["Lead"]["p"] <= 1


def test_seeds_writes_over_neither_its_input_nor_an_edited_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [{"text": "Hi"}, *({"text": text, "aspect": text} for text in ("bass", "fit"))]
    Path("labels.jsonl").write_text("\n".join(map(json.dumps, rows)))
    run("seeds", "labels.jsonl")
    assert "bass" in load_seeds("seeds.yml")["bass"]
    Path("seeds.yml").write_text("bass: [mine]")
    with pytest.raises(OposumError, match="seeds.yml"):
        run("seeds", "labels.jsonl")
    with pytest.raises(OposumError, match="is an input"):
        run("seeds", "labels.jsonl", "--output", "labels.jsonl")


def test_damaged_files_are_named(tmp_path):
    (bad := tmp_path / "config.cfg").write_text("not a config")
    for arguments, message in (
        (["evaluate", "--pipeline", tmp_path], "cannot be loaded"),
        (["vectors", bad, "--output", tmp_path], "is no DocBin"),
        (["vectors", bad, "--output", tmp_path, "--config", bad], "as a spaCy config"),
    ):
        with pytest.raises(OposumError, match=message):
            run(*arguments)


def test_proposals_are_mapped_on_dev_and_scored(data, tmp_path):
    shutil.copytree(data, own := tmp_path / "data")
    with (Path(__file__).parents[2] / "assets/sample_reviews.csv").open(encoding="utf-8") as file:
        lines = "".join(json.dumps(row) + "\n" for row in csv.DictReader(file))
    for name in ("bluetooth", "hotels"):
        (own / f"reviews/{name}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    default_pipeline().to_disk(nlp := tmp_path / "nlp")
    output = tmp_path / "out.json"
    run("evaluate", "--pipeline", nlp, "--data", own, "proposals", "--output", output)
    (table,) = read_tables(output).values()
    general, proposed = (scores["micro-F1"] for scores in table.values())
    assert proposed > general
