import json

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.models.network import get_network

WORDS = ["good", "It", "broke", "but", ".", ",", "!", "\n", " ", " ", " ", "❤️", "3.5mm", "(", "é"]
# Model-written reviews, with a bar where a clause starts. No one of them decides a test.
SPLITS = {
    "no space after a stop": [
        "Fits well.|the zip broke!|Avoid it",
        "Looks smart.|the handle came off.|Sent it back",
        "Arrived early!|Works well.|very pleased",
        "Too small.|the seams itch!|Not for me",
        "Nice colour.|it fades fast.|Shame",
    ],
    "a dot that ends nothing": [
        "The v2.1 model has a 3.5mm jack. |Mine broke.",
        "I saw it on example.com today. |It looks fine.",
        "It weighs 1.2kg with the case. |That is heavy.",
        "Dr. Patel was very kind. |The wait was long.",
        "I paid $19.99 for the pair. |They are great.",
    ],
    "emoji for punctuation": [
        "Love the sound❤️❤️|but the lid leaks😡",
        "Great fit👍|but the colour runs😞",
        "The pizza was cold😡😡|and the driver was rude",
        "So comfy😍 |I wear them every day",
        "Fast delivery🙂|but the box was crushed",
    ],
    "lower case": [
        "i like it. |it charges fast",
        "works fine. |the cable is short",
        "we stayed two nights. |the bed was hard",
        "bought it in june. |it has stopped working",
        "the app is slow. |i gave up",
    ],
    "no punctuation": [
        "Lovely staff |quiet location |the shower wasn t working",
        "Great breakfast |big room |the heating didn t work",
        "Very clean hotel |the lift wasn t working",
        "Good location |the wifi didn t reach our room",
        "Comfortable bed |we couldn t open the window",
    ],
}


def clauses(nlp, text):
    return [span.text.strip() for span in nlp(text).spans["edus"]]


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS), max_size=40).map("".join)))
def test_spans_cover_any_text_once(nlp, text):
    doc = nlp(text)
    spans = list(doc.spans["edus"])
    assert doc.text == text
    assert "".join(span.text_with_ws for span in spans) == (text if spans else "")
    assert spans or not any(map(str.isalnum, text))
    for span in spans:
        assert any(c.isalnum() or c >= "\u2300" for c in span.text)
        assert sum(span._.aspect_scores.values()) == pytest.approx(1, abs=1e-5)
        assert -1 <= span._.polarity <= 1


def missplit(nlp, kind):
    found = {line: clauses(nlp, line.replace("|", "")) for line in SPLITS[kind]}
    return [own for line, own in found.items() if own != [c.strip() for c in line.split("|")]]


@pytest.mark.parametrize("kind", SPLITS)
def test_most_reviews_are_split_rightly_as_they_are_typed(nlp, kind):
    assert len(missplit(nlp, kind)) <= 1  # the bundled weights miss none


def test_shuffled_weights_miss_more_of_each_kind():
    nlp = spacy.blank("en")
    for weights in get_network(nlp.add_pipe("edu_segmenter").model).parameters():
        weights.data = weights.flatten()[torch.randperm(weights.numel())].view_as(weights)
    assert all(len(missplit(nlp, kind)) > 1 for kind in SPLITS)


@pytest.mark.parametrize("threshold", [1e-9, 1 - 1e-9])
def test_a_line_always_starts_a_clause_and_the_middle_of_a_word_never(threshold):
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", config={"threshold": threshold})
    assert clauses(nlp, "3.5mm\n- light\n- isn't") == ["3.5mm", "- light", "- isn't"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("ca", "El llit és còmode|però la dutxa no va.|No hi tornarem"),
        ("eu", "Gela 3. solairuan dago,|baina ez dago igogailurik."),
        ("es", "Muy limpio,|personal amable.|¡Volveremos!"),
        ("fi", "Hyvä huone.|Huono sänky"),
    ],
)
def test_other_languages_are_split_by_rule(language, expected):
    nlp = spacy.blank(language)
    nlp.add_pipe("edu_segmenter")
    assert clauses(nlp, expected.replace("|", " ")) == expected.split("|")
    assert clauses(nlp, "") == []


