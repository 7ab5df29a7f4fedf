"""The recipe for the bundled aspects and signs, on a few model-written lines."""

import gzip
import json
import shutil
from zlib import crc32

import numpy as np
import pytest
import spacy
import srsly
import torch
import yaml
from spacy.util import load_config
from typer.testing import CliRunner

from recipes import teachers
from recipes.opinions import corpus, recipe, sign_teacher, sources, word_table, written
from spacy_oposum.cli import app
from spacy_oposum.evaluation.corpora.categories import SCORED_SETS, read_labelled_set, read_schemes
from spacy_oposum.evaluation.counts import count_scores
from spacy_oposum.models.network import get_network
from spacy_oposum.nn.fast.opinions import ContextMilnet
from spacy_oposum.nn.weights import load_weights

from ..components.test_signs import KINDS
from ..devices.conftest import gpu  # noqa: F401

SCHEME = {"sound": ["SOUND", ["sound"]], "price": ["PRICE", ["price"]]}
SHARED = "The sound of this one is in both splits."


def record(text, *opinions, **more):
    keys = ("category", "sign", "target", "expression")
    return {
        "text": text,
        "review": None,
        "opinions": [dict(zip(keys, o, strict=True)) for o in opinions],
        **more,
    }


TRAIN = [
    record("The sound is lovely.", ("X#SOUND", "+", "sound", "lovely")),
    record("The price is awful.", ("X#PRICE", "-", "price", "awful")),
    record("I got it in May."),
] * 12 + [record(f"{SHARED} So it goes.", ("X#SOUND", "+", None, None))]
TEST = [
    record("Lovely sound.", ("X#SOUND", "+", None, None)),
    record("Awful price.", ("X#PRICE", "mixed", None, None), unjudged=["X#SOUND"]),
    record(SHARED, ("X#GENERAL", "+", None, None), ("X#SOUND", "0", None, None)),
]


@pytest.fixture(scope="module")
def corpora(data, tmp_path_factory):
    root = shutil.copytree(data, tmp_path_factory.mktemp("labelled") / "data")

    def write(name, rows):
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))

    names = {*SCORED_SETS, *sources.LABELLED_SETS}
    for split, rows in {"train": TRAIN, "dev": TEST, "test": TEST}.items():
        for name in names:
            write(f"labelled/{name}-{split}.jsonl.gz", rows)
        asked = {f"Please add a {split} mode.": True, f"It has a {split} mode.": False}
        write(
            f"requests/software-{split}.jsonl.gz",
            [{"text": t, "request": r} for t, r in asked.items()],
        )
    (root / "labelled/schemes.yml").write_text(yaml.safe_dump(dict.fromkeys(names, SCHEME)))
    return root


@pytest.fixture
def shorten(tmp_path, monkeypatch):
    def vectors(texts, cache, model):
        keys = [crc32(text.encode()) % 5000 for text in texts]
        return np.random.default_rng(0).normal(size=(5000, 180)).astype("float32")[keys]

    monkeypatch.setattr(teachers, "sentence_vectors", vectors)
    monkeypatch.setattr(sign_teacher, "sentence_vectors", vectors)
    monkeypatch.setattr(word_table, "_MOST_WORDS", 1500)
    monkeypatch.setattr(corpus, "_WRITTEN_A_DOMAIN", 3)

    def shorten(steps):
        short = {"system.steps": steps, "training.optimizer.learn_rate.warmup_steps": 1}
        short |= {"components.mate_aspects.model.width": 16, "training.eval_frequency": steps}
        load_config(recipe.CONFIG, short).to_disk(tmp_path / "short.cfg")
        monkeypatch.setattr(recipe, "CONFIG", tmp_path / "short.cfg")

    return shorten


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_counts_follow_the_protocol(corpora):
    found = [
        {("sound", "positive"), ("price", "negative")},
        {("sound", "negative"), ("price", "negative")},
        set(),
    ]
    scores = count_scores(
        found, read_labelled_set(corpora, "books", "test"), read_schemes(corpora)["books"]
    )
    # Two of three judged pairs are right, and two of three gold ones are found.
    assert scores == pytest.approx(
        {"F1": 200 / 3, "complaints' F1": 200 / 3, "count error": 200 / 3}
    )


def test_the_command_shows_the_baseline_and_each_set(corpora):
    output = run("evaluate", "counts", "requests", "--data", corpora)
    assert all(
        name in output for name in ["keywords and VADER", "two seeds", "Requests", *SCORED_SETS]
    )


def test_no_test_sentence_is_trained_on(corpora):
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    texts = " ".join(doc.text for doc in sources.labelled_docs(nlp, corpora))
    assert "lovely" in texts and SHARED not in texts


def test_no_sentence_of_the_tests_of_meaning_is_written_for_training(monkeypatch):
    nlp = spacy.blank("en")
    cases = [f"Honestly {text.upper()} so far" for kind in KINDS.values() for text in kind]
    drawn = [*cases, "The lid is trash."]
    monkeypatch.setattr(written, "_drawn", lambda *_: map(nlp, drawn))
    assert [doc.text for doc in written.written_docs(nlp, [], 1)] == drawn[-1:]


@pytest.mark.slow
def test_a_fold_is_trained_without_its_domains_and_scored_on_them(corpora, shorten, tmp_path):
    shorten(6)
    run("bundle", "--data", corpora, "--cache", tmp_path, "--without", "B")
    seen = srsly.read_json(tmp_path / "opinions/schemes-B.json")
    assert "books" in seen and not [
        name for name in seen if "restaurants" in name or "dining" in name
    ]
    output = run("evaluate", "counts", "--data", corpora, "--pipeline", tmp_path / "without-B")
    assert "groceries_reviews" in output and "books" not in output

    recipe.export_weights(tmp_path / "opinions-B/model-last", tmp_path)
    exported = load_weights(ContextMilnet, (tmp_path / "polarity-2.safetensors").read_bytes())
    aspects = get_network(spacy.load(tmp_path / "without-B").get_pipe("mate_aspects").model)
    assert exported.encoder.corrections.any()
    assert torch.equal(exported.encoder.corrections, aspects.encoder.corrections)


@pytest.mark.slow
def test_it_trains_on_the_device_in_use(corpora, shorten, tmp_path, monkeypatch, request):
    shorten(2)
    corpus.prepare(corpora, tmp_path / "opinions", tmp_path)
    monkeypatch.setattr(recipe, "prepare", lambda *arguments: None)
    monkeypatch.setattr("spacy.cli.train.setup_gpu", lambda use_gpu: None)
    device = request.getfixturevalue("gpu")
    trained = spacy.load(recipe.train_opinions(corpora, tmp_path))
    corrections = get_network(trained.get_pipe("mate_aspects").model).encoder.corrections
    assert device.holds(corrections) and corrections.any()
