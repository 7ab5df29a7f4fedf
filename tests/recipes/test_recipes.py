from collections import Counter
from itertools import islice
from pathlib import Path
from string import ascii_lowercase

import pytest
import spacy
import torch
import transformers
import yaml
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.util import load_config

from recipes import build, teachers
from recipes.fast.salience import build_ranker
from recipes.fast.segmenter import recipe as segmenter
from recipes.fast.segmenter import teacher as boundary_teacher
from recipes.fast.segmenter.boundaries import passages, predict_boundaries, retyped, with_boundaries
from recipes.fast.segmenter.mixing import Source, mix
from recipes.request_head import fit_head
from spacy_oposum.evaluation import experiment, ranker
from spacy_oposum.models.fast import bundled, opinions
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.training.gold import labels

from ..devices.conftest import gpu  # noqa: F401
from . import test_opinion_model

REVIEW = "The sound is lovely but the price is awful. I ordered it in May."
blank = spacy.blank("en")
corpora, shorten_opinions = test_opinion_model.corpora, test_opinion_model.shorten


@pytest.fixture
def empty_bundle(tmp_path, monkeypatch):
    """Stands in for `bundled/`."""
    caches = bundled.bundled_pieces, bundled.bundled_subwords, opinions.bundled_words
    (folder := tmp_path / "bundled").mkdir()
    for module in (build, bundled, opinions):
        monkeypatch.setattr(module, "BUNDLED", folder)
    for cache in caches:
        cache.cache_clear()
    yield folder
    for cache in caches:
        cache.cache_clear()


@pytest.fixture
def shorten(tmp_path, monkeypatch, tiny_encoder):
    """Gives the recipes a tiny teacher, and a schedule of so many steps."""
    letters = [prefix + letter for prefix in ("", "##") for letter in ascii_lowercase]
    encoder = tiny_encoder([*REVIEW.lower().replace(".", " .").split(), *letters])
    with torch._C.DisableTorchFunction():  # without positions, it cannot learn the texts by heart
        model = transformers.AutoModel.from_pretrained(encoder)
        model.embeddings.position_embeddings.weight.data.zero_()
        model.embeddings.word_embeddings.weight.data.normal_()
        model.save_pretrained(encoder)
    monkeypatch.setattr(boundary_teacher, "ENCODER", encoder)
    monkeypatch.setattr(teachers, "SENTENCE_ENCODER", encoder)
    monkeypatch.setattr(segmenter, "LISTS", 10)

    def shorten(steps):
        short = {"max_steps": steps, "eval_frequency": steps, "batcher.size": 150}
        short |= {"optimizer.learn_rate.initial_rate": 0.01, "optimizer.learn_rate.warmup_steps": 1}
        overrides = {f"training.{key}": value for key, value in short.items()}
        for module, name in (
            (segmenter, "CONFIG"),
            (segmenter, "TEACHER_CONFIG"),
            (ranker, "CONFIG"),
        ):
            path = getattr(module, name)
            load_config(path, overrides).to_disk(tmp_path / path.name)
            monkeypatch.setattr(module, name, tmp_path / path.name)

    return shorten


@pytest.mark.slow
@pytest.mark.parametrize("recipe", [segmenter.build_segmenter, lambda data, _: build_ranker(data)])
def test_a_recipe_trains_on_the_device_in_use(shorten, gpu, data, tmp_path, monkeypatch, recipe):  # noqa: F811
    load = transformers.AutoModel.from_pretrained

    def outside_the_simulation(*args, **kwargs):  # which has no meta device
        with torch.overrides._pop_mode_temporarily():
            return load(*args, **kwargs)

    monkeypatch.setattr(transformers.AutoModel, "from_pretrained", outside_the_simulation)
    shorten(2)
    assert all(map(gpu.holds, recipe(data, tmp_path).state_dict().values()))