def test_glued_words_are_split_in_place_and_leave_sentences_to_others():
    nlp = spacy.blank("en")
    doc = nlp.make_doc("It isn't loud.the end")
    doc.cats["rating"] = doc.user_data["row"] = 4
    nlp.add_pipe("edu_segmenter")(doc)
    assert [token.norm_ for token in doc] == ["it", "is", "not", "loud", ".", "the", "end"]
    assert (doc.cats, doc.user_data) == ({"rating": 4}, {"row": 4})
    assert not doc.has_annotation("SENT_START")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('He said "broken. "', 'broken. "'),
        ("Great\n-----\nBroken\n***", "Great\n-----|Broken\n***"),
        ("...\nGreat\n👍", "...\nGreat|👍"),
    ],
)
def test_stray_marks_join_a_clause(nlp, text, expected):
    assert "|".join(clauses(nlp, text)).endswith(expected)


def test_marks_alone_are_no_clause(nlp):
    assert clauses(nlp, "?! ...") == []


INVISIBLE = "\u200b\u200c\u200d\u200e\u2060\ufeff\xad"
PLAIN = "The zip isn't good.Avoid it (really), but Mr. Li  likes the bass :)\n- 3.5mm jack. Fine!"


@pytest.mark.parametrize("language", ["en", "es"])
@given(st.dictionaries(st.integers(0, len(PLAIN)), st.text(INVISIBLE, max_size=2), max_size=30))
def test_invisible_characters_change_no_clause(segmenters, language, insertions):
    text = "".join(insertions.get(i, "") + c for i, c in enumerate([*PLAIN, ""]))
    nlp, hidden = segmenters[language], dict.fromkeys(map(ord, INVISIBLE))
    _, doc = nlp.pipe([PLAIN, text])
    assert "".join(span.text_with_ws for span in doc.spans["edus"]) == text
    assert [s.text.translate(hidden).strip() for s in doc.spans["edus"]] == clauses(nlp, PLAIN)


@pytest.fixture(scope="module")
def segmenters():
    pipelines = {language: spacy.blank(language) for language in ("en", "es")}
    for nlp in pipelines.values():
        nlp.add_pipe("edu_segmenter")
    return pipelines


def test_invisible_characters_join_no_words_and_part_no_emoji(nlp):
    doc = nlp("It is aw\u200bful.\u200bOK 👩\u200d🔧")
    assert [token.text for token in doc][2:5] == ["aw\u200bful", ".\u200b", "OK"]
    assert doc.spans["edus"][-1].text.endswith("👩\u200d🔧")


def test_a_segmenter_from_an_earlier_release_keeps_its_stray_marks(segmenters, tmp_path):
    segmenters["en"].to_disk(tmp_path)
    assert clauses(spacy.load(tmp_path), "Good\n---") == ["Good\n---"]
    (tmp_path / "edu_segmenter/cfg").write_text(json.dumps({"format": 1}))
    assert clauses(spacy.load(tmp_path), "Good\n---") == ["Good", "---"]


@pytest.mark.parametrize("mark", ["!", "😡", "❤️"])
def test_a_long_run_is_one_token(nlp, mark):
    """Taking it apart costs spaCy's tokenizer quadratic time."""
    assert [token.text for token in nlp("Awful" + mark * 2000)] == ["Awful", mark * 2000]


def test_a_sourced_segmenter_overlooks_invisible_characters(segmenters):
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", source=segmenters["en"])
    _, doc = nlp.pipe(["Fine.", "It fits.\u200b The zi\u200bpper broke."])
    found = [span.text.replace("\u200b", "") for span in doc.spans["edus"]]
    assert found == clauses(nlp, "It fits. The zipper broke.")
