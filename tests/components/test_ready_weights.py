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
    found = nlp("The zip is flimsy, but the straps are comfortable.")._.opinions
    assert [(o.target[0].text, o.expression[0].text, o.sentiment) for o in found] == [
        ("zip", "flimsy", "negative"),
        ("straps", "comfortable", "positive"),
    ]


@pytest.mark.slow
def test_multilingual_reads_any_language_with_seeds_in_any():
    nlp, right = load("multilingual"), []
    for seeds in SEEDS.values():
        nlp.get_pipe("mate_aspects").set_seeds(seeds)
        right += [opinions(doc) == {"room-", "staff+"} for doc in nlp.pipe(TRANSLATIONS)]
    assert sum(right) / len(right) >= 0.8
