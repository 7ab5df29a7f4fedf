"""The values stay with their clauses, whatever is done to a Doc afterwards."""

import json

import numpy as np
import pytest
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from spacy_oposum import OposumError
from spacy_oposum.pipeline import store
from spacy_oposum.pipeline.opinion_tuples import get_opinions

TEXT = "The bass is great. The zip is awful."


@pytest.mark.parametrize(
    ("again", "request_kept"), [("mate_aspects", True), ("milnet_polarity", False)]
)
def test_scoring_again_leaves_nothing_of_an_earlier_model(nlp, again, request_kept):
    doc = nlp(TEXT)
    signs = np.zeros((2, len(nlp.get_pipe("mate_aspects").labels)))
    columns = {"aspect_polarity": signs, "request": np.ones(2)}
    store.write(store.read_clauses([doc], "edus"), "edus", columns)
    assert doc.spans["edus"][0]._.sentiments == {"sound": "neutral"}
    pipe = nlp.get_pipe(again)
    prediction = pipe.predict([doc])
    for name in columns:  # as from a model that has neither
        prediction.outputs.pop(name, None)
    pipe.set_annotations([doc], prediction)
    span = doc.spans["edus"][0]
    assert span._.request is request_kept
    assert ("aspect_polarity" in store.get_record(doc.spans["edus"])) is not request_kept
    assert span._.sentiments == {"sound": "positive" if request_kept else "neutral"}


def test_json_keeps_the_values_when_asked_to(build, results):
    nlp = build({"noise": ["bass"]}, nlp=build(), suffix="_2", spans_key="other")
    doc = nlp(TEXT)
    data = json.loads(json.dumps(doc.to_json(underscore=["oposum_values"])))
    loaded = Doc(nlp.vocab).from_json(data)
    for key in ("edus", "other"):
        assert results([loaded], key) == results([doc], key)
    data["spans"]["edus"].pop()
    with pytest.raises(OposumError, match="another Doc's"):
        Doc(nlp.vocab).from_json(data)


@pytest.mark.parametrize(
    "lose", [lambda doc: Doc(doc.vocab).from_json(doc.to_json()), lambda d: Doc.from_docs([d])]
)
def test_lost_values_say_how_to_keep_them(nlp, lose):
    doc = lose(nlp(TEXT))
    with pytest.warns(UserWarning, match="DocBin, or with doc.to_json"):
        assert doc.spans["edus"][0]._.aspect is None


def merge(doc, start=0):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start : start + 2])
    return doc


def split(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["ba", "ss"], heads=[(doc[1], 1), (doc[1], 1)])
    return doc


def stored(doc):
    return next(DocBin(docs=[doc]).get_docs(doc.vocab))


def merge_and_split(doc):
    """It leaves as many tokens as there were."""
    return split(merge(doc, 5))


@pytest.mark.parametrize("keep", [stored, lambda doc: doc])
@pytest.mark.parametrize("retokenize", [merge, split, merge_and_split])
def test_retokenizing_is_noticed_and_can_be_mended(nlp, summarizer, retokenize, keep):
    doc = retokenize(keep(nlp(TEXT)))
    with pytest.raises(OposumError, match="retokenized"):
        assert doc.spans["edus"][0]._.aspect
    assert [(span.text, span._.aspect) for span in summarizer(doc).spans["edus"]] == [
        ("The bass is great.", "sound"),
        ("The zip is awful.", "build"),
    ]


Language.component("merge_two", func=merge)


def test_tokens_may_be_merged_between_the_components(build):
    nlp = build()
    nlp.add_pipe("merge_two", after="edu_segmenter")
    for doc in (nlp(TEXT), *nlp.pipe([TEXT, TEXT])):
        assert [(span.text, span._.aspect) for span in doc.spans["edus"]] == [
            ("The bass is great.", "sound"),
            ("The zip is awful.", "build"),
        ]


def test_a_merge_across_two_clauses_is_refused(nlp, summarizer):
    with pytest.raises(OposumError, match="before edu_segmenter"):
        summarizer.summarize([merge(nlp(TEXT), 4)])


@pytest.mark.parametrize(
    "change",
    [
        lambda group, span: group.append(span),
        lambda group, span: group.extend([span]),
        lambda group, span: group.__iadd__([span]),
        lambda group, span: group.__setitem__(1, span),
        lambda group, span: group.__delitem__(1),
    ],
)
def test_spans_changed_in_place_are_read_again(nlp, summarizer, change):
    doc = nlp(TEXT)
    change(doc.spans["edus"], doc[1:2])
    with pytest.raises(OposumError, match="has changed"):
        summarizer(doc)
    assert all(span._.aspect for span in nlp.get_pipe("mate_aspects")(doc).spans["edus"])


def test_opinions_that_have_slid_are_refused(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["opinions"] = [Span(doc, 3, 4, "positive")]
    assert get_opinions(doc)[0].expression[0].text == "great"
    with pytest.raises(OposumError, match="retokenized"):
        get_opinions(merge(doc))
