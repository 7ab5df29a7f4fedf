"""How signs, requests and seeds behave, whatever the weights. test_meaning.py scores those."""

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


@given(st.sets(st.integers(1, 16), min_size=1, max_size=4))
def test_invisible_characters_change_nothing(nlp, places):
    text = "".join("\u200b" * (i in places) + c for i, c in enumerate("The zip is awful."))
    assert opinions(nlp(text)) == opinions(nlp("The zip is awful.")) != set()


@pytest.mark.parametrize("slip", ["terrble", "terriblle", "terrilbe", "terrable"])
def test_a_slip_reads_as_the_word(nlp, slip):
    meant, typed = (nlp(f"The bass is {word}.").spans["edus"][0] for word in ("terrible", slip))
    assert typed._.polarity == meant._.polarity


def test_a_request_is_not_praise(nlp):
    wanted = ["a lovely strap", "superb bass", "a more comfortable fit", "great support"]
    texts = [f"{start} {each}." for start in ("Please add", "I would love") for each in wanted]
    asking = [span for doc in nlp.pipe(texts) for span in doc.spans["edus"] if span._.request]
    assert asking
    assert "positive" not in {
        s for span in asking for s in (span._.sentiment, *span._.sentiments.values())
    }


def test_signs_and_requests_survive_a_docbin(nlp):
    def values(doc):
        return [(span._.sentiments, span._.request) for span in doc.spans["edus"]]

    doc = nlp("Great sound for such a steep price. Please add a longer strap.")
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert values(stored) == values(doc)
    assert all(list(span._.sentiments) == span._.aspects for span in doc.spans["edus"])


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
    def share_under_price(text):
        ends = ["is outrageous.", "was too high.", "is fair.", "was a surprise."]
        return sum("price" in aspects(phrased(f"{text} {end}")) for end in ends) / len(ends)

    assert share_under_price("The extra charge") > 0.5 > share_under_price("The battery charge")
    assert share_under_price("The price of a long battery charge") > 0.5
    assert share_under_price("Its cheap feel") < 0.5


def test_a_model_without_negative_weights_says_so():
    with pytest.raises(OposumError, match="weight above 0"):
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
    assert opinions(doc) == opinions(nlp(TWO_SIGNS)) != set()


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
    usual, scaled = (build({"sound": {"sound": each}})("Great sound.") for each in (1, weight))
    assert opinions(scaled) == opinions(usual) != set()


def test_a_damaged_seed_is_named(build):
    with pytest.raises(OposumError, match="cannot read the seed"):
        build().get_pipe("mate_aspects").set_seeds({"sound": ["\ud83d sound"]})
