import csv
import gzip
import json
from itertools import product

import numpy
import pytest
import spacy
from thinc.api import fix_random_seed
from typer.testing import CliRunner

GOOD, BAD = ["great", "lovely"], ["awful", "poor"]
THINGS = ["sound", "battery", "fit", "price"]
REVIEWS = [
    f"The {a} is {good}, but the {b} is {bad}."
    for a, b, good, bad in product(THINGS, THINGS, GOOD, BAD)
    if a != b
]
ASPECTS = {
    "bags_and_cases": "Looks Price",
    "bluetooth": "Sound Price",
    "boots": "Comfort Price",
    "keyboards": "Looks Price",
    "tv": "Sound Price",
    "vacuums": "Noise Price",
}


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """The folder of a small random BERT."""
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("spacy_transformers")
    fix_random_seed(0)
    folder = tmp_path_factory.mktemp("encoder")
    words = [*THINGS, *GOOD, *BAD, "the", "is", "but", ",", "."]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    transformers.BertTokenizer(vocab={p: i for i, p in enumerate(pieces)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def run():
    """Runs a command, with a word list in place of the downloaded teachers."""
    from recipes.assembled import polarity_teacher
    from spacy_oposum.cli import app, assemble, evaluate, summarize, train  # noqa: F401

    def by_word_list(texts, *_):
        signs = [sum(w in t for w in GOOD) - sum(w in t for w in BAD) for t in texts]
        return 0.8 * numpy.sign(signs)

    def invoke(*arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(polarity_teacher, "blended_polarity", by_word_list)
            result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return invoke


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "reviews.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "rating"), *((text, 3) for text in REVIEWS)])
    return path


@pytest.fixture(scope="session")
def english(run, encoder, export, tmp_path_factory):
    """The folder of a pipeline assembled from reviews alone."""
    work = tmp_path_factory.mktemp("english")
    run("assemble", export, "-o", work / "nlp", "--encoder", encoder, "--cache", work / "cache")
    return work / "nlp"


@pytest.fixture(scope="session")
def load(english):
    def in_float32(path=english):
        return spacy.load(path, config={"components.transformer.model.mixed_precision": False})

    return in_float32


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A folder of corpora in their publishers' formats."""
    root = tmp_path_factory.mktemp("corpora")

    def write(name, text):
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())

    rated = [json.dumps({"product": "p", "rating": 3, "text": text}) for text in REVIEWS]
    for name in "bluetooth shoes vacuums keyboards electronics mixed hotels".split():
        write(f"reviews/{name}.jsonl.gz", "\n".join(rated))
    words = "the fit is great but the price is poor .".split()
    for corpus, mark in (("gum", "Discourse=x"), ("basque", "BeginSeg=Yes")):
        rows = [f"{i + 1}\t{word}\t{mark if i in (0, 4) else '_'}" for i, word in enumerate(words)]
        write(f"edu/{corpus}-train.conllu", "\n".join(rows) + "\n")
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
    for domain, aspects in ASPECTS.items():
        first, second = aspects.split()
        clauses = f"great {first.lower()}\t0\npoor {second.lower()}\t1\nordered yesterday\t2\n"
        reviews = "".join(f"p-{number}\n{clauses}\n" for number in range(16))
        write(f"oposum/gold/aspects/{domain}-dev.asp", f"{first}|{second}|None\n\n{reviews}")
        for name in ("salience/{}.sal", "polarities/{}.pol", "polarities/discrete/{}.lbl"):
            write("oposum/gold/" + name.format(domain), "")
    return root


@pytest.fixture(scope="session")
def multilingual(run, encoder, data, tmp_path_factory):
    work = tmp_path_factory.mktemp("multilingual")
    flags = ["--data", data, "--encoder", encoder, "--steps", 60, "--cache", work / "cache"]
    run("assemble", "--config", "multilingual", "-o", work / "nlp", *flags)
    return work / "nlp"
