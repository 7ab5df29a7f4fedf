import json
import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import use_ops

from spacy_oposum.errors import OposumError

IN_A_NEW_PROCESS = """
import json, multiprocessing, sys, spacy
nlp = spacy.load(sys.argv[1])
texts = json.loads(sys.argv[2])
def found(**options):
    return [repr(doc._.opinions) for doc in nlp.pipe(texts, batch_size=2, **options)]
results = [found()]
for method in sys.argv[3:]:
    multiprocessing.set_start_method(method, force=True)
    results.append(found(n_process=2))
print(json.dumps(results))
"""


@pytest.fixture(params=["light", "transformer"])
def nlp(request):
    return request.getfixturevalue(request.param)


def test_learns_several_shared_interrupted_and_absent_spans(nlp, sentences, rows):
    assert {text: rows(nlp(text)) for text in sentences} == sentences


@pytest.mark.parametrize("encoder", ["light", "transformer"])
@pytest.mark.parametrize(
    ("trained_on", "loaded_on"),
    [
        ("numpy", "numpy"),
        pytest.param("cupy", "numpy", marks=pytest.mark.gpu),
        pytest.param("numpy", "cupy", marks=pytest.mark.gpu),
    ],
)
def test_weights_move_between_devices(
    trained_on, loaded_on, encoder, request, overfit, sentences, rows, tmp_path
):
    if "cupy" in (trained_on, loaded_on):
        pytest.importorskip("cupy")
    config = request.getfixturevalue("transformer_config") if encoder == "transformer" else {}
    with use_ops(trained_on):
        overfit(config).to_disk(tmp_path)
    with use_ops(loaded_on):
        assert [rows(d) for d in spacy.load(tmp_path).pipe(sentences)] == list(sentences.values())


@pytest.mark.slow
def test_same_in_a_new_process_and_in_workers(nlp, sentences, tmp_path):
    nlp.to_disk(tmp_path)
    methods = ["fork", "spawn"] if sys.platform == "linux" else ["spawn"]
    # Spawning with a transformer costs two more imports of it; that it pickles is tested below.
    if "name" in nlp.config["components"]["opinion_spans"]["model"]["tok2vec"]:
        methods.remove("spawn")
    command = [sys.executable, "-c", IN_A_NEW_PROCESS, tmp_path, json.dumps([*sentences]), *methods]
    output = subprocess.run(command, capture_output=True, text=True, timeout=600, check=True)
    expected = [repr(nlp(text)._.opinions) for text in sentences]
    assert json.loads(output.stdout) == [expected] * (1 + len(methods))


def test_can_be_sent_to_a_spawned_worker(nlp, sentences, rows, tmp_path):
    nlp.to_disk(tmp_path)
    copy = pickle.loads(pickle.dumps(spacy.load(tmp_path)))
    assert {text: rows(copy(text)) for text in sentences} == sentences


def test_survives_a_default_docbin_json_and_merging(light, sentences, rows):
    docs = list(light.pipe(sentences))
    expected = list(sentences.values())
    vocab = spacy.blank("xx").vocab
    stored = DocBin().from_bytes(DocBin(docs=docs).to_bytes())
    assert [rows(doc) for doc in stored.get_docs(vocab)] == expected
    assert [rows(Doc(vocab).from_json(doc.to_json())) for doc in docs] == expected
    assert rows(Doc.from_docs(docs)) == sum(expected, [])


def test_any_text_gives_the_same_at_any_batch_size(nlp, sentences, rows):
    words = st.sampled_from([*" ".join(sentences).split(), "\n\n", "😀", "\u200b", "l'hotel"])

    @settings(max_examples=15)
    @given(st.lists(st.lists(words, max_size=30).map(" ".join), max_size=6))
    def check(texts):
        assert [rows(doc) for doc in nlp.pipe(texts)] == [rows(nlp(text)) for text in texts]

    check()


def test_empty_and_very_long_texts(nlp, sentences, rows):
    assert [rows(doc) for doc in nlp.pipe(["", " \n ", "\u200b"])][:2] == [[], []]
    assert rows(nlp(" ".join([*sentences] * 40))) == sum(sentences.values(), []) * 40
    unpunctuated = nlp("the lift was noisy " * 500)
    assert unpunctuated._.opinions[-1].expression[0].start > 1900


def test_case_and_spacing_do_not_matter(light, rows):
    assert rows(light("OSO  GELA\nARGITSUA.")) == [
        ("", "GELA", "OSO|ARGITSUA", "Positive", "Strong")
    ]


def test_reads_only_the_given_spans_and_repeats_nothing(light, rows):
    doc = light.make_doc("Never again ! Oso gela argitsua .")
    doc.spans["sentences"] = [doc[0:3], doc[0:3]]
    assert rows(light(doc)) == [("", "", "Never again", "Negative", "Standard")]


@pytest.mark.parametrize("name", ["blank:en", "en_core_web_sm"])
def test_disturbs_nothing_in_another_pipeline(name, light, rows):
    if name == "en_core_web_sm":
        pytest.importorskip(name)
    host, text = spacy.load(name), "We adored the terrace but the lift was noisy."
    before = host(text).to_json()
    host.add_pipe("opinion_spans", source=light)
    doc = host(text)
    assert rows(doc) == rows(light(text)) != []
    assert {k: v for k, v in doc.to_json().items() if k != "spans"} == before
    assert not doc.user_data


def test_untrained_it_says_how_to_train(tmp_path):
    nlp = spacy.blank("ca")
    nlp.add_pipe("opinion_spans")
    nlp.to_disk(tmp_path)
    nlp.initialize()
    nlp.update([Example(nlp.make_doc("Sense etiquetes"), nlp.make_doc("Sense etiquetes"))])
    for untrained in (nlp, spacy.load(tmp_path)):
        with pytest.raises(OposumError, match="spacy project run opinions"):
            untrained("Molt bé")


def test_initializing_keeps_trained_weights(light, sentences, rows):
    copy = pickle.loads(pickle.dumps(light))
    copy.initialize()
    assert {text: rows(copy(text)) for text in sentences} == sentences


def test_trains_on_a_batch_without_opinions(light):
    copy = pickle.loads(pickle.dumps(light))
    reference = copy.make_doc("Never again !")
    reference._.opinions = []
    assert copy.update([Example(copy.make_doc(reference.text), reference)])["opinion_spans"] > 1


def test_leaves_another_plugins_extension_alone(monkeypatch):
    from spacy.tokens.underscore import Underscore

    monkeypatch.setitem(Underscore.doc_extensions, "opinions", ("theirs", None, None, None))
    with pytest.raises(OposumError, match="Another plugin"):
        spacy.blank("en").add_pipe("opinion_spans")
