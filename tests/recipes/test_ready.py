"""The `transformer` and `multilingual` pipelines, trained by their recipe on a stand-in encoder."""

import csv
import gzip
import json
import pickle
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
import spacy
import srsly
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import load_model_from_config
from thinc.api import fix_random_seed

import spacy_oposum
import spacy_oposum.cli.prepare
import spacy_oposum.cli.train
from recipes.build import build
from recipes.encoder import recipe, translations
from recipes.encoder.corpus import prepare
from recipes.fast.opinions import corpus
from recipes.fast.points import recipe as fast
from recipes.fast.points.corpus import segmenter, training_domains
from recipes.fast.points.teacher import Teacher, every_review
from spacy_oposum import OposumError
from spacy_oposum.cli import evaluate, sample, summarize, teach  # noqa: F401
from spacy_oposum.evaluation.corpora.categories import TRANSLATED_SETS, TRANSLATIONS
from spacy_oposum.models.fast.matcher import matcher_model
from spacy_oposum.models.network import get_network
from spacy_oposum.nn.encoder.matcher import EncoderMatcher
from spacy_oposum.pipeline.ready import READY
from spacy_oposum.training.project import read_config

from ..devices.conftest import gpu  # noqa: F401
from .test_opinion_model import corpora, record, run  # noqa: F401

pytest.importorskip("spacy_transformers")
pytest.importorskip("onnxruntime")
pytestmark = pytest.mark.slow

SEEDS = {"sound": ["sound"], "price": ["price"]}
TEXTS = ["The sound is lovely.", "The price is awful.", "I got it in May."]
WORDS = "the sound is lovely price awful i got it in may el sonido es bonito precio horrible ."
# The publishers spell these categories otherwise than in the English sets.
SPANISH = [
    record("El sonido es bonito.", ("x sound", "+", "sonido", None)),
    record("El precio es horrible.", ("x price", "-", "precio", None)),
]
# Sentences that the splits of the two languages share.
TRANSLATION = {"Precio horrible.": "Awful price.", "Lo compré en mayo.": "I got it in May."}


@pytest.fixture(scope="module")
def translated(corpora, tmp_path_factory):  # noqa: F811
    root = shutil.copytree(corpora, tmp_path_factory.mktemp("translated") / "data")
    leaked, held_out = map(record, TRANSLATION)
    splits = {"train": [*SPANISH * 12, leaked], "dev": [held_out], "test": SPANISH}
    for name, language, split in product(TRANSLATED_SETS, TRANSLATIONS, splits):
        lines = "\n".join(map(json.dumps, splits[split]))
        path = root / f"labelled/{name}.{language}-{split}.jsonl.gz"
        path.write_bytes(gzip.compress(lines.encode()))
    return root


@pytest.fixture(scope="module")
def work(translated, tmp_path_factory, tiny_encoder):
    """Puts a small random BERT in the place of both encoders, and trains both pipelines on it."""

    def vectors(texts, cache, model):
        seeds = [crc32(TRANSLATION.get(text, text).encode()) for text in texts]
        return np.stack([np.random.default_rng(seed).normal(size=64) for seed in seeds])

    def kept_corpus(*arguments, multilingual):
        made = prepare(*arguments, multilingual=multilingual)
        labelled = (s for s in made.docs if made.plan[s]["kind"] == "labelled")
        srsly.write_json(folder / "texts.json", [d.text for s in labelled for d in made.docs[s]])
        return made

    fix_random_seed(0)
    folder = tmp_path_factory.mktemp("ready")
    encoder = str(Path(tiny_encoder(["##s", *WORDS.split()])).rename(folder / "encoder"))
    (folder / "written").mkdir()
    faults = "complaint: [It hums | Hums all day | Buzzes]\npraise: []\nrequest: []\nvague: []"
    (folder / "written/radios.yml").write_text(faults)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recipe, "STEPS", dict.fromkeys(READY, 130))
        patch.setattr(recipe, "_RATE", 0.005)
        patch.setattr(recipe, "_CODED_TOKENS", 10)
        patch.setattr(recipe, "_WRITTEN_TOKENS", 10)
        patch.setattr(recipe, "_OTHERS", [("labelled", 30), ("labelled", 30), ("requests", 5)])
        patch.setattr(translations, "sentence_vectors", vectors)
        patch.setattr("recipes.fast.points.corpus.WRITTEN", folder / "written")
        patch.setattr("recipes.fast.points.corpus._ANSWERS", {})
        patch.setattr("recipes.fast.opinions.written.STATEMENTS", folder / "written")
        patch.setattr(corpus, "_WRITTEN_A_DOMAIN", 1)
        patch.setattr(recipe, "prepare", kept_corpus)
        for name, ready in list(READY.items()):
            patch.setitem(READY, name, ready._replace(encoder=encoder, adaptation=folder / name))
            build(name, translated, folder / "cache")
        yield folder


