"""Points and presets for reviews in several languages, with vectors that are made by rule."""

from zlib import crc32

import numpy as np
import pytest

from spacy_oposum.findings.nearest_preset import nearest_preset
from spacy_oposum.findings.points import NO_POINT, find_points
from spacy_oposum.findings.statements import StatementReader
from spacy_oposum.findings.wording import language_of

MEANINGS = {
    "The battery died": "battery",
    "La batería se agota": "battery",
    "L'écran est cassé": "screen",
    "Der Bildschirm ist kaputt": "screen",
    "Het scherm is kapot": "screen",
}
VERDICTS = [
    "Estoy muy decepcionado con este producto",
    "Je suis vraiment très déçu de cet achat",
    "Ich bin mit dem Produkt sehr unzufrieden",
    "Ik ben heel erg teleurgesteld in dit product",
]


def vector(meaning):
    return np.random.default_rng(crc32(meaning.encode())).integers(-99, 99, 64, "int8")


def test_a_point_gathers_all_languages_and_a_bare_verdict_has_none(reviews_of):
    clauses = [*MEANINGS, *VERDICTS] * 4
    reviews = reviews_of(*([f"-{clause}"] for clause in clauses))
    for review, clause in zip(reviews, clauses, strict=True):
        said = vector(MEANINGS.get(clause, "verdict")).tobytes()
        review.opinions[0] = review.opinions[0]._replace(vector=said)
    finder = find_points(reviews, StatementReader(english=False, encoded=True))
    points = {
        clause: point for clause, (point,) in zip(clauses, finder.assign(reviews), strict=True)
    }
    assert list(points.values()) == [1, 1, 0, 0, 0, *[NO_POINT] * 4]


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
