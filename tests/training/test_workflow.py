import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.cli.debug_config import debug_config
from typer.testing import CliRunner
from weasel.cli.assets import project_assets
from weasel.util import load_project_config

from spacy_oposum.cli import app, prepare, train  # noqa: F401
from spacy_oposum.devices import missing_for_gpu
from spacy_oposum.errors import OposumError
from spacy_oposum.training.gold import GoldClause, gold_doc, labels
from spacy_oposum.training.preparation import split_docs
from spacy_oposum.training.readers import read_docs, write_docs

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "assets" / "sample_reviews.csv"
SPLITS, SSA = ("train", "dev", "test"), ("multibooked_ca", "multibooked_eu", "opener_en")
UPSTREAM = {
    "stangelid/oposum": ("master", ["data/gold/salience/tv.sal"]),
    "stangelid/qt": ("main", ["data/seeds/food.txt"]),
    "EdinburghNLP/spot-data": ("master", ["data/spot-yelp13-edus.txt"]),
    "UniversalDependencies/UD_English-GUM": ("master", [f"en_gum-ud-{s}.conllu" for s in SPLITS]),
    "disrpt/sharedtask2023": ("main", [f"data/eus.rst.ert/eus.rst.ert_{s}.conllu" for s in SPLITS]),
    "jerbarnes/semeval22_structured_sentiment": ("master", [f"data/{c}/train.json" for c in SSA]),
}
blank = spacy.blank("en")


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def fit(config, corpus, output, *flags):
    paths = ["--paths.train", corpus / "train.spacy", "--paths.dev", corpus / "dev.spacy"]
    run("train", ROOT / "configs" / config, "--output", output, *paths, *flags)
    return output / "model-best"


@given(
    st.lists(st.tuples(st.integers(0, 15), st.sampled_from(["Good {}", "good  {}!"]))),
    st.integers(0, 12),
)
def test_no_text_is_on_both_sides(copies, count):
    docs = [blank(form.format(number)) for number, form in [*copies, (20, "{}"), (21, "{}")]]
    docs += [blank(f"Title\n{doc.text} ") for doc in docs[:3] if len(doc.text) > 5]
    for doc in docs:
        doc.cats["rating"] = 5
    labelled = [gold_doc(blank, [GoldClause(f"GOOD {n}", ["general"])]) for n in range(count)]
    fitted, dev = split_docs(docs, labelled)
    numbers = [{t.text for doc in side for t in doc if t.is_digit} for side in (fitted, dev)]
    assert dev and len(fitted + dev) == len(docs) + count
    assert not numbers[0] & numbers[1]
    assert sum(doc in dev for doc in labelled) == (round(count / 4) if count >= 8 else 0)


def test_the_fast_config_is_complete():
    debug_config(ROOT / "configs" / "fast.cfg")


@pytest.mark.skipif(not missing_for_gpu(), reason="there is a GPU")
def test_a_missing_gpu_is_named_before_any_work(tmp_path):
    with pytest.raises(OposumError, match="lacks .*(CUDA|CuPy|GPU)"):
        fit("fast.cfg", tmp_path / "absent", tmp_path / "out", "--device", "gpu")
    assert not (tmp_path / "out").exists()


def test_polarity_is_not_trained_without_ratings(tmp_path):
    write_docs([gold_doc(blank, [GoldClause("Fine")])], tmp_path / "train.spacy")
    with pytest.raises(OposumError, match="learns polarity from ratings"):
        fit("paper.cfg", tmp_path, tmp_path / "out")