@pytest.fixture(scope="module")
def pipelines(work):
    return {name: spacy_oposum.load(name, seeds=SEEDS) for name in READY}


@pytest.fixture(params=READY)
def nlp(pipelines, request):
    return pipelines[request.param]


def signs(doc):
    return [span._.sentiments for span in doc.spans["edus"]]


def scores(doc):
    return [v for s in doc.spans["edus"] for v in (s._.polarity, *s._.aspect_scores.values())]


def write_export(path, texts):
    rows = [(f"{text} {i}",) for i, text in enumerate(texts)]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text",), *rows])
    return path


def test_it_follows_the_seeds_and_signs(nlp):
    found = list(map(signs, nlp.pipe(TEXTS[:2])))
    assert found == [[{"sound": "positive"}], [{"price": "negative"}]]


def test_english_seeds_find_what_the_translations_taught(pipelines):
    assert signs(pipelines["multilingual"]("El precio es horrible.")) == [{"price": "negative"}]


def test_opinion_spans_need_no_training(pipelines):
    (opinion,) = pipelines["transformer"]("  The price is awful.")._.opinions
    assert [span.text for span in opinion.target + opinion.expression] == ["price", "awful"]
    assert opinion.sentiment == "negative"


def test_neither_side_of_a_held_out_translation_is_trained_on(work):
    labelled = srsly.read_json(work / "texts.json")  # of multilingual, which was trained last
    assert "El precio es horrible." in labelled
    assert not [text for text in labelled if "May" in text or text.startswith("Precio")]


@pytest.mark.parametrize("name", READY)
def test_a_config_has_the_ready_pipelines_design(pipelines, name):
    def design(config):
        names = [name for name in config["nlp"]["pipeline"] if name != "opinion_spans"]
        return [(n, config["components"][n].get("model", {}).get("@architectures")) for n in names]

    assert design(load_model_from_config(read_config(Path(name)), auto_fill=True).config) == design(
        pipelines[name].config
    )


def test_training_on_keeps_the_matcher_and_moves_the_encoder(work, pipelines, tmp_path):
    book = "format: 1\naspects: {sound: [sound], price: [price]}\npoints:\n"
    book += f"  dear: {{kind: complaint, label: Dear, examples: [{TEXTS[1]}]}}"
    (tmp_path / "book.yml").write_text(book)
    export, corpus = write_export(tmp_path / "reviews.csv", TEXTS[:2] * 10), tmp_path / "corpus"
    flags = "--output", corpus, "--codebook", tmp_path / "book.yml", "--teacher", "fast"
    assert "Wrote" in run("prepare", export, *flags)
    flags = "--paths.train", corpus / "train.spacy", "--paths.encoder", READY["transformer"].encoder
    flags += "--training.max_steps", 3, "--training.eval_frequency", 3
    run("train", "transformer", "--output", tmp_path / "trained", *flags)
    nlp = spacy.load(tmp_path / "trained/model-last")
    before, after = (
        get_network(each.get_pipe("transformer").model.get_ref("updates")).ups[-1]
        for each in (pipelines["transformer"], nlp)
    )
    assert not before.equal(after)
    assert isinstance(get_network(nlp.get_pipe("opinion_points").model), EncoderMatcher)
    assert nlp(TEXTS[1]).spans["edus"][0]._.points == ["dear"]


def test_points_are_matched_on_the_states_that_the_other_heads_read(work, monkeypatch):
    point = {"kind": "complaint", "label": "Dear", "examples": [TEXTS[1]]}
    nlp = spacy_oposum.load("transformer", seeds=SEEDS, codebook={"points": {"dear": point}})
    nlp(TEXTS[0])  # the codebook is read once
    encoder, read = nlp.get_pipe("transformer"), []
    predict = encoder.predict
    monkeypatch.setattr(encoder, "predict", lambda docs: (read.extend(docs), predict(docs))[1])
    assert [*nlp(TEXTS[1]).spans["edus"][0]._.points] == ["dear"]
    assert [doc.text for doc in read] == [TEXTS[1]]


