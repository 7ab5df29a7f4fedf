"""Word lists, tokens and sentences: what needs no weights."""

import subprocess
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_oposum.lang import LANGUAGES, in_any_language, word_lists
from spacy_oposum.pipeline.sentences import sentences
from spacy_oposum.pipeline.tokenization import keep_long_runs_whole, split_joined_words


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    keep_long_runs_whole(nlp)
    return nlp


def test_each_language_has_lists_in_lower_case_and_another_has_none():
    assert {"ca", "en", "es", "eu"} <= set(LANGUAGES)
    for language in LANGUAGES:
        assert word_lists(language).connectives
        assert all(word.islower() for words in word_lists(language) for word in words)
    assert not any(word_lists("xx"))
    assert {"but", "pero", "baina"} <= in_any_language("coordinators")


def test_the_lists_load_without_spacy():
    code = "import sys, spacy_oposum.lang as l; l.word_lists('en'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"spacy", "torch"} & set(modules)


@pytest.mark.parametrize("mark", ["!", "😍", "👍🏽", "_", "?!"])
def test_a_long_run_is_one_token_between_its_neighbours(nlp, mark):
    doc = nlp(f"good{mark * 5000}bad")
    split_joined_words([doc])
    assert [token.text for token in doc] == ["good", mark * 5000, "bad"]


def test_a_saved_tokenizer_still_keeps_runs_whole(nlp):
    assert len(spacy.blank("en").from_bytes(nlp.to_bytes())("wow " + "!" * 500)) == 2


@settings(derandomize=True, deadline=None)
@given(st.text("ab .!?\n", max_size=40))
def test_sentences_hold_every_word_once_and_none_is_blank(nlp, text):
    found = [span.text for span in sentences(nlp(text))]
    assert all(map(str.strip, found))
    assert "".join("".join(found).split()) == "".join(text.split())