@pytest.mark.slow
def test_fast_is_rebuilt_from_no_bundled_file(
    corpora, shorten, shorten_opinions, empty_bundle, tmp_path
):
    shorten(60)
    shorten_opinions(2)
    for part in build.PARTS[: build.PARTS.index("salience") + 1]:
        build.build(part, corpora, tmp_path / "cache")
    nlp = spacy.blank("en")
    for name in ("edu_segmenter", "mate_aspects", "milnet_polarity", "opinion_summarizer"):
        nlp.add_pipe(name, config={"seeds": {"a": ["sound"]}} if name == "mate_aspects" else {})
    spans = nlp(REVIEW).spans["edus"]
    assert [span[0].text for span in spans] == ["The", "but", "I"]
    assert spans[0]._.salience > spans[1]._.salience > spans[2]._.salience  # as they were picked


@pytest.mark.parametrize("family", ["bert", "distilbert", "mpnet"])
def test_each_family_of_teachers_tells_texts_apart(tiny_encoder, tmp_path, family):
    texts = ["good", "bad lid", "good"]
    vectors = teachers.sentence_vectors(texts, tmp_path, tiny_encoder(["good", "lid"], family))
    assert vectors[0].tolist() == vectors[2].tolist() != vectors[1].tolist()


def test_one_teachers_vectors_and_logits_are_kept_apart(tiny_encoder, tmp_path):
    model = tiny_encoder(["good", "lid"])
    vectors = teachers.sentence_vectors(["good"], tmp_path, model)
    assert teachers.sentiment_logits(model, ["good", "bad lid"], tmp_path).shape == (2, 2)
    assert teachers.sentence_vectors(["good"], tmp_path, model).tolist() == vectors.tolist()


def test_a_refitted_head_asks_in_one_clause_of_a_request_and_in_no_other_sentence():
    asking, plain = torch.eye(2)
    clauses = torch.stack([plain, asking, plain, plain] * 50)
    golds = [{"teacher": [0, 0], "request": asks} for asks in (True, False)] * 50
    head = torch.nn.Linear(2, 1)
    fit_head(head, clauses, golds)
    assert head(asking) > 1 > -1 > head(plain)


def test_the_workflow_has_every_part_in_order():
    project = yaml.safe_load(Path(build.__file__).with_name("project.yml").read_text("utf-8"))
    scripts = {command["name"]: " ".join(command["script"]) for command in project["commands"]}
    parts = [
        scripts[name].split("--part ")[1].split()[0] for name in project["workflows"]["bundle"]
    ]
    assert parts == list(build.PARTS)


def test_a_held_out_ranker_sees_no_review_of_its_domain(data, monkeypatch):
    seen = []
    monkeypatch.setattr(experiment, "scored_reviews", lambda _: {"tv": [1], "boots": [2, 3]})
    monkeypatch.setattr(experiment, "train_ranker", lambda docs, log: seen.extend(docs))
    monkeypatch.setattr(experiment, "set_network", lambda model, ranker: None)
    experiment.Experiment(None, data, ["tv"], "test").seeded("tv", ranker_without="tv")
    assert seen == [2, 3]


def test_each_source_keeps_to_its_share_of_the_tokens():
    short, long = blank("a a"), blank(" ".join("b" * 30))
    stream = mix([Source([short], 1), Source([], 5), Source([long], 3)])
    tokens = Counter(token.text for doc in islice(stream, 600) for token in doc)
    assert tokens["b"] / tokens["a"] == pytest.approx(3, rel=0.02)


@given(st.lists(st.tuples(st.sampled_from(["Good", "lid", ",", "."]), st.booleans()), min_size=1))
def test_cutting_and_retyping_keep_each_word_with_its_label(tokens):
    words, starts = map(list, zip(*(20 * [("So", True), *tokens]), strict=True))
    cut = list(passages([with_boundaries(Doc(blank.vocab, words=words), starts)]))
    hasty = [retyped(doc, case="lower", bare=True, joined=True) for doc in cut]

    def labelled(docs):
        pairs = (zip(doc, labels(doc)["gold_boundaries"], strict=True) for doc in docs)
        return [(t.lower_, start) for each in pairs for t, start in each if t.is_alpha]

    expected = [(w.lower(), start) for w, start in zip(words, starts, strict=True) if w.isalpha()]
    assert labelled(cut) == labelled(hasty) == expected


def test_labels_come_in_the_order_of_the_texts():
    docs = [blank("fine " * size) for size in (3, 3000, 5)]
    assert list(map(len, predict_boundaries(default_pipeline(), docs))) == [3, 3000, 5]