def test_the_matcher_of_fast_learns_from_the_teachers_kept_answers(work, translated, monkeypatch):
    monkeypatch.setattr(fast, "STEPS", 3)
    coded, written = training_domains(translated, nlp := segmenter("en"))
    domains = [(each, every_review(each, translated, nlp)) for each in coded]

    def loss(network):
        return sum(islice(teacher.losses(matcher_model(network)), 3)).item()

    Teacher(domains, work / "answers")
    monkeypatch.setattr("recipes.fast.points.teacher.public_encoder", None)  # it is not asked again
    teacher = Teacher(domains, work / "answers")
    barely = fast.train_fast(coded, written, teacher)
    monkeypatch.setattr(fast, "STEPS", 40)
    assert loss(fast.train_fast(coded, written, teacher)) < loss(barely)


def test_a_sentence_is_encoded_as_it_would_be_alone(pipelines):
    def states(text):
        data = pipelines["transformer"](text, disable=["doc_cleaner"])._.trf_data
        return data.model_output.last_hidden_state[0]

    apart = np.concatenate(list(map(states, TEXTS)))
    for joint in (" ", "\n\n", ""):
        assert states(joint.join(TEXTS)) == pytest.approx(apart, abs=1e-4)


def test_the_command_scores_each_language(work, translated):
    output = run("evaluate", "languages", "--data", translated, "--pipeline", "multilingual")
    assert all(f"| {language} " in output for language in ("en", *TRANSLATIONS))


def test_the_command_scores_the_spans(work, translated, tmp_path):
    data = shutil.copytree(translated, tmp_path / "data")
    shutil.copy(data / "labelled/books-train.jsonl.gz", data / "labelled/books-test.jsonl.gz")
    output = run("evaluate", "spans", "--data", data, "--pipeline", "transformer")
    assert min(map(float, re.findall(r"[\d.]+", re.search(r"\| books .*", output)[0]))) > 70


@given(st.lists(st.text("aB s.\n’\u200b😀İ", max_size=12) | st.sampled_from(TEXTS), max_size=4))
def test_an_answer_does_not_depend_on_its_batch(pipelines, texts):
    for nlp in pipelines.values():
        for doc, text in zip(nlp.pipe(texts), texts, strict=True):
            assert scores(doc) == pytest.approx(scores(nlp(text)), abs=1e-4)


def test_a_long_review_is_read_to_its_end(pipelines):
    nlp, text = pipelines["transformer"], "I got it in May. " * 60 + "sounds " * 200 + "awful"
    doc = nlp(text, disable=["doc_cleaner"])
    pieces, align = doc._.trf_data.wordpieces.strings[0], doc._.trf_data.align
    for token in doc:
        own = "".join(pieces[i] for i in align[token.i].data.ravel())
        assert own.replace("##", "") == token.lower_


def test_eight_bits_give_nearly_the_values_of_the_full_encoder(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    full = spacy.load(tmp_path, config={"components.transformer.model.quantize": False})
    for text in TEXTS:
        assert scores(nlp(text)) == pytest.approx(scores(full(text)), abs=0.05)
        assert scores(nlp(text)) != scores(full(text))


def test_a_saved_pipeline_needs_neither_the_encoder_nor_the_bundled_file(work, nlp, tmp_path):
    nlp.to_disk(tmp_path)
    moved = work.rename(work.with_name("moved"))
    try:
        assert scores(spacy.load(tmp_path)(TEXTS[0])) == scores(nlp(TEXTS[0]))
    finally:
        moved.rename(work)


def test_docs_and_pipelines_can_be_copied(nlp):
    doc = nlp(TEXTS[0])
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (again,) = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert scores(again) == scores(doc) == scores(pickle.loads(pickle.dumps(nlp))(TEXTS[0]))


def test_threads_share_a_pipeline(nlp):
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda text: scores(nlp(text)), TEXTS * 4))
    assert found == [scores(nlp(text)) for text in TEXTS * 4]


@pytest.mark.parametrize("name", READY)
def test_phrases_and_negative_weights(work, name):
    seeds = {"sound": {"sound": 1, "lovely sound": -1}, "date": ["didn't come", "in may"]}
    nlp = spacy_oposum.load(name, seeds=seeds)
    for text in ("I got it IN MAY.", "It didn't come."):
        assert any("date" in each for each in signs(nlp(text)))
    assert not any("sound" in each for each in signs(nlp("The lovely sound is lovely.")))


