"""A sign for each aspect, requests, and text as people type it. Each kind has several cases."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_oposum import OposumError

SIGNS = {"positive": "+", "negative": "-"}
V1 = {"model": {"@architectures": "spacy_oposum.FastMate.v1"}}


def opinions(doc):
    pairs = [pair for span in doc.spans["edus"] for pair in span._.sentiments.items()]
    return {aspect + SIGNS[sign] for aspect, sign in pairs if sign in SIGNS}


def aspects(doc):
    return {aspect for span in doc.spans["edus"] for aspect in span._.aspects}


KINDS = {
    "a related word": {"Weak treble.": "sound-", "Lovely vocals.": "sound+"},
    "two signs": {
        "Great sound for such a steep price.": "sound+ price-",
        "Dismal battery despite the superb bass.": "battery- sound+",
    },
    "a polite complaint": {
        "It would have been nice if the lid had closed.": "build-",
        "The bass could be stronger.": "sound-",
    },
    "a fact that is a complaint": {
        "The battery lasts twenty minutes.": "battery-",
        "The battery died in an hour.": "battery-",
    },
    "a rival is blamed": {
        "My old pair had dreadful bass, but these sound superb.": "sound+",
        "My last headset had a horrible battery, but this battery is great.": "battery+",
    },
    "a fear that did not come true": {
        "I was worried about the fit, but it is perfect.": "comfort+",
        "I was nervous about the battery, but it is excellent.": "battery+",
    },
    "other apostrophes": {f"The bass isn{mark}t good.": "sound-" for mark in "´`ʼ"},
    "slang": {"The bass slaps.": "sound+", "The battery is trash.": "battery-"},
    "stretched words": {"The sound is sooooo goooood": "sound+", "Baaaad batteryyy": "battery-"},
    "misspelling": {"The batery is terible.": "battery-", "Excelent sound.": "sound+"},
}


@pytest.mark.parametrize(("text", "expected"), [c for kind in KINDS.values() for c in kind.items()])
def test_opinions(nlp, text, expected):
    assert opinions(nlp(text)) == set(expected.split())


@pytest.mark.parametrize("dish", ["dumplings", "meatballs", "waffles", "prawns"])
def test_a_member_of_the_category(build, dish):
    nlp = build({"food": ["food", "menu"], "service": ["service", "staff"]})
    assert opinions(nlp(f"The {dish} were excellent.")) == {"food+"}


@pytest.mark.parametrize(
    "text",
    [
        "I spoke to Joy at support.",
        "I emailed Grace about it.",
        "I am deaf in one ear.",
        "I bought it for my disabled son.",
    ],
)
def test_names_and_circumstances_are_no_opinions(nlp, text):
    doc = nlp(text)
    assert {span._.sentiment for span in doc.spans["edus"]} == {"neutral"}
    assert not opinions(doc)


@given(st.sets(st.integers(1, 16), min_size=1, max_size=4))
def test_invisible_characters_change_nothing(nlp, places):
    text = "".join("\u200b" * (i in places) + c for i, c in enumerate("The zip is awful."))
    assert opinions(nlp(text)) == {"build-"}


@pytest.mark.parametrize(
    "text", ["Please add a longer strap.", "Please add a dark mode", "I wish it came in red."]
)
def test_a_request_is_not_praise(nlp, text):
    asking = [span for span in nlp(text).spans["edus"] if span._.request]
    assert asking
    assert "positive" not in {
        s for span in asking for s in (span._.sentiment, *span._.sentiments.values())
    }


@pytest.mark.parametrize("text", ["The strap broke.", "I love the sound.", "I got it in May."])
def test_a_statement_is_no_request(nlp, text):
    assert [span._.request for span in nlp(text).spans["edus"]] == [False]


def test_signs_and_requests_survive_a_docbin(nlp):
    def values(doc):
        return [(span._.sentiments, span._.request) for span in doc.spans["edus"]]

    doc = nlp("Great sound for such a steep price. Please add a longer strap.")
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert values(stored) == values(doc)
    assert all(list(span._.sentiments) == span._.aspects for span in doc.spans["edus"])


def test_a_model_with_one_sign_a_clause_repeats_it():
    nlp = spacy.blank("en")
    nlp.add_pipe("mate_aspects", config={"seeds": {"a": ["bass"], "b": ["battery"]}, **V1})
    nlp.add_pipe("milnet_polarity")
    (span,) = nlp("The bass and the battery are excellent.").spans["edus"]
    assert span._.sentiments == {"a": "positive", "b": "positive"}


@pytest.fixture(scope="module")
def phrased(build):
    price = {"price": 1, "charge": 1, "battery charge": -1, "cheap": -1}
    return build({"balance": ["work life balance", "red tape"], "price": price, "tape": ["tape"]})


@given(
    st.lists(st.sampled_from(" -"), min_size=2, max_size=2),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_a_phrase_always_gives_its_aspect(phrased, joints, case):
    phrase = case("work{}life{}balance".format(*joints))
    assert "balance" in aspects(phrased(f"The price of {phrase} is steep."))


def test_a_phrase_outweighs_what_its_words_suggest(phrased):
    assert "balance" in aspects(phrased("I wrapped the parcel in red tape."))


def test_a_negative_weight_keeps_its_words_from_counting(phrased):
    assert "price" in aspects(phrased("The extra charge is outrageous."))
    assert "price" not in aspects(phrased("The battery charge is outrageous."))
    assert "price" not in aspects(phrased("It feels cheap."))
    assert "price" in aspects(phrased("A fair price for such a long battery charge."))


def test_a_model_without_negative_weights_says_so():
    with pytest.raises(OposumError, match="FastMate.v2"):
        spacy.blank("en").add_pipe("mate_aspects", config={"seeds": {"a": {"x": 1, "y": -1}}, **V1})


TWO_SIGNS = "Great sound for such a steep price. Please add a longer strap."


@pytest.mark.parametrize("blank", ["", " "])
def test_a_doc_without_words_leaves_the_others_their_signs(nlp, summarizer, blank):
    doc = nlp(TWO_SIGNS)
    assert summarizer.opinions_of_batch([doc, nlp(blank)]) == [summarizer.opinions(doc), []]


def test_polarity_may_run_before_aspects(nlp):
    doc = nlp.make_doc(TWO_SIGNS)
    for name in ("edu_segmenter", "milnet_polarity", "mate_aspects"):
        doc = nlp.get_pipe(name)(doc)
    assert opinions(doc) == {"sound+", "price-"}


@pytest.mark.parametrize(
    ("phrase", "typed"),
    [
        ("kid's menu", "kid’s menu"),
        ("kid’s menu", "KID'S MENU"),
        ("ID card", "ID card"),
        ("U.S. plug", "U.S. plug"),
        ("won't start", "WON'T START"),
        ("blue moon", "blue\xa0moon"),
    ],
)
def test_a_phrase_is_found_however_it_is_tokenized(build, phrase, typed):
    nlp = build({"phrase": [phrase], "rival": phrase.split()}, segmenter=False)
    (span,) = nlp(f"The {typed} again").spans["edus"]
    assert span._.aspect_scores["phrase"] > 20 * span._.aspect_scores["general"]


@pytest.mark.parametrize("weight", [1e-50, 1e50])
def test_only_the_proportions_of_weights_matter(build, weight):
    assert opinions(build({"sound": {"sound": weight}})("Great sound.")) == {"sound+"}


def test_a_damaged_seed_is_named(build):
    with pytest.raises(OposumError, match="cannot read the seed"):
        build().get_pipe("mate_aspects").set_seeds({"sound": ["\ud83d sound"]})
