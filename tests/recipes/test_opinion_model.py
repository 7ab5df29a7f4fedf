"""The recipe for the bundled aspects and signs, on a few model-written lines."""

import gzip
import json
import re
import shutil
from zlib import crc32

import numpy as np
import pytest
import spacy
import yaml
from spacy.util import load_config
from typer.testing import CliRunner

from recipes import held_out, teachers
from recipes.fast.opinions import (
    coded,
    corpus,
    fine_tuning,
    recipe,
    sign_teacher,
    sources,
    word_table,
    written,
)
from spacy_oposum.cli import app, evaluate  # noqa: F401
from spacy_oposum.evaluation.corpora.categories import SCORED_SETS, read_labelled_set, read_schemes
from spacy_oposum.evaluation.corpora.coded import coded_domains
from spacy_oposum.evaluation.counts import count_scores
from spacy_oposum.nn.fast.opinions import ContextMilnet
from spacy_oposum.nn.fast.seed_attention import SeedAttention
from spacy_oposum.nn.weights import load_weights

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
    record("It came in a box."),
] * 12 + [record(f"{SHARED} So it goes.", ("X#SOUND", "+", None, None))]
TEST = [
    record("Lovely sound.", ("X#SOUND", "+", None, None)),
    record("Awful price.", ("X#PRICE", "mixed", None, None), unjudged=["X#SOUND"]),
    record(SHARED, ("X#GENERAL", "+", None, None), ("X#SOUND", "0", None, None)),
]
CODEBOOK = {
    "about": "radios",
    "aspects": {name: {"name": name, "seeds": seeds} for name, (_, seeds) in SCHEME.items()},
    "points": {
        "dear": {"kind": "complaint", "aspect": "price", "name": "Dear", "means": "Costly."}
    },
}
UNSEEN = "The sound of this radio is really very lovely."
CODED = {
    "train": {"They have lovely sound.": ["sound+"], "Cut the price.": ["price?", "dear"]},
    "test": {UNSEEN: ["sound+", "general+"], "The price is awful.": ["dear", "sound?"]},
}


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
    for split, texts in CODED.items():
        rows = [{"text": t, "sentences": [[0, len(t), codes]]} for t, codes in texts.items()]
        write(f"coded/{split}.jsonl.gz", [*rows, {"text": "Nobody coded this awful sound."}])
        (root / f"coded/{split}.yml").write_text(yaml.safe_dump(CODEBOOK))
    (root / "coded/sources.yml").write_text(yaml.safe_dump({s: {"split": s} for s in CODED}))
    texts = [UNSEEN.upper(), "Fine. Weak treble!", "Good sound, and the price is fair."]
    write("reviews/bluetooth.jsonl.gz", [{"product": "P", "rating": 4, "text": t} for t in texts])
    return root


@pytest.fixture(scope="module")
def segmenter():
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    return nlp


@pytest.fixture
def shorten(tmp_path, monkeypatch):
    def vectors(texts, cache, model):
        keys = [crc32(text.encode()) % 5000 for text in texts]
        return np.random.default_rng(0).normal(size=(5000, 180)).astype("float32")[keys]

    def logits(model, texts, cache):
        return vectors(texts, cache, model)[:, : 5 if model == teachers.STARS else 2]

    monkeypatch.setattr(sign_teacher, "sentiment_logits", logits)
    monkeypatch.setattr(written, "STATEMENTS", tmp_path)
    (tmp_path / "radios.yml").write_text("complaint: [It hums | Buzzes]\nvague: ['0 I own one']")
    monkeypatch.setattr(teachers, "sentence_vectors", vectors)
    monkeypatch.setattr(sign_teacher, "sentence_vectors", vectors)
    monkeypatch.setattr(word_table, "_MOST_WORDS", 1500)
    monkeypatch.setattr(corpus, "_WRITTEN_A_DOMAIN", 3)

    def shorten(steps):
        monkeypatch.setattr(fine_tuning, "STEPS", steps)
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


