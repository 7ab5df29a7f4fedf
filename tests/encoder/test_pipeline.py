import json
import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.errors import OposumError
from spacy_oposum.pipeline.loading import default_pipeline, precision

SEEDS = {"sound": ["sound", "bass"], "battery": ["battery", "charge"], "build": ["hinge", "lid"]}
TEXTS = [
    "The sound is great, but the battery is awful.",
    "",
    " \n ",
    "Fits well.the lid broke!Avoid it",
    "Poor\nThe price is poor. " * 30,
]


@pytest.fixture(scope="module")
def nlp(english):
    nlp = spacy.load(english)
    nlp.get_pipe("mate_aspects").set_seeds(SEEDS)
    return nlp


def scores(docs):
    return [
        number
        for doc in docs
        for span in doc.spans["edus"]
        for number in (span.end, span._.polarity, span._.salience, *span._.aspect_scores.values())
    ]


def test_the_heads_listen_and_a_review_is_encoded_once(nlp):
    transformer = nlp.get_pipe("transformer")
    assert transformer.listening_components == ["mate_aspects", "milnet_polarity"]
    nlp(TEXTS[0])  # encodes the seeds
    passes = []
    embeddings = transformer.model.transformer.embeddings
    with embeddings.register_forward_hook(lambda *_: passes.append(1)):
        nlp(TEXTS[0])
    assert len(passes) == 1


def test_glued_words_are_split_before_encoding(nlp):
    assert [token.text for token in nlp("the lid broke!Avoid it")][2:5] == ["broke", "!", "Avoid"]


def test_docs_keep_no_states(nlp):
    text = TEXTS[-1]
    assert nlp(text)._.trf_data is None
    assert len(nlp(text).to_bytes()) < 1.5 * len(default_pipeline(SEEDS)(text).to_bytes())


def test_results_survive_saving_batching_and_workers(nlp, tmp_path):
    expected = pytest.approx(scores([nlp(text) for text in TEXTS]), abs=1e-4)
    nlp.to_disk(tmp_path)
    assert scores(list(spacy.load(tmp_path).pipe(TEXTS))) == expected
    assert scores(list(nlp.pipe(TEXTS, n_process=2, batch_size=2))) == expected


@given(st.lists(st.text("ab .!\n“(😡\u200b\x00é", max_size=30), max_size=3))
def test_clauses_cover_any_text(nlp, texts):
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        covered = "".join(span.text_with_ws for span in doc.spans["edus"])
        assert covered == (text if set(text) & set("ab😡é") else "")


def test_a_component_used_alone_has_the_doc_encoded(nlp):
    doc = nlp(TEXTS[0])
    expected = [span._.polarity for span in doc.spans["edus"]]
    again = nlp.get_pipe("milnet_polarity")(doc).spans["edus"]
    assert [span._.polarity for span in again] == pytest.approx(expected, abs=1e-4)


def test_a_component_without_the_encoder_says_so(english):
    with pytest.raises(OposumError, match="listens to a review_transformer"):
        spacy.load(english, exclude=["transformer"])("Great.")


def test_a_pickled_pipeline_works_in_a_fresh_process(nlp):
    code = (
        "import pickle, sys; nlp = pickle.load(sys.stdin.buffer);"
        "print([span._.polarity for span in nlp(sys.argv[1]).spans['edus']])"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", code, TEXTS[0]], input=pickle.dumps(nlp)
    )
    assert json.loads(printed) == pytest.approx([s._.polarity for s in nlp(TEXTS[0]).spans["edus"]])


def test_the_precision_is_that_which_runs(nlp, english):
    full = spacy.load(english, config={"components.transformer.model.quantize": False})
    assert (precision(nlp), precision(full)) == ("int8", "float32")
