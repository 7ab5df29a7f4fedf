"""What release 0.1.0 stored still opens, and gives the values that it gave."""

import hashlib
import json
import zipfile

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_oposum

from . import record


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder, parts = tmp_path_factory.mktemp("released"), record.shipped_parts()
    with zipfile.ZipFile(record.ARCHIVE) as archive:
        for entry in archive.infolist():
            data = archive.read(entry)
            for placeholder, part in parts.items():
                data = data.replace(placeholder, part)
            assert hashlib.sha256(data).hexdigest().encode() == entry.comment, entry.filename
            (path := folder / entry.filename).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    return folder


@pytest.fixture(scope="module")
def expected(stored):
    return json.loads((stored / "expected.json").read_text())


def assert_values(docs, expected):
    found = record.values(docs)
    assert found["words"] == expected["words"]
    assert found["numbers"] == pytest.approx(expected["numbers"], abs=1e-4)


@pytest.mark.parametrize("name", ["fast", "paper"])
def test_a_pipeline(stored, expected, name):
    assert_values(spacy.load(stored / name).pipe(expected["texts"]), expected[name])


def test_a_docbin(stored, expected):
    nlp = spacy.blank("en")
    for name in ("mate_aspects", "milnet_polarity", "opinion_summarizer"):
        nlp.add_pipe(name)  # for its extensions
    assert_values(DocBin().from_disk(stored / "docs.spacy").get_docs(nlp.vocab), expected["fast"])


def test_a_seed_file(stored, expected):
    nlp = spacy.load(stored / "fast")
    nlp.get_pipe("mate_aspects").set_seeds("hotels")
    nlp.get_pipe("mate_aspects").set_seeds(stored / "seeds.yml")
    assert nlp.get_pipe("mate_aspects").seeds == record.SEEDS
    assert_values(nlp.pipe(expected["texts"]), expected["fast"])


def test_the_state_of_the_transformer_networks(expected):
    assert record.listener_shapes() == expected["listeners"]


def test_summaries_json_keeps_its_keys_and_counts(stored, expected, tmp_path):
    spacy_oposum.summarize(expected["texts"], pipeline=stored / "fast", output=tmp_path)
    old, new = (json.loads((f / "summaries.json").read_text("utf-8")) for f in (stored, tmp_path))

    def keys(value, path=""):
        if isinstance(value, list):
            return {key for item in value for key in keys(item, path)}
        items = value.items() if isinstance(value, dict) else ()
        return {path, *(key for name, item in items for key in keys(item, f"{path}.{name}"))}

    def counts(summaries):
        (product,) = summaries["products"]
        aspects = {
            a["aspect"]: (a["mentions"], a["positive"], a["negative"]) for a in product["aspects"]
        }
        return summaries["format"], product["reviews"], product["opinions"], aspects

    assert keys(old) <= keys(new)
    assert counts(old) == counts(new)
