"""The weights of `transformer` and `multilingual`, where the hub's cache has their encoders."""

import pytest

import spacy_oposum
from spacy_oposum.nn.encoder.adaptation import Adaptation
from spacy_oposum.nn.weights import load_weights
from spacy_oposum.pipeline.ready import READY

from .test_accuracy import FLOOR, f1
from .test_signs import opinions

SEEDS = {
    "en": {"room": ["room", "bed"], "staff": ["staff", "reception"]},
    "es": {"room": ["habitación", "cama"], "staff": ["personal", "recepción"]},
    "de": {"room": ["Zimmer", "Bett"], "staff": ["Personal", "Rezeption"]},
}
TRANSLATIONS = [
    "The room was filthy, but the staff were charming.",
    "La habitación estaba sucia, pero el personal fue encantador.",
    "La chambre était sale, mais le personnel était charmant.",
    "Das Zimmer war schmutzig, aber das Personal war reizend.",
    "De kamer was vies, maar het personeel was vriendelijk.",
]
# Model-written, with each opinion's target, expression and sentiment.
SPANS = {
    "The zip is flimsy, but the straps are comfortable.": [
        ("zip", "flimsy", "negative"),
        ("straps", "comfortable", "positive"),
    ],
    "The soup was delicious, but the waiter was rude.": [
        ("soup", "delicious", "positive"),
        ("waiter", "rude", "negative"),
    ],
    "The screen is gorgeous and the keyboard is sturdy.": [
        ("screen", "gorgeous", "positive"),
        ("keyboard", "sturdy", "positive"),
    ],
    "The carpet was dirty and the pillows were lumpy.": [
        ("carpet", "dirty", "negative"),
        ("pillows", "lumpy", "negative"),
    ],
    "We had a friendly guide.": [("guide", "friendly", "positive")],
    "It has a noisy fan.": [("fan", "noisy", "negative")],
}
SPANS_FLOOR = 0.8  # of F1; the weights score 1.0, and a sentence read wrongly costs up to 0.2


def load(name):
    pytest.importorskip("spacy_transformers")
    from huggingface_hub import try_to_load_from_cache

    encoder, revision, *_ = READY[name]
    if not try_to_load_from_cache(encoder, "model.safetensors", revision=revision):
        pytest.skip(f"{encoder} has not been downloaded")
    return spacy_oposum.load(name)


@pytest.mark.parametrize("name", READY)
def test_the_package_holds_trained_updates_for_each_adapted_layer(name):
    updates = load_weights(Adaptation, READY[name].adaptation.read_bytes()).updates
    assert len(updates.ups) == 12 * 6
    assert all(up.any() and up.isfinite().all() for up in updates.ups)


@pytest.mark.slow
def test_transformer_is_above_the_floor_and_finds_spans():
    nlp = load("transformer")
    assert f1(nlp) > FLOOR
    found = {
        (doc.text, " ".join(map(str, o.target)), " ".join(map(str, o.expression)), o.sentiment)
        for doc in nlp.pipe(SPANS)
        for o in doc._.opinions
    }
    right = {(text, *opinion) for text, own in SPANS.items() for opinion in own}
    assert 2 * len(found & right) / (len(found) + len(right)) >= SPANS_FLOOR, found ^ right


@pytest.mark.slow
def test_multilingual_reads_any_language_with_seeds_in_any():
    nlp, right = load("multilingual"), []
    for seeds in SEEDS.values():
        nlp.get_pipe("mate_aspects").set_seeds(seeds)
        right += [opinions(doc) == {"room-", "staff+"} for doc in nlp.pipe(TRANSLATIONS)]
    assert sum(right) / len(right) >= 0.8
