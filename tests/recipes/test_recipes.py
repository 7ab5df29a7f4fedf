import shutil
from collections import Counter
from itertools import islice

import pytest
import spacy
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.util import load_config
from typer.testing import CliRunner

from recipes import build
from recipes.segmenter import recipe as segmenter
from recipes.segmenter import teacher as boundary_teacher
from recipes.segmenter.boundaries import passages, predict_boundaries, retyped, with_boundaries
from spacy_oposum.cli import app
from spacy_oposum.errors import OposumError
from spacy_oposum.evaluation import held_out, ranker
from spacy_oposum.evaluation.train_loop import Source, mix
from spacy_oposum.models.fast.bundled import RANKER_V2
from spacy_oposum.models.network import set_network
from spacy_oposum.nn.fast.salience import SalienceRanker
from spacy_oposum.nn.fast.segmenter import BoundaryTagger
from spacy_oposum.nn.weights import load_weights
from spacy_oposum.pipeline.loading import default_pipeline
from spacy_oposum.training.gold import labels

from ..devices.conftest import gpu  # noqa: F401

REVIEW = "The sound is lovely but the price is awful. I ordered it in May."
blank = spacy.blank("en")


@pytest.fixture
def rebuild(data, tmp_path, monkeypatch):
    """Runs `bundle` into a folder of the test's, and gives a pipeline with the new weights."""
    monkeypatch.setattr(build, "BUNDLED", tmp_path)

    def rebuild(part, component, kind):
        flags = ["--data", str(data), "--cache", str(tmp_path / "cache"), "--part", part]
        result = CliRunner().invoke(app, ["bundle", *flags], catch_exceptions=False)
        nlp = default_pipeline()
        weights = (tmp_path / {"salience": RANKER_V2}.get(part, f"{part}.safetensors")).read_bytes()
        set_network(nlp.get_pipe(component).model, load_weights(kind, weights))
        return nlp, result.output

    return rebuild


@pytest.fixture
def shorten(tmp_path, monkeypatch):
    """Gives the recipes a tiny teacher, and a schedule of so many steps."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *REVIEW.lower().split(), "."]
    vocab = {piece: i for i, piece in enumerate(dict.fromkeys(pieces))}
    transformers.BertTokenizer(vocab=vocab).save_pretrained(encoder := tmp_path / "encoder")
    sizes = {"hidden_size": 24, "intermediate_size": 24, "num_hidden_layers": 1}
    config = transformers.BertConfig(vocab_size=len(vocab), **sizes)
    transformers.BertModel(config).save_pretrained(encoder)
    monkeypatch.setattr(boundary_teacher, "ENCODER", str(encoder))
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
@pytest.mark.parametrize("recipe", [segmenter.build_segmenter, ranker.build_ranker])
def test_a_recipe_trains_on_the_device_in_use(shorten, gpu, data, tmp_path, monkeypatch, recipe):  # noqa: F811
    load = transformers.AutoModel.from_pretrained

    def outside_the_simulation(*args, **kwargs):  # which has no meta device
        with torch.overrides._pop_mode_temporarily():
            return load(*args, **kwargs)

    monkeypatch.setattr(transformers.AutoModel, "from_pretrained", outside_the_simulation)
    shorten(2)
    assert all(map(gpu.holds, recipe(data, tmp_path).state_dict().values()))


@pytest.mark.slow
def test_the_segmenter_learns_from_a_teacher_whose_labels_are_kept(shorten, rebuild, tmp_path):
    shorten(80)
    nlp, log = rebuild("segmenter", "edu_segmenter", BoundaryTagger)
    assert [span[0].text for span in nlp(REVIEW).spans["edus"]] == ["The", "but", "I"]
    weights = shutil.copy(tmp_path / "segmenter.safetensors", tmp_path / "first")
    _, again = rebuild("segmenter", "edu_segmenter", BoundaryTagger)
    assert (log.count("EDU_F"), again.count("EDU_F")) == (2, 1)
    assert (tmp_path / "segmenter.safetensors").read_bytes() == weights.read_bytes()


@pytest.mark.slow
def test_the_ranker_learns_the_annotators_picks(rebuild):
    nlp, _ = rebuild("salience", "opinion_summarizer", SalienceRanker)
    salience = [span._.salience for span in nlp(REVIEW).spans["edus"]]
    assert salience == pytest.approx([1, 2 / 3, 0], abs=0.2)


def test_a_held_out_ranker_sees_no_review_of_its_domain(data, monkeypatch):
    monkeypatch.setattr(held_out, "scored_reviews", lambda _: {"tv": [1], "boots": [2, 3]})
    monkeypatch.setattr(held_out, "train_ranker", lambda docs, log: docs)
    assert held_out.HeldOut(data).ranker("tv") == [2, 3]


def test_an_unknown_part_has_no_recipe(rebuild):
    with pytest.raises(OposumError, match="'tone' has no recipe"):
        rebuild("tone", None, None)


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