def test_a_phrase_is_found_after_an_elided_article(work, tmp_path):
    spacy_oposum.load("multilingual", seeds={"water": ["eau chaude", "d'eau froide"]}).to_disk(
        tmp_path
    )
    for doc in spacy.load(tmp_path).pipe(["d'eau chaude", "L’eau chaude", "D'eau froide"]):
        assert any("water" in each for each in signs(doc))


def test_a_saved_pipeline_names_what_it_needs(nlp, tmp_path, monkeypatch):
    nlp.to_disk(tmp_path)
    assert srsly.read_json(tmp_path / "meta.json")["requirements"] == ["spacy-oposum[transformer]"]
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(OposumError, match="onnxruntime, which the transformer extra has"):
        spacy.load(tmp_path)


@pytest.mark.parametrize("saved", [False, True])
def test_labelled_aspects_move_their_correction_alone(work, tmp_path, saved):
    nlp = spacy_oposum.load("transformer", seeds=SEEDS)
    if saved:
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    weights = get_network(nlp.get_pipe("mate_aspects").model).named_parameters()
    assert [name for name, each in weights if each.requires_grad] == ["classifier", "bias"]
    reference, before = nlp(TEXTS[2]), nlp(TEXTS[2]).spans["edus"][0]._.polarity
    reference.spans["edus"].attrs["gold_aspects"] = [["price"]]
    optimizer = nlp.resume_training()
    optimizer.learn_rate = 0.1
    for _ in range(20):
        nlp.update([Example(nlp.make_doc(TEXTS[2]), reference)], sgd=optimizer)
    (span,) = nlp(TEXTS[2]).spans["edus"]
    assert (span._.aspect, span._.polarity) == ("price", before)


@pytest.mark.parametrize("name", READY)
def test_it_runs_on_the_device_in_use(work, name, request):
    expected = signs(spacy_oposum.load(name, seeds=SEEDS)(TEXTS[0]))
    device = request.getfixturevalue("gpu")
    nlp = spacy_oposum.load(name, seeds=SEEDS)
    assert signs(nlp(TEXTS[0])) == expected
    assert device.holds(get_network(nlp.get_pipe("mate_aspects").model).bias)


def test_a_mixed_export_is_summarized_whole(work, tmp_path):
    texts = ["El precio es horrible y no funciona muy bien.", TEXTS[1]] * 4
    export = write_export(tmp_path / "mixed.csv", texts)
    output = run("summarize", export, "-o", tmp_path / "fast")
    assert "Analysing 4 of 8" in output and "--pipeline multilingual" in output
    flags = ["--pipeline", "Multilingual", "--workers", 2]
    output = run("summarize", export, "-o", tmp_path / "all", *flags)
    assert "Analysing 8 of 8" in output and "--pipeline multilingual" not in output


def test_the_report_lists_what_is_named(work, tmp_path):
    report = spacy_oposum.summarize(
        write_export(tmp_path / "reviews.csv", TEXTS[1:2] * 4),
        pipeline="transformer",
        aspects=SEEDS,
    )
    (price,) = (a for a in report.products[0].summary.aspects if a.aspect == "price")
    assert "price" in dict(price.targets)


def test_a_sheet_is_drawn_and_taught(work, tmp_path):
    export = write_export(tmp_path / "reviews.csv", TEXTS * 20)
    run("sample", export, "-o", tmp_path / "sheet.csv", "--pipeline", "transformer")
    run("teach", tmp_path / "sheet.csv", "-o", tmp_path / "taught", "--pipeline", "transformer")
    assert "transformer" in spacy.load(tmp_path / "taught").pipe_names


def test_offline_the_message_says_what_to_download(work, monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    ready = READY["transformer"]._replace(encoder="someone/encoder")
    monkeypatch.setitem(READY, "transformer", ready)
    with pytest.raises(OposumError, match=f"hf download someone/encoder .* {ready.revision}"):
        spacy_oposum.load("transformer")


def test_a_folder_with_a_pipelines_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = spacy_oposum.load(seeds={"mine": ["sound"]})
    own.to_disk("multilingual")
    report = spacy_oposum.summarize(TEXTS, pipeline="multilingual")
    assert [aspect.aspect for aspect in report.products[0].summary.aspects] == ["mine"]


def test_an_unknown_name_is_refused():
    with pytest.raises(OposumError, match="fast, transformer, multilingual"):
        spacy_oposum.load("large")
