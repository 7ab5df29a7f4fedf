"""What release 0.1.0 stored still opens, and gives the values that it gave."""

import json
import tarfile

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

import spacy_oposum
from spacy_oposum import OposumError

from .record import ARCHIVE, SEEDS, TEXTS, values

PLAIN = ["fast", "taught", "fast-v1", "paper", "spans-light"]
ENCODED = [
    "transformer",
    "multilingual",
    "assembled",
    "assembled-multilingual",
    "spans-transformer",
]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(ARCHIVE) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def assert_values(stored):
    expected = json.loads((stored / "expected.json").read_text())

    def check(docs, name):
        found = values(docs)
        assert found["words"] == expected[name]["words"]
        assert found["numbers"] == pytest.approx(expected[name]["numbers"], abs=2e-4)

    return check


@pytest.mark.parametrize("name", PLAIN + ENCODED)
def test_a_pipeline_gives_its_values_and_is_saved_again(stored, assert_values, name):
    if name in ENCODED:
        pytest.importorskip("spacy_transformers")
    nlp = spacy.load(stored / name)
    assert_values(nlp.pipe(TEXTS), name)
    assert_values(map(nlp.from_bytes(nlp.to_bytes()), TEXTS), name)


def test_a_docbin(stored, assert_values):
    vocab = spacy_oposum.load().vocab
    assert_values(DocBin().from_disk(stored / "docs.spacy").get_docs(vocab), "transformer")
    first = values(DocBin().from_disk(stored / "first-docs.spacy").get_docs(vocab))
    assert first["words"][::2] == json.loads((stored / "first-docs.json").read_text())


def test_a_seed_file(stored, assert_values):
    nlp = spacy.load(stored / "fast")
    nlp.get_pipe("mate_aspects").set_seeds({"price": ["price"]})
    nlp.get_pipe("mate_aspects").set_seeds(stored / "seeds.yml")
    assert nlp.get_pipe("mate_aspects").seeds == SEEDS
    assert_values(nlp.pipe(TEXTS), "fast")


def test_version_1_takes_other_seeds_but_no_training(stored):
    nlp = spacy.load(stored / "fast-v1")
    nlp.get_pipe("mate_aspects").set_seeds({"price": ["price"]})
    assert list(nlp(TEXTS[2]).spans["edus"][0]._.aspect_scores) == ["price", "general"]
    with pytest.raises(OposumError, match="cannot be trained"):
        nlp.update([Example(nlp.make_doc(TEXTS[0]), nlp(TEXTS[0]))])


@pytest.mark.parametrize("sheet", ["sheet.csv", "sheet.xlsx"])
def test_a_sheet(stored, sheet):
    export, checked = stored / "reviews.csv", stored / sheet
    report = spacy_oposum.summarize(export, pipeline=stored / "fast", checked=checked)
    assert report.checked.reviews == 25
    with pytest.raises(OposumError, match="taught the pipeline"):
        spacy_oposum.summarize(export, pipeline=stored / "taught", checked=checked)


def test_summaries_json_keeps_its_keys(stored, tmp_path):
    spacy_oposum.summarize(stored / "reviews.csv", pipeline=stored / "fast", output=tmp_path)
    old, new = (json.loads((f / "summaries.json").read_text("utf-8")) for f in (stored, tmp_path))

    def mentions(summaries):
        products = summaries["products"]
        return {(p["product"], a["aspect"]): a["mentions"] for p in products for a in p["aspects"]}

    assert old.keys() <= new.keys() and old["products"][0].keys() <= new["products"][0].keys()
    assert mentions(old) == mentions(new)
