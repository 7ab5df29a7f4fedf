"""Presets for reviews in several languages, with vectors that are made by rule."""

from zlib import crc32

import numpy as np
import pytest

from spacy_oposum.findings.nearest_preset import nearest_preset
from spacy_oposum.findings.wording import language_of


def vector(meaning):
    return np.random.default_rng(crc32(meaning.encode())).integers(-99, 99, 64, "int8")


@pytest.mark.parametrize(
    ("text", "preset"),
    [
        ("La habitación y el desayuno de los hoteles", "hotels"),
        ("Die Handlung der Bücher", "books"),
        ("Una ventana verde", "products"),
        ("?", "products"),
    ],
)
def test_the_preset_is_chosen_by_the_meaning_of_the_words(text, preset):
    english = {"habitación": "room", "desayuno": "breakfast", "hoteles": "hotels"}
    english |= {"handlung": "plot", "bücher": "books"}

    def embed(words):
        return np.array([vector(english.get(word, word)) for word in words], "float32")

    assert nearest_preset([text] * 3, embed) == preset


def test_words_that_no_list_holds_are_not_taken_for_english():
    texts = ["Akku leer", "Kamer was vies", "The room was dirty", "La chambre est très sale"]
    assert list(map(language_of, texts)) == [None, None, "en", "fr"]
