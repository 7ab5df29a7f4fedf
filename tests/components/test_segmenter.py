import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

WORDS = ["good", "It", "broke", "but", ".", ",", "!", "\n", " ", " ", " ", "❤️", "3.5mm", "(", "é"]


def clauses(nlp, text):
    return [span.text.strip() for span in nlp(text).spans["edus"]]


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS), max_size=40).map("".join)))
def test_spans_cover_any_text_once(nlp, text):
    doc = nlp(text)
    spans = list(doc.spans["edus"])
    assert doc.text == text
    assert "".join(span.text_with_ws for span in spans) == (text if text.strip() else "")
    for span in spans:
        assert span.text.strip()
        assert sum(span._.aspect_scores.values()) == pytest.approx(1, abs=1e-5)
        assert -1 <= span._.polarity <= 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fits well.the zip broke!Avoid it", "Fits well.|the zip broke!|Avoid it"),
        ("The v2.1 model has a 3.5mm jack.", "The v2.1 model has a 3.5mm jack."),
        ("Love the sound❤️❤️but the lid leaks😡", "Love the sound❤️❤️|but the lid leaks😡"),
        ("Nice one\n- light\n- folds flat", "Nice one|- light|- folds flat"),
        ("i like it. it charges fast", "i like it.|it charges fast"),
        ("I saw it on example.com today.", "I saw it on example.com today."),
    ],
)
def test_reviews_as_they_are_typed(nlp, text, expected):
    assert clauses(nlp, text) == expected.split("|")


@pytest.mark.parametrize(
    ("praise", "complaint"),
    [
        ("Lovely staff quiet location", "the shower wasn t working"),
        ("Great breakfast big room", "the heating didn t work"),
    ],
)
def test_a_complaint_without_punctuation_is_its_own_clause(nlp, praise, complaint):
    assert clauses(nlp, f"{praise} {complaint}")[-1] == complaint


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
