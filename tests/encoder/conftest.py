import csv
import json
from itertools import product

import pytest
from thinc.api import fix_random_seed
from typer.testing import CliRunner

import spacy_oposum
from spacy_oposum.cli import app, evaluate, prepare, summarize, train  # noqa: F401
from spacy_oposum.training.corpora import catalan_basque

GOOD, BAD = ["great", "lovely"], ["awful", "poor"]
THINGS = ["sound", "battery", "fit", "price"]
REVIEWS = [
    f"The {a} is {good}, but the {b} is {bad}."
    for a, b, good, bad in product(THINGS, THINGS, GOOD, BAD)
    if a != b
]


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "reviews.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "rating"), *((text, 3) for text in REVIEWS)])
    return path


@pytest.fixture(scope="session")
def data(new_corpora):
    """A folder of corpora in their publishers' formats."""
    root, write = new_corpora()
    words = "the fit is great but the price is poor .".split()
    for corpus, mark in (("gum", "Discourse=x"), ("basque", "BeginSeg=Yes")):
        rows = [f"{i + 1}\t{word}\t{mark if i in (0, 4) else '_'}" for i, word in enumerate(words)]
        write(f"edu/{corpus}-train.conllu", "\n".join(["# newdoc id = GUM_news_a", *rows, ""]))
    sentences = [
        {
            "sent_id": f"{thing}-{word}",
            "text": f"{word} {thing} .",
            "opinions": [
                {
                    "Source": [[], []],
                    "Target": [[thing], [f"{len(word) + 1}:{len(word) + 1 + len(thing)}"]],
                    "Polar_expression": [[word], [f"0:{len(word)}"]],
                    "Polarity": "Positive" if word in GOOD else "Negative",
                    "Intensity": "Standard",
                }
            ],
        }
        for thing, word in product(THINGS, GOOD + BAD)
    ]
    for corpus, split in product(
        ("multibooked_ca", "multibooked_eu", "opener_en"), ("train", "test")
    ):
        write(f"ssa/{corpus}/{split}.json", json.dumps(sentences))
    return root


@pytest.fixture(scope="session")
def run():
    def invoke(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return invoke


@pytest.fixture(scope="session")
def trained(run, export, tiny_encoder, tmp_path_factory):
    """Runs the workflow's steps with a config, a tiny encoder, and `fast` as the teacher."""
    work = tmp_path_factory.mktemp("trained")
    (work / "seeds.yml").write_text("".join(f"{thing}: [{thing}]\n" for thing in THINGS))
    run("prepare", export, "--output", work, "--aspects", work / "seeds.yml", "--teacher", "fast")

    def trained(config, steps, *flags):
        fix_random_seed(0)
        encoder = tiny_encoder([*THINGS, *GOOD, *BAD, "the", "is", "but", ",", "."])
        flags += ("--paths.train", work / "train.spacy", "--paths.encoder", encoder)
        flags += ("--training.max_steps", steps, "--training.eval_frequency", steps)
        flags += ("--training.optimizer.learn_rate.initial_rate", 0.003)
        flags += ("--training.optimizer.learn_rate.warmup_steps", 1, "--training.batcher.size", 40)
        run("train", config, "--output", work / config, *flags)
        return work / config / "model-best"

    return trained


@pytest.fixture(scope="session")
def english(trained):
    return trained("transformer", 40)


@pytest.fixture(scope="session")
def multilingual(trained, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalan_basque, "load", lambda _, seeds: spacy_oposum.load(seeds=seeds))
        return trained("multilingual", 60, "--paths.corpora", data, "--nlp.lang", "ca")
