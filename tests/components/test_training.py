"""Each bundled model learns, and what it learned survives saving."""

import pytest
import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam

from spacy_oposum import OposumError


def example(nlp, clauses, rating=None, *, given=True, **gold):
    docs = [nlp.make_doc(" ".join(clauses)) for _ in range(2)]
    for doc in docs if given else docs[1:]:
        starts = [len(" ".join([*clauses[:i], ""])) for i in range(len(clauses))]
        doc.spans["edus"] = [
            doc.char_span(a, a + len(c)) for a, c in zip(starts, clauses, strict=True)
        ]
    docs[1].spans["edus"].attrs.update(gold)
    docs[1].cats = {} if rating is None else {"rating": rating}
    return Example(*docs)


def trained(nlp, examples, folder, *, rate, steps=60, **update):
    nlp.initialize(lambda: examples)
    optimizer = Adam(rate)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer, **update)
    nlp.to_disk(folder)
    return spacy.load(folder)


def pipeline(name, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config=config)
    return nlp


def test_the_segmenter_learns_new_boundaries(tmp_path):
    nlp = pipeline("edu_segmenter")
    examples = [example(nlp, ["It is", "very loud. It", "broke"], given=False)]
    assert nlp.evaluate(examples)["edu_f"] < 1
    assert trained(nlp, examples, tmp_path, rate=0.002).evaluate(examples)["edu_f"] == 1


def test_aspects_learn_from_labelled_clauses(tmp_path):
    nlp = pipeline("mate_aspects", seeds={"sound": ["sound"], "price": ["price"]})
    clauses = ["My wallet wept.", "It purrs.", "The price tag was blue."]
    examples = [example(nlp, clauses, gold_aspects=[["price"], ["sound"], ["general"]])]
    assert nlp.evaluate(examples)["aspect_micro_f"] < 1
    assert trained(nlp, examples, tmp_path, rate=0.05).evaluate(examples)["aspect_micro_f"] == 1


def test_a_label_without_seeds_is_refused():
    nlp = pipeline("mate_aspects", seeds={"sound": ["sound"]})
    with pytest.raises(OposumError, match="Add seeds for it"):
        nlp.update([example(nlp, ["Pricey."], gold_aspects=[["price"]])])


@pytest.mark.filterwarnings("ignore:Only 0 of")
def test_polarity_learns_from_ratings_on_any_scale(tmp_path):
    nlp = pipeline("milnet_polarity", rating_scale=[0, 10])
    examples = [example(nlp, ["It is sick,", "truly nasty."], 10), example(nlp, ["So nice."], 0)]
    nlp = trained(nlp, examples, tmp_path, rate=0.002)
    assert nlp("It is sick, truly nasty.")._.rating > 8 > 2 > nlp("So nice.")._.rating
    assert nlp("So nice.").spans["edus"][0]._.sentiment == "negative"


def test_rare_and_impossible_ratings_are_pointed_out():
    nlp = pipeline("milnet_polarity")
    with pytest.warns(UserWarning, match="0 of 4 training reviews have a rating near 3"):
        nlp.initialize(lambda: [example(nlp, ["Hm."], stars) for stars in (1, 2, 4, 5)])
    with pytest.raises(OposumError, match="rating_scale"):
        nlp.initialize(lambda: [example(nlp, ["Hm."], 9)])


def test_gating_scales_polarity_by_attention(build, nlp):
    text = "The bass is great. The zip is awful. I love the colour."
    plain, gated = (
        [span._.polarity for span in each(text).spans["edus"]]
        for each in (nlp, build(polarity={"gated": True}))
    )
    assert sum(g / p for g, p in zip(gated, plain, strict=True)) == pytest.approx(1, abs=1e-4)


def test_the_ranker_learns_from_picked_clauses(build, tmp_path):
    nlp = build(segmenter=False)
    examples = [example(nlp, ["The bass is superb.", "It came on Monday."], gold_salience=[0, 1])]
    frozen = ["mate_aspects", "milnet_polarity"]
    nlp = trained(nlp, examples, tmp_path, rate=0.05, exclude=frozen, annotates=frozen)
    first, second = nlp(examples[0].text).spans["edus"]
    assert first._.salience < 0.2 < 0.8 < second._.salience


def test_ordinary_examples_train_what_they_have_labels_for(build):
    nlp, text = build(), "The bass is great, and so is the fit."
    segmenter, before = (
        nlp.get_pipe("edu_segmenter").to_bytes(exclude=["vocab"]),
        nlp(text)._.rating,
    )
    examples = [Example.from_dict(nlp.make_doc(text), {"cats": {"rating": 1}})]
    optimizer = Adam(0.01, L2=0.1)
    for _ in range(10):
        losses = nlp.update(examples, sgd=optimizer)
    assert losses["milnet_polarity"] > 0 == losses["opinion_summarizer"]
    assert nlp(text)._.rating < before - 0.5
    assert nlp.get_pipe("edu_segmenter").to_bytes(exclude=["vocab"]) == segmenter


def test_gold_clauses_count_where_the_doc_has_none():
    nlp = pipeline("milnet_polarity")
    examples = [
        example(nlp, ["Nice,", "but loud."], given=given, gold_polarity=[-1, 1])
        for given in (True, False)
    ]
    given, bare = (nlp.update([each], sgd=False) for each in examples)
    assert given == bare and bare["milnet_polarity"] > 0


def test_the_ranker_says_what_it_needs_to_learn(build):
    nlp = build()
    examples = [example(nlp, ["Great bass.", "It came."], given=False, gold_salience=[0, 1])]
    with pytest.raises(OposumError, match="annotating_components"):
        nlp.update(examples)
    assert nlp.update(examples, annotates=nlp.pipe_names[:3])["opinion_summarizer"] > 0


@pytest.mark.slow
def test_the_config_that_spacy_writes_trains(nlp, tmp_path):
    init_config(lang="en", pipeline=nlp.pipe_names, silent=True).to_disk(tmp_path / "config.cfg")
    docs = [nlp.make_doc(f"It is {word}.") for word in ("great", "good", "so so", "poor", "awful")]
    for stars, doc in enumerate(docs, 1):
        doc.cats["rating"] = stars
    DocBin(docs=docs).to_disk(corpus := str(tmp_path / "docs.spacy"))
    overrides = {"paths.train": corpus, "paths.dev": corpus, "training.max_steps": 10}
    train(tmp_path / "config.cfg", tmp_path, overrides=overrides)
    trained = spacy.load(tmp_path / "model-last")
    assert trained("It is awful.")._.rating > nlp("It is awful.")._.rating + 0.1
