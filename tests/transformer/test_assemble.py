import json
import re

import pytest
import spacy

from spacy_oposum.errors import OposumError
from spacy_oposum.seeds import load_seeds

pytestmark = pytest.mark.slow
CATALAN = "L'esmorzar era molt bo, però les habitacions són massa petites i fosques."


def test_a_dry_run_says_how_long_and_writes_nothing(run, encoder, export, tmp_path):
    said = run("assemble", export, "-o", tmp_path / "nlp", "--encoder", encoder, "--dry-run")
    assert re.search(r"will take about [\d,]+ min", said)
    assert not any(tmp_path.iterdir())


def test_summarize_takes_the_pipeline_and_any_aspects(run, english, export, tmp_path):
    seeds = tmp_path / "seeds.yml"
    seeds.write_text("power: [battery]\naudio: [sound]\n")
    run("summarize", export, "--pipeline", english, "--aspects", seeds, "--output", tmp_path)
    (product,) = json.loads((tmp_path / "summaries.json").read_text())["products"]
    counts = {each["aspect"]: (each["positive"], each["negative"]) for each in product["aspects"]}
    assert counts["power"] == counts["audio"] == (12, 12)


def test_bad_arguments_fail_before_training(run, encoder, export, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    output = ["-o", tmp_path / "nlp"]
    for arguments, message in (
        (output, "Give a file of reviews"),
        ([export, *output, "--config", "multilingual"], "give --data"),
        ([export, "-o", tmp_path], "is not a pipeline"),
        ([export, *output, "--encoder", tmp_path], "neither a model's folder"),
        ([*output, "--data", tmp_path, "--encoder", encoder], "bluetooth.jsonl.gz"),
    ):
        with pytest.raises(OposumError, match=message):
            run("assemble", *arguments)


def test_the_metadata_gives_languages_and_terms(multilingual, english):
    meta = spacy.util.load_meta(multilingual / "meta.json")
    assert meta["languages"] == ["ca", "eu", "es", "en"]
    assert meta["license"] == "CC BY-NC 3.0"
    assert "MultiBooked" in [source["name"] for source in meta["sources"]]
    assert "commercial" not in json.dumps(spacy.util.load_meta(english / "meta.json"))


def test_the_multilingual_pipeline_learns_the_gold_opinions(run, multilingual, data, tmp_path):
    flags = ["--data", data, "--task", "opinions", "--output", tmp_path / "scores.json"]
    run("evaluate", "--pipeline", multilingual, *flags)
    (table,) = json.loads((tmp_path / "scores.json").read_text())["tables"]
    majority, expression, _ = (row["scores"]["macro-F1, Basque"] for row in table["rows"])
    assert (majority, expression) == pytest.approx((100 / 3, 100))


def test_a_seed_finds_its_inflected_forms(multilingual):
    nlp = spacy.load(multilingual)
    nlp.get_pipe("mate_aspects").set_seeds({"a": ["gosaria"], "b": ["habitació"]})
    for text, aspect in (("Gosarian dena", "a"), ("L'HABITACIO", "b"), ("les habitacions", "b")):
        doc = nlp(text)
        found = doc.spans["edus"][-1]._.aspect_scores
        assert max("ab", key=found.get) == aspect


def test_summarize_keeps_the_languages_of_the_pipeline(run, multilingual, tmp_path):
    german = "Das Frühstück war sehr gut, aber die Zimmer sind leider viel zu klein und dunkel."
    export = tmp_path / "reviews.jsonl"
    export.write_text("\n".join(json.dumps({"text": text}) for text in (CATALAN, german)))
    run("summarize", export, "--pipeline", multilingual, "--aspects", "hotels_ca", "-o", tmp_path)
    counts = json.loads((tmp_path / "summaries.json").read_text())["input"]
    assert (counts["rows"], counts["analysed"]) == (2, 1)


@pytest.mark.parametrize("language", ["ca", "eu", "es"])
def test_hotel_presets_match_the_english_one(language):
    assert len(load_seeds(f"hotels_{language}")) == len(load_seeds("hotels").keys() - {"general"})


def test_evaluate_refits_the_seed_scorers_without_the_domain(run, english, data, tmp_path):
    flags = ["--task", "aspects", "--split", "dev", "--domain", "tv", "--data", data]
    run("evaluate", "--pipeline", english, *flags, "--output", tmp_path / "scores.json")
    (table,) = json.loads((tmp_path / "scores.json").read_text())["tables"]
    (row,) = (row for row in table["rows"] if row["system"].endswith("aspect names"))
    assert row["scores"]["micro-F1"] == 100


def test_the_saved_config_is_the_one_that_spacy_train_takes(multilingual):
    config = spacy.util.load_config(multilingual / "config.cfg")
    assert config["corpora"]["train"]["@readers"] == "spacy_oposum.Corpus.v1"
    assert config["training"]["max_epochs"] == 0
