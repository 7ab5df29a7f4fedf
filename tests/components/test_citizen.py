"""The components behave as spaCy's own do."""

import json
import os
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_oposum import OposumError

ODD_SEEDS = {"Ease: use": ["$20", "Wi.Fi", "@support", "${x}"], "a.b": {"bass": 2, "é%20": 1}}
CHILD = """
import json, multiprocessing, runpy, sys
import spacy
from spacy.tokens import DocBin

if __name__ == "__main__":
    conftest, folder, texts, method = sys.argv[1:]
    multiprocessing.set_start_method(method)
    nlp = spacy.load(folder)
    texts = json.loads(texts)
    runs = [list(nlp.pipe(texts)), list(nlp.pipe(texts, n_process=2, batch_size=7))]
    runs.append(list(DocBin().from_disk(folder + "/docs.spacy").get_docs(nlp.vocab)))
    print(json.dumps(list(map(runpy.run_path(conftest)["results"], runs))))
"""


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_saved_pipeline_gives_the_same_in_new_processes(
    build, texts, results, assert_same, tmp_path, request, method
):
    seeds = tmp_path / "seeds.json"
    seeds.write_text(json.dumps(ODD_SEEDS))
    nlp = build(str(seeds))
    docs = list(nlp.pipe(texts))
    nlp.to_disk(tmp_path / "nlp")
    DocBin(docs=docs).to_disk(tmp_path / "nlp/docs.spacy")
    seeds.unlink()
    (tmp_path / "child.py").write_text(CHILD)
    arguments = [request.path.with_name("conftest.py"), tmp_path / "nlp", json.dumps(texts), method]
    output = subprocess.check_output(
        [sys.executable, tmp_path / "child.py", *arguments],
        env=os.environ | {"OMP_NUM_THREADS": "2", "MKL_NUM_THREADS": "2"},  # a pool to inherit
        timeout=300,
    )
    for run in json.loads(output):
        assert_same(run, results(docs))


def test_odd_seeds_survive_saving(build, texts, results, assert_same, tmp_path):
    nlp = build(ODD_SEEDS)
    nlp.to_disk(tmp_path)
    from_config = spacy.util.load_model_from_config(spacy.util.load_config(tmp_path / "config.cfg"))
    for other in (spacy.load(tmp_path), from_config, build().from_bytes(nlp.to_bytes())):
        assert other.get_pipe("mate_aspects").labels == ("Ease: use", "a.b", "general")
        assert list(other.get_pipe("mate_aspects").seeds["Ease: use"]) == ODD_SEEDS["Ease: use"]
        assert_same(results(list(other.pipe(texts))), results(list(nlp.pipe(texts))))


@pytest.mark.parametrize("size", [1, 3, 1000])
def test_batch_size_changes_nothing(nlp, texts, results, assert_same, size):
    batched = list(nlp.pipe(texts, batch_size=size))
    assert_same(results(batched), results([nlp(text) for text in texts]))


def test_a_later_doc_leaves_an_earlier_one_alone(nlp, results):
    first = nlp("Lovely bass.")
    before = results([first])
    nlp("Awful hinge.")
    assert results([first]) == before


def test_initialize_wipes_nothing(build, texts, results, assert_same, nlp):
    other = build()
    other.initialize()
    assert_same(results(list(other.pipe(texts))), results(list(nlp.pipe(texts))))


def test_a_text_at_spacys_limit_works(nlp, summarizer):
    doc = nlp("The bass is great.the zip broke! " * 30_000)
    assert len(doc.spans["edus"]) == 60_000
    assert sum(span._.aspect == "build" for span in doc.spans["edus"]) == 30_000
    assert len(summarizer.summarize([doc]).quotes) == 2