def test_assets_come_from_repositories_with_the_upstream_layout(tmp_path, monkeypatch, capsys):
    for repository, (branch, files) in UPSTREAM.items():
        for name in files:
            (file := tmp_path / repository / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(name)
        git = ["git", "-C", tmp_path / repository, "-c", "user.name=x", "-c", "user.email=x@x"]
        for step in (["init", "-b", branch], ["add", "."], ["commit", "-m", "Data"]):
            subprocess.run([*git, *step], check=True, capture_output=True)

    def download(url, dest):
        owner, name, branch, path = url.split("/", 6)[3:]
        show = ["git", "-C", tmp_path / owner / name, "show", f"{branch}:{path}"]
        dest.write_bytes(subprocess.check_output(show))

    monkeypatch.setattr("weasel.cli.assets.download_file", download)
    text = (ROOT / "project.yml").read_text().replace("https://github.com", tmp_path.as_posix())
    (tmp_path / "project.yml").write_text(text)
    project_assets(tmp_path, extra=True)
    corpora = tmp_path / "assets" / "corpora"
    assert {p.relative_to(corpora).as_posix() for p in corpora.rglob("*.*")} == {
        "oposum/gold/salience/tv.sal",
        "space/seeds/food.txt",
        "spot/spot-yelp13-edus.txt",
        *(f"edu/{corpus}-{split}.conllu" for corpus in ("gum", "basque") for split in SPLITS),
        *(f"ssa/{corpus}/train.json" for corpus in SSA),
    }
    assert capsys.readouterr().out.count("Checksum doesn't match") == 4


def test_the_steps_run_as_weasel_splits_them_on_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("project", ".")
    with pytest.raises(OposumError, match="may hold your edits"):
        run("project", ".")
    shutil.copy(SAMPLE, "my reviews.csv")
    variables = {"vars.reviews": "my reviews.csv", "vars.train_flags": " --training.max_steps 1"}
    monkeypatch.setattr("spacy_oposum.extras.find_spec", lambda module: None)
    shown = ""
    for command in load_project_config(tmp_path, overrides=variables)["commands"]:
        for line in command["script"]:
            _, _, program, *arguments = words = shlex.split(line, posix=False)
            if command["name"] in ("prepare", "vectors", "fit", "evaluate"):
                shown += run(*arguments)
            elif program != "spacy_oposum" and command["name"] != "results":  # which passes it on
                assert not any(mark in word for word in words for mark in "\"'")
    assert "With the transformer extra" in shown and "aspects could not be scored" in shown
    assert list(json.loads((tmp_path / "metrics/reviews.json").read_text())["milnet_polarity"])


def test_one_label_teaches_the_fast_pipeline(device, tmp_path):
    clause = "My neighbour keeps borrowing them."
    (labels := tmp_path / "labels.csv").write_text(f"text,aspect\n{clause},Look\n")
    run("prepare", SAMPLE, "--output", tmp_path, "--labels", labels, "--aspects", "bluetooth")
    steps = ["--training.max_steps", 40, "--training.eval_frequency", 40]
    best = fit("fast.cfg", tmp_path, tmp_path / "out", *steps, "--device", device)
    assert spacy.load(best)(clause).spans["edus"][0]._.aspect == "look"


@pytest.mark.slow
def test_the_same_seed_gives_the_same_weights_in_another_language(tmp_path):
    (own := tmp_path / "own.trn").write_text(
        "".join(
            f"H-{n} {n % 5}\nHabitació neta {n} EDU_BREAK però esmorzar fred i car\n\n"
            for n in range(20)
        )
    )
    (other := tmp_path / "other.trn").write_text("S-1 4\nSabates netes i còmodes\n\n")
    (seeds := tmp_path / "seeds.yml").write_text("neteja: [neta]\nmenjar: [esmorzar]\n")
    run("prepare", own, "--other", other, "--output", tmp_path, "--lang", "ca")
    docs = list(read_docs(tmp_path / "train.spacy", blank.vocab))
    assert [doc.cats for doc in docs if labels(doc)["domain"] == 1] == [{}]
    run("vectors", tmp_path / "train.spacy", "--output", tmp_path, "--lang", "ca")
    flags = ["--paths.word_vectors", tmp_path, "--paths.seeds", seeds, "--nlp.lang", "ca"]
    flags += ["--training.max_steps", 3, "--training.eval_frequency", 3, "--device", "cpu"]
    first, same, different = (
        fit("paper.cfg", tmp_path, tmp_path / f"run{run}", *flags, "--system.seed", seed)
        for run, seed in enumerate([1, 1, 2])
    )
    for name in ("mate_aspects/model", "milnet_polarity/model"):
        assert (first / name).read_bytes() == (same / name).read_bytes()
        assert (first / name).read_bytes() != (different / name).read_bytes()
    assert spacy.load(first)("L'esmorzar").spans["edus"][0]._.aspect == "menjar"


@pytest.mark.slow
def test_the_whole_workflow_ends_in_a_wheel_that_loads_by_name(tmp_path):
    run("project", tmp_path)

    def python(*arguments, **variables):
        environment = {**os.environ, **variables}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    small = (
        "--training.max_steps 40 --training.eval_frequency 20 --training.optimizer.learn_rate 0.002"
    )
    project = ["-m", "spacy", "project", "run"]
    python(
        *project,
        "train",
        ".",
        "--vars.config",
        "configs/paper.cfg",
        "--vars.train_flags",
        f" {small}",
    )
    scores = json.loads((tmp_path / "metrics" / "reviews.json").read_text())
    assert -1 <= scores["milnet_polarity"]["rating_r"] <= 1
    python(*project, "package")
    [wheel] = tmp_path.glob("packages/*/dist/*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    text = "The sound is lovely, but the battery died."
    doc = spacy.load(tmp_path / "training" / "reviews" / "model-best")(text)
    for folder in ("training", "corpus"):
        shutil.rmtree(tmp_path / folder)
    script = (
        "import sys; sys.path.append('site'); import json, spacy;"
        f"doc = spacy.load('en_reviews')({text!r});"
        "print(json.dumps([[s._.aspect, s._.polarity] for s in doc.spans['edus']]))"
    )
    expected = [[s._.aspect, pytest.approx(s._.polarity, abs=1e-4)] for s in doc.spans["edus"]]
    assert json.loads(python("-c", script)) == expected