def test_coded_aspects_leave_out_requests_and_uncoded_reviews(corpora, tmp_path):
    run("evaluate", "coded-aspects", "--data", corpora, "--output", tmp_path / "scores.json")
    keywords = json.loads((tmp_path / "scores.json").read_text())["tables"][0]["rows"][0]
    assert keywords["scores"] == {"F1": 100, "complaints' F1": 100, "count error": 0}


def test_no_test_sentence_is_trained_on(corpora, segmenter):
    texts = " ".join(doc.text for doc in sources.labelled_docs(segmenter, corpora))
    assert "lovely" in texts and SHARED not in texts


def test_no_review_of_a_coded_test_domain_or_case_is_trained_on(corpora):
    kept = [review.text for review in held_out.training_reviews(corpora, "bluetooth")]
    assert kept == ["Good sound, and the price is fair."]


def test_no_sentence_of_the_accuracy_floor_is_in_the_written_text():
    floor = yaml.safe_load(held_out.CASES.with_name("accuracy_floor.yml").read_text("utf-8"))
    lines = [line for domain in floor.values() for line in domain["sentences"].splitlines()]
    files = written.STATEMENTS.parents[1].rglob("*.yml")
    text = "\n".join(path.read_text("utf-8") for path in files).lower()
    items = {item.strip(' .!"+-') for item in re.split(r"[|\n]", text)}
    assert not items & {line.partition("=>")[0].lower().strip(" .!") for line in lines}


def test_no_case_is_written_for_training(segmenter, monkeypatch):
    texts = ["the battery is TRASH", "the lid is trash"]
    drawn = [([[written._Part(text, [], None, False)]], {"source": "patterns"}) for text in texts]
    monkeypatch.setattr(written, "_drawn", lambda *_: drawn)
    (doc,) = written.written_docs(segmenter, [], 1)
    assert texts[1] in doc.text.lower()


def test_a_made_up_brand_holds_a_seed_and_changes_no_code(corpora, segmenter, monkeypatch):
    monkeypatch.setattr(coded, "_RENAMED", 1)
    (domain,) = coded_domains(corpora, "train")
    original, _, renamed, *_ = coded.coded_docs(segmenter, domain, corpora)
    assert "Sound" in renamed.text or "Price" in renamed.text
    for doc in (original, renamed):
        assert [each[:2] for each in doc.spans["edus"].attrs["opinions"]] == [["sound", "+"]]


def test_a_coded_complaint_is_negative_whatever_the_teacher_says():
    sentences = [coded.Sentence([0, 1], {"complaint"}), coded.Sentence([2], set())]
    polarity = coded.corrected_polarity(np.array([0.1, 0.0, -0.8]), sentences)
    assert polarity == pytest.approx([np.nan, -0.5, -0.12], nan_ok=True)


@pytest.mark.slow
def test_both_stages_train_on_the_device_in_use(corpora, shorten, tmp_path, monkeypatch, request):
    def fine_tune(first, *arguments):
        stages.extend([first, fine_tuning.fine_tune(first, *arguments)])
        return stages[1]

    stages = []
    shorten(2)
    corpus.prepare(corpora, tmp_path / "opinions", tmp_path)
    monkeypatch.setattr(recipe, "prepare", lambda *arguments: None)
    monkeypatch.setattr(recipe, "fine_tune", fine_tune)
    monkeypatch.setattr("spacy.cli.train.setup_gpu", lambda use_gpu: None)
    device = request.getfixturevalue("gpu")
    recipe.build_opinions(corpora, tmp_path, tmp_path)

    first, second = (stage.encoder.corrections for stage in stages)
    assert device.holds(second) and first.any() and not second.equal(first)
    exported = load_weights(ContextMilnet, (tmp_path / "polarity.safetensors").read_bytes())
    assert exported.encoder.corrections.equal(second.cpu())
    load_weights(SeedAttention, (tmp_path / "aspects.safetensors").read_bytes())