def annotations(doc):
    columns = ["ORTH", "TAG", "POS", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE", "SENT_START"]
    return doc.to_array(columns).tolist(), doc.tensor.tolist(), doc.user_data


def rule_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PART", "pattern": "battery"}])
    return nlp


def trained_pipeline():
    return pytest.importorskip("en_core_web_sm").load()


@pytest.mark.parametrize("make", [rule_pipeline, trained_pipeline])
def test_other_components_are_not_disturbed(build, texts, make):
    expected = [annotations(doc) for doc in make().pipe(texts)]
    docs = list(build(nlp=make()).pipe(texts))
    assert [annotations(doc) for doc in docs] == expected
    assert docs[0].spans["edus"][0]._.sentiment


def test_sentences_stand_in_for_missing_spans(build):
    doc = build(segmenter=False)("The bass is rich, and deep. The zip broke.")
    assert [(span.text, span._.aspect) for span in doc.spans["edus"]] == [
        ("The bass is rich, and deep.", "sound"),
        ("The zip broke.", "build"),
    ]


def test_anybodys_spans_are_kept_as_they_are(build):
    nlp = build(segmenter=False, spans_key="mine")
    doc = nlp.make_doc("The bass is great but the battery is awful")
    doc.spans["mine"] = [Span(doc, 5, 9, "B"), Span(doc, 0, 4, "A"), doc[0:2], doc[3:3]]
    spans = nlp(doc).spans["mine"]
    assert [(s.start, s.label_, s._.aspect) for s in spans] == [
        (5, "B", "battery"),
        (0, "A", "sound"),
        (0, "", "sound"),
        (3, "", "general"),
    ]
    assert doc[1:3]._.aspect is None


def test_two_keys_do_not_mix(build):
    nlp = build({"noise": ["bass"]}, nlp=build(), suffix="_2", spans_key="other")
    doc = nlp("The bass is great.")
    (stored,) = DocBin(docs=[doc]).get_docs(nlp.vocab)
    for each in (doc, stored):
        assert [each.spans[key][0]._.aspect for key in ("edus", "other")] == ["sound", "noise"]


def test_another_plugins_extension_is_left_alone(build, nlp):
    ours = Span.remove_extension("polarity")
    Span.set_extension("polarity", default="theirs")
    try:
        with pytest.warns(UserWarning, match="oposum_polarity"):
            span = build()("Great bass.").spans["edus"][0]
        assert span._.polarity == "theirs"
        assert span._.oposum_polarity > 0
    finally:
        Span.set_extension("polarity", getter=ours[2], setter=ours[3], force=True)


@pytest.mark.parametrize(
    ("order", "advice"),
    [
        (["edu_segmenter", "opinion_summarizer", "mate_aspects"], "needs the values of mate_"),
        (["edu_segmenter", "mate_aspects", "opinion_summarizer"], "values of milnet_polarity"),
        (["mate_aspects", "edu_segmenter"], "Add edu_segmenter before"),
    ],
)
def test_the_wrong_order_says_what_to_do(order, advice):
    nlp = spacy.blank("en")
    for name in order:
        nlp.add_pipe(name)
    with pytest.raises(OposumError, match=advice):
        nlp("It works.")


@pytest.mark.parametrize("name", ["mate_aspects", "milnet_polarity"])
def test_english_weights_refuse_another_language(name):
    nlp = spacy.blank("de")
    nlp.add_pipe(name)
    with pytest.raises(OposumError, match="language is 'de'"):
        nlp("Der Klang ist gut.")


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("model", lambda data: data[: len(data) // 2], "damaged"),
        ("model", lambda data: data[:-5000] + bytes(100) + data[-4900:], "damaged"),
        ("model", lambda data: data.replace(b'{"format": 1', b'{"format": 7'), "Upgrade"),
        ("cfg", lambda data: data.replace(b'"format":1', b'"format":7'), "Upgrade"),
    ],
)
def test_bad_weights_end_in_one_message(tmp_path, file, damage, message):
    nlp = spacy.blank("en")
    nlp.add_pipe("milnet_polarity")
    nlp.to_disk(tmp_path)
    path = tmp_path / "milnet_polarity" / file
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(OposumError, match=message):
        spacy.load(tmp_path)


def test_english_weights_refuse_another_language_when_sourced(nlp):
    german = spacy.blank("de")
    german.add_pipe("milnet_polarity", source=nlp)
    with pytest.raises(OposumError, match="language is 'de'"):
        german("Der Klang ist gut.")


def test_overrides_at_load_time_apply(build, tmp_path):
    nlp = build()
    nlp.get_pipe("mate_aspects").set_seeds("apps")
    nlp.to_disk(tmp_path)
    assert "ads" in spacy.load(tmp_path).get_pipe("mate_aspects").labels
    overrides = {"mate_aspects": {"seeds": "hotels"}, "milnet_polarity": {"rating_scale": [0, 100]}}
    doc = spacy.load(tmp_path, config={"components": overrides})("A wonderful room.")
    assert doc.spans["edus"][0]._.aspect == "rooms"
    assert doc._.rating > 50


def test_new_aspects_leave_no_stale_salience(build, nlp):
    doc = build("hotels").get_pipe("mate_aspects")(nlp("Great bass."))
    assert doc.spans["edus"][0]._.salience is None


def test_an_empty_span_scores_the_same_in_any_batch(build, results, assert_same):
    nlp = build(segmenter=False)
    docs = [nlp.make_doc("Great bass.") for _ in range(2)]
    for doc in docs:
        doc.spans["edus"] = [doc[0:0]]
    batched = next(nlp.pipe([docs[1], "Poor fit."]))
    assert_same(results([nlp(docs[0])]), results([batched]))
    assert (batched._.rating, batched.spans["edus"][0]._.aspect) == (None, "general")
