import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example

from spacy_oposum.errors import OposumError
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.training.gold import GoldClause, gold_doc, to_example

CONFIGS = Path(__file__).parents[2] / "configs"
SEEDS = {"sound": ["sound", "bass"], "battery": ["battery", "charge"], "build": ["hinge", "lid"]}
TEXTS = [
    "The sound is great, but the battery is awful.",
    "",
    " \n ",
    "Fits well.the lid broke!Avoid it",
    "Poor\nThe price is poor. " * 30,
]


@pytest.fixture(scope="module")
def nlp(load):
    nlp = load()
    nlp.get_pipe("mate_aspects").set_seeds(SEEDS)
    return nlp


def scores(docs):
    return [
        number
        for doc in docs
        for span in doc.spans["edus"]
        for number in (span.end, span._.polarity, span._.salience, *span._.aspect_scores.values())
    ]


def untrained(encoder, name="transformer"):
    overrides = {"components.transformer.model.name": encoder}
    config = spacy.util.load_config(CONFIGS / f"{name}.cfg", overrides, interpolate=True)
    return spacy.util.load_model_from_config(config, auto_fill=True)


def test_three_components_listen_and_a_review_is_encoded_once(nlp):
    transformer = nlp.get_pipe("transformer")
    assert transformer.listening_components == ["edu_segmenter", "mate_aspects", "milnet_polarity"]
    nlp(TEXTS[0])  # encodes the seeds
    passes = []
    hook = transformer.model.transformer.register_forward_hook(lambda *_: passes.append(1))
    nlp(TEXTS[0])
    hook.remove()
    assert len(passes) == 1


def test_new_seeds_work_at_once(load):
    nlp = load()
    for seeds, expected in (
        (SEEDS, ["sound", "battery"]),
        ({"power: $20": ["battery"], "audio": ["sound quality"]}, ["audio", "power: $20"]),
    ):
        nlp.get_pipe("mate_aspects").set_seeds(seeds)
        doc = nlp(TEXTS[0])
        assert [span._.aspect for span in doc.spans["edus"]] == expected


def test_glued_words_are_split_before_encoding(nlp):
    assert [token.text for token in nlp("the lid broke!Avoid it")][2:5] == ["broke", "!", "Avoid"]


def test_docs_keep_no_states(nlp):
    text = TEXTS[-1]
    assert nlp(text)._.trf_data is None
    assert len(nlp(text).to_bytes()) < 1.5 * len(default_pipeline(SEEDS)(text).to_bytes())


def test_results_survive_saving_batching_and_workers(nlp, load, tmp_path):
    expected = pytest.approx(scores([nlp(text) for text in TEXTS]), abs=1e-4)
    nlp.to_disk(tmp_path)
    assert scores(list(load(tmp_path).pipe(TEXTS))) == expected
    assert scores(list(nlp.pipe(TEXTS, n_process=2, batch_size=2))) == expected


def test_bfloat16_stays_close_to_float32(english, load):
    docs = [each(TEXTS[0]) for each in (spacy.load(english), load())]
    assert scores(docs[:1]) == pytest.approx(scores(docs[1:]), abs=0.05)


@pytest.mark.parametrize("filler", ["I took it to work. ", "and so on ", "1.2.3.4," * 90 + " "])
def test_the_end_of_a_long_text_is_read(nlp, filler):
    doc = nlp(filler * (8000 // len(filler)) + "\nThe hinge snapped.")
    last = doc.spans["edus"][-1]
    assert (last.text, last._.aspect, last._.sentiment) == (
        "The hinge snapped.",
        "build",
        "negative",
    )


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


def test_it_starts_as_version_1_of_the_bundled_pipeline(encoder):
    nlp = untrained(encoder)
    with pytest.raises(OposumError, match="no weights yet"):
        nlp("Great.")
    nlp.initialize()
    first = spacy.blank("en")
    first.add_pipe("edu_segmenter")
    for name, kind in (("mate_aspects", "FastMate"), ("milnet_polarity", "FastMilnet")):
        first.add_pipe(name, config={"model": {"@architectures": f"spacy_oposum.{kind}.v1"}})
    found, bundled = nlp(TEXTS[0]), first(TEXTS[0])
    for own, other in zip(found.spans["edus"], bundled.spans["edus"], strict=True):
        assert (own.text, own._.aspect) == (other.text, other._.aspect)
        assert own._.polarity == pytest.approx(other._.polarity, abs=1e-5)


def test_updates_reach_the_encoder_and_learn_labels(load):
    nlp = load()
    nlp.get_pipe("mate_aspects").set_seeds(SEEDS)
    clauses = [GoldClause("The fit is great,", ["build"]), GoldClause("but poor.", ["battery"])]
    examples = [
        to_example(gold_doc(nlp, clauses, rating=2)),
        Example.from_dict(nlp.make_doc(""), {}),
    ]
    weights = nlp.get_pipe("transformer").model.transformer.encoder.layer[0].output.dense.weight
    before = weights.detach().clone()
    optimizer = spacy.registry.optimizers.get("spacy_oposum.FineTuningAdam.v1")(0.03, 0.01)
    for _ in range(20):
        nlp.update(examples, sgd=optimizer, exclude=["opinion_summarizer"])
    assert (weights != before).any()
    doc = nlp.get_pipe("mate_aspects")(examples[0].predicted)
    assert [span._.aspect for span in doc.spans["edus"]] == ["build", "battery"]


@pytest.mark.slow
def test_it_loads_in_a_new_process_with_no_import(english):
    code = (
        "import spacy, sys; doc = spacy.load(sys.argv[1])('Awful.');"
        "print(doc.spans['edus'][0]._.sentiment)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, english]).split() == [b"negative"]
