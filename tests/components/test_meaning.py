"""What other review tools get wrong. The recipe keeps these sentences out of its training data."""

import pytest

from spacy_oposum.pipeline.loading import default_pipeline

SIGNS = {"positive": "+", "neutral": "0", "negative": "-"}


def reading(nlp, text):
    return [f"{span._.aspect}{SIGNS[span._.sentiment]}" for span in nlp(text).spans["edus"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No battery problems :)", "battery+"),
        ("No issues with the battery.", "battery+"),
        ("The fit is not good but I love the sound.", "comfort- sound+"),
        ("The price isn't great but I like the bass.", "price- sound+"),
        ("The sound is gorgeous, but the battery is awful.", "sound+ battery-"),
        ("The battery is superb, although the strap is flimsy.", "battery+ build-"),
        ("Great bass, flimsy hinge, fair price.", "sound+ build- price+"),
        ("Weak battery, lovely sound, terrible support.", "battery- sound+ service-"),
        ("I bought it for my commute.", "general0"),
        ("I ordered one for my nephew.", "general0"),
        ("Customer service ignored me.", "service-"),
        ("Customer service hung up on me.", "service-"),
        ("Love the sound❤️❤️but the lid leaks😡", "sound+ build-"),
        ("Amazing bass😍but the zip jams👎", "sound+ build-"),
    ],
)
def test_aspects_and_sentiments(nlp, text, expected):
    assert reading(nlp, text) == expected.split()


@pytest.mark.parametrize("negation", ["isn't", "isn’t", "isnt", "isn t", "is not"])
def test_a_negated_fault_is_no_complaint(nlp, negation):
    assert reading(nlp, f"The bass {negation} bad.") in (["sound+"], ["sound0"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bass and the battery are excellent.", {"sound", "battery"}),
        ("Both the price and the fit are awful.", {"price", "comfort"}),
        ("The bass is excellent.", {"sound"}),
    ],
)
def test_a_clause_carries_every_aspect_it_names(nlp, text, expected):
    (span,) = nlp(text).spans["edus"]
    assert set(span._.aspects) == expected
    assert span._.aspects[0] == span._.aspect


@pytest.mark.parametrize("text", ["It was dead again by lunchtime.", "It had died by teatime."])
def test_an_implicit_aspect_is_not_mistaken_for_another(nlp, text):
    assert reading(nlp, text) in (["battery-"], ["general-"])


def test_the_end_of_a_long_text_is_read(nlp):
    text = "I took it to work. " * 400 + "The hinge snapped."
    last = nlp(text).spans["edus"][-1]
    assert (last.start_char, last._.aspect, last._.sentiment) == (7600, "build", "negative")


def test_a_complaint_is_found_amid_praise(nlp):
    text = "Fantastic! I love them. The sound is superb. The strap broke. Best purchase this year."
    assert reading(nlp, text)[3] == "build-"
    assert nlp(text)._.rating > 3.5 > 2.5 > nlp("Awful. It broke in a day. Avoid.")._.rating


@pytest.mark.parametrize("seed", ["zorblax", "flux capacitor", "USB-C"])
def test_a_rare_word_or_phrase_works_as_a_seed_at_once(build, seed):
    nlp = build({"part": [seed], "price": ["price"]})
    assert reading(nlp, f"The {seed} is terrible. I love it.") == ["part-", "general+"]


def test_a_complaint_about_something_else_does_not_take_its_neighbours_aspect():
    nlp = default_pipeline({"power": ["battery"], "audio": ["sound"]})
    assert reading(nlp, "The battery is great, but the fit is awful.") == ["power+", "general-"]


@pytest.mark.parametrize(
    ("praise", "complaint"),
    [
        ("This headset charges quickly.", "This headset drains quickly."),
        ("This battery lasts forever.", "This battery takes forever to charge."),
    ],
)
def test_a_word_takes_its_sign_from_what_it_is_said_of(nlp, praise, complaint):
    assert [reading(nlp, text)[-1][-1] for text in (praise, complaint)] == ["+", "-"]


@pytest.mark.parametrize(
    ("praise", "complaint"),
    [
        ("Expect a long battery life.", "Expect a short battery life."),
        ("Ours came with a huge bathroom.", "Ours came with a tiny bathroom."),
        ("We couldn't be happier with our stay.", "We couldn't be less impressed with our stay."),
    ],
)
def test_implied_praise_scores_above_its_opposite_even_where_it_is_faint(nlp, praise, complaint):
    high, low = (nlp(text).spans["edus"][0]._.polarity for text in (praise, complaint))
    assert high > low + 0.1
