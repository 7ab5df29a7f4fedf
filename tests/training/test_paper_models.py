import numpy as np
import pytest
import spacy
from thinc.api import Adam

from spacy_oposum.devices import use_device
from spacy_oposum.errors import OposumError
from spacy_oposum.evaluation.experiment import annotate, gold, predicted
from spacy_oposum.evaluation.paper.topics import assign_topics, commonest_labels, list_topics
from spacy_oposum.models.paper.words import LEMMAS, WORDS, WordVectors

SEEDS = {"sound": ["Speakers", "deep bass"], "battery": {"battery": 2, "plug": 1, "$20": 1}}
pytestmark = pytest.mark.filterwarnings("ignore:Only 0 of")


def fit(nlp, examples, steps):
    pipe, optimizer = nlp.pipeline[0][1], Adam(0.01)
    return [pipe.update(examples, sgd=optimizer)[pipe.name] for _ in range(steps)]


def reloaded_on_the_cpu(nlp, folder):
    nlp.to_disk(folder)
    use_device("cpu")
    return spacy.load(folder)


def accuracy(nlp, reviews):
    found = predicted(annotate(nlp, reviews, "mate_aspects"), "aspect")
    return np.mean([a in b for a, b in zip(found, gold(reviews, "aspects"), strict=True) if b])


def test_aspects_read_lemmas_and_polarity_reads_every_word(vectors):
    lemmas, words = (WordVectors.read(vectors, name) for name in (LEMMAS, WORDS))
    assert lemmas.forms["batteries"] == lemmas.forms["battery"]
    assert "not" in words.forms and "not" not in lemmas.forms
    assert (lemmas.vectors.shape[1], words.vectors.shape[1]) == (200, 300)


@pytest.mark.parametrize("weights", ["uniform", "fixed", "learned", "dynamic"])
def test_mate_overfits_saves_and_reloads(device, build, reviews, tmp_path, weights):
    nlp, examples = build("mate_aspects", seeds=SEEDS, **{"model.seed_weights": weights})
    # From a classifier that knows nothing, so that only the loss can teach it.
    nlp.get_pipe("mate_aspects").model.get_ref("network").shims[0]._model.classifier.data.zero_()
    assert accuracy(nlp, reviews) < 0.8
    losses = fit(nlp, examples[:40], 15)
    assert losses[-1] < losses[0]
    assert accuracy(nlp, reviews) > 0.95
    before = predicted(annotate(nlp, reviews[:5], "mate_aspects"), "aspect_scores")
    loaded = reloaded_on_the_cpu(nlp, tmp_path)
    after = predicted(annotate(loaded, reviews[:5], "mate_aspects"), "aspect_scores")
    assert after == [pytest.approx(scores, abs=1e-4) for scores in before]
    assert predicted(loaded.pipe(["Xyzzy and the of", ""]), "aspect") == ["general"]


def test_abae_finds_topics_that_can_be_remapped(device, build, reviews, vectors, tmp_path):
    model = {"@architectures": "spacy_oposum.Abae.v1", "vectors": str(vectors), "topics": 4}
    nlp, examples = build("mate_aspects", seeds=SEEDS, model=model)
    losses = fit(nlp, examples[:40], 15)
    assert losses[-1] < losses[0]
    pipe = nlp.get_pipe("mate_aspects")
    assert any(t.aspect == "sound" and "treble" in t.words for t in list_topics(pipe, words=6))
    assign_topics(pipe, dict.fromkeys(range(4), "battery"))
    assert accuracy(nlp, reviews) < 0.5
    assign_topics(pipe, commonest_labels(pipe, reviews))
    assert accuracy(reloaded_on_the_cpu(nlp, tmp_path), reviews) > 0.95
    with pytest.raises(OposumError, match="topics are 0 to 3"):
        assign_topics(pipe, {4: "sound"})


def test_milnet_learns_negation_from_ratings_and_reloads(device, build, tmp_path):
    nlp, examples = build("milnet_polarity")
    fit(nlp, examples[:60], 25)
    texts = ["not good", "so so", "good"]
    bad, middling, good = before = predicted(nlp.pipe(texts), "polarity")
    assert bad < -0.5 < middling < 0.5 < good
    after = predicted(reloaded_on_the_cpu(nlp, tmp_path).pipe(texts, batch_size=1), "polarity")
    assert after == pytest.approx(before, abs=1e-4)


def test_seeds_without_vectors_are_reported(build, reviews):
    with pytest.warns(UserWarning, match="No seed of price"):
        nlp, _ = build("mate_aspects", seeds={**SEEDS, "price": ["price"]})
    assert "price" not in predicted(annotate(nlp, reviews, "mate_aspects"), "aspect")
    with pytest.raises(OposumError, match="No seed occurs"):
        build("mate_aspects", seeds={"preu": ["preu"]})
    with pytest.raises(OposumError, match="spacy-oposum vectors"):
        build("mate_aspects", **{"model.vectors": "nowhere"})
