"""The configs of the encoder pipelines, trained by the workflow's steps on a tiny encoder."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.cli.debug_config import debug_config

from spacy_oposum import OposumError
from spacy_oposum.models.network import get_network
from spacy_oposum.seeds import load_seeds

CONFIGS = Path(__file__).parents[2] / "configs"
CATALAN = "L'esmorzar era molt bo, però les habitacions són massa petites i fosques."


@pytest.mark.parametrize("config", sorted(CONFIGS.glob("*.cfg")), ids=lambda path: path.stem)
def test_spacy_accepts_the_config(config, tiny_encoder):
    debug_config(config)


def test_an_encoder_of_ones_own_learns_aspects_and_signs(english):
    nlp = spacy.load(english)
    updates = get_network(nlp.get_pipe("transformer").model.get_ref("updates"))
    assert all(up.any() for up in updates.ups)
    get_network(nlp.get_pipe("mate_aspects").model).join(None)  # so that `fast` cannot answer
    spans = nlp("The sound is great, but the battery is awful.").spans["edus"]
    assert [s._.sentiments for s in spans] == [{"sound": "positive"}, {"battery": "negative"}]


def test_an_encoder_of_ones_own_gets_no_untrained_matcher(english, multilingual):
    matcher = spacy.util.load_config(english / "config.cfg")["components"]["opinion_points"]
    assert matcher["model"]["@architectures"] == "spacy_oposum.FastMatcher.v1"
    assert "opinion_points" not in spacy.load(multilingual).component_names


def test_what_is_no_encoder_is_named(trained, tmp_path):
    (tmp_path / "config.json").write_text("{}")
    nlp = spacy.blank("en")
    nlp.add_pipe("review_transformer", config={"model": {"name": str(tmp_path)}})
    with pytest.raises(OposumError, match="no weights yet"):
        nlp("Great.")
    with pytest.raises(OposumError, match="cannot be loaded as an encoder"):
        nlp.initialize()


def test_the_metadata_gives_languages_and_terms(multilingual, english):
    meta = spacy.util.load_meta(multilingual / "meta.json")
    assert {"ca", "eu", "es", "en"} <= set(meta["languages"])
    assert meta["license"] == "CC BY-NC 3.0" and "MultiBooked" in meta["description"]
    assert "MultiBooked" not in json.dumps(spacy.util.load_meta(english / "meta.json"))


def test_the_gold_opinions_and_clauses_are_learned(run, multilingual, data, tmp_path):
    flags = ["--data", data, "--output", tmp_path / "scores.json"]
    run("evaluate", "opinions", "--pipeline", multilingual, *flags)
    (table,) = json.loads((tmp_path / "scores.json").read_text())["tables"]
    majority, expression, _ = (row["scores"]["macro-F1, Basque"] for row in table["rows"])
    assert (majority, expression) == pytest.approx((100 / 3, 100))
    doc = spacy.load(multilingual)("the fit is great but the price is poor .")
    assert [span.start for span in doc.spans["edus"]] == [0, 4]


def test_a_trained_segmenter_has_learned_word_endings(multilingual):
    tagger = get_network(spacy.load(multilingual).get_pipe("edu_segmenter").model)
    assert tagger.endings.pieces.any()


def test_summarize_keeps_the_languages_of_the_pipeline(run, multilingual, tmp_path):
    italian = "La colazione era molto buona, ma le camere sono purtroppo troppo piccole e buie."
    export = tmp_path / "reviews.jsonl"
    export.write_text("\n".join(json.dumps({"text": text}) for text in (CATALAN, italian)))
    run("summarize", export, "--pipeline", multilingual, "--aspects", "hotels_ca", "-o", tmp_path)
    counts = json.loads((tmp_path / "summaries.json").read_text())["input"]
    assert (counts["rows"], counts["analysed"]) == (2, 1)


@pytest.mark.parametrize("language", ["ca", "eu", "es"])
def test_hotel_presets_match_the_english_one(language):
    assert len(load_seeds(f"hotels_{language}")) == len(load_seeds("hotels").keys() - {"general"})
