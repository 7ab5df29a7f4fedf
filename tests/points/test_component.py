"""`opinion_points`: which points of a codebook a clause makes."""

import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_oposum
from spacy_oposum import OposumError

POINTS = {
    "late": {"kind": "complaint", "label": "Delivery was late"},
    "rude": {"kind": "complaint", "label": "Staff were rude"},
    "dear": {"kind": "complaint", "label": "Too expensive", "means": "It costs $20 too much."},
    "kind": {"kind": "praise", "label": "Friendly staff"},
}
SAID = {
    "late": ["My parcel arrived a week late.", "The delivery was delayed twice.", "Slow delivery."],
    "rude": ["The cashier was rude to me.", "Very impolite staff.", "Such rude employees!"],
    "dear": ["It is far too expensive.", "Overpriced.", "The price is much too high."],
    "kind": ["The staff were so friendly.", "Lovely, welcoming staff.", "Very kind employees."],
}
TEXTS = [text for texts in SAID.values() for text in texts]


@pytest.fixture(scope="module")
def nlp():
    return spacy_oposum.load("fast")


def points(nlp, texts, **changes):
    """Each text's points, with some of the codebook's entries changed or added."""
    entries = {id: POINTS.get(id, {}) | changes.get(id, {}) for id in POINTS | changes}
    nlp.get_pipe("opinion_points").set_codebook({"points": entries})
    return [{id for span in doc.spans["edus"] for id in span._.points} for doc in nlp.pipe(texts)]


def test_most_wordings_find_their_point_and_facts_find_none(nlp):
    right = [{id} for id, texts in SAID.items() for _ in texts]
    assert sum(map(set.__eq__, points(nlp, TEXTS), right)) >= 10
    facts = [
        "I ordered it for my aunt.",
        "It is the blue one.",
        "We live upstairs.",
        "I paid by card.",
        "🙂",
    ]
    assert sum(map(bool, points(nlp, facts))) <= 1
    assert points(nlp, ["", " "]) == [set()] * 2


def test_each_clause_of_a_sentence_gets_its_own_point(nlp):
    points(nlp, [])
    kind = ["The staff were very friendly", "Your staff are so kind"]
    late = ["the delivery was late", "my parcel arrived a week late"]
    docs = nlp.pipe(f"{first}, but {second}." for first in kind for second in late)
    found = [[span._.points for span in doc.spans["edus"]] for doc in docs]
    assert found.count([["kind"], ["late"]]) >= 3


def test_a_merged_point_holds_the_reviews_of_both_and_a_hidden_one_shows_nowhere(nlp):
    before = points(nlp, TEXTS)
    merged = [{"late" if id == "rude" else id for id in ids} for ids in before]
    assert points(nlp, TEXTS, rude={"merged_into": "late"}) == merged
    assert points(nlp, TEXTS, rude={"hidden": True}) == [ids - {"rude"} for ids in before]


def test_renaming_changes_no_count(nlp):
    examples = {"examples": ["It came days late", "Shipping took too long"]}
    before = points(nlp, TEXTS, late=examples)
    assert {"late"} in before
    assert points(nlp, TEXTS, late=examples | {"label": "Staff were rude"}) == before
    renamed = {"label": "Logistics", "wording": POINTS["late"]["label"]}
    assert points(nlp, TEXTS, late=renamed) == points(nlp, TEXTS)


def test_a_clause_marked_wrong_is_out_with_its_close_paraphrase(nlp):
    texts = ["The taxi was late.", "the taxi was very late", *SAID["late"]]
    assert points(nlp, texts)[:2] == [{"late"}] * 2
    after = points(nlp, texts, late={"not": ["The taxi was late"]})
    assert after[:2] == [set()] * 2
    assert {"late"} in after[2:]


def test_a_wrong_clause_takes_neither_its_opposite_nor_an_example_with_it(nlp):
    texts = ["The delivery was not on time.", "Delivery was late."]
    marked = {"not": ["The delivery was on time", "Delivery was a bit late"]}
    assert points(nlp, texts[:1], late={"not": marked["not"][:1]}) == [{"late"}]
    assert points(nlp, texts[1:], late=marked | {"examples": ["Delivery was late"]}) == [{"late"}]


def test_an_example_always_makes_its_point(nlp):
    odd = {"kind": "complaint", "label": "Odd", "examples": ["I ordered it for my aunt"]}
    assert points(nlp, ["I ordered it  for my AUNT."], odd=odd) == [{"odd"}]


def test_later_and_named_points_move_no_earlier_count(nlp):
    before, twin = points(nlp, TEXTS), {"kind": "complaint", "label": "Late delivery"}
    later = points(nlp, TEXTS, twin=twin | {"round": 2})
    assert all(now == then or not then for now, then in zip(later, before, strict=True))
    named = points(nlp, TEXTS, twin=twin | {"alone": True})
    assert [ids - {"twin"} for ids in named] == before
    assert {"late", "twin"} in named


def test_a_named_point_that_nobody_makes_gets_nothing(nlp):
    absent = {"kind": "complaint", "label": "The app crashes on launch", "alone": True}
    assert "absent" not in set().union(*points(nlp, TEXTS, absent=absent))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*TEXTS, "", "\n", '"', "日本"]), min_size=1, max_size=6))
def test_a_review_does_not_depend_on_the_others(nlp, texts):
    assert points(nlp, texts) == [points(nlp, [text])[0] for text in texts]


def test_anybodys_spans_and_a_blank_pipeline():
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("opinion_points", config={"codebook": {"points": POINTS}, "spans_key": "x"})
    doc = nlp.make_doc("Hello there, the delivery was late")
    doc.spans["x"] = [doc[3:], doc[:2], doc[2:2]]
    assert [span._.points for span in pipe(doc).spans["x"]] == [["late"], [], []]
    assert nlp(TEXTS[0]).spans["x"][0]._.points == ["late"]


def test_the_codebook_and_the_values_survive_saving(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("opinion_points", config={"codebook": {"points": POINTS}})
    nlp.to_disk(tmp_path)
    expected = [doc.spans["edus"][0]._.points for doc in nlp.pipe(TEXTS)]
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy.get_pipe("opinion_points").codebook == nlp.get_pipe("opinion_points").codebook
        stored = DocBin().from_bytes(DocBin(docs=copy.pipe(TEXTS)).to_bytes())
        assert [doc.spans["edus"][0]._.points for doc in stored.get_docs(nlp.vocab)] == expected


def test_english_weights_refuse_another_language():
    nlp = spacy.blank("de")
    nlp.add_pipe("opinion_points", config={"codebook": {"points": POINTS}})
    with pytest.raises(OposumError, match="'de'"):
        nlp("Die Lieferung kam zu spät.")
