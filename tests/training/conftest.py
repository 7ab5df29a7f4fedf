import random
from pathlib import Path

import pytest
import spacy
from spacy.util import load_config, load_model_from_config, set_dot_to_object
from thinc.api import fix_random_seed

from spacy_oposum.devices import missing_for_gpu, use_device
from spacy_oposum.models.paper.words import LEMMAS, WORDS
from spacy_oposum.training.gold import GoldClause, gold_doc, to_example
from spacy_oposum.training.vectors import lemma_vectors, word_vectors

TOPICS = {
    "sound": ["sound", "bass", "treble", "speaker", "audio", "volume"],
    "battery": ["battery", "charge", "charger", "cable", "plug", "socket"],
    "general": ["birthday", "gift", "brother", "ordered", "parcel", "yesterday"],
}
VERDICTS = {1: "not good", 3: "so so", 5: "good"}


@pytest.fixture(params=["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def device(request):
    if request.param == "gpu" and (missing := missing_for_gpu()):
        pytest.skip(f"needs {' and '.join(missing)}")
    use_device(request.param)
    yield request.param
    use_device("cpu")


@pytest.fixture(scope="session")
def reviews():
    """Each keeps to one topic, so that skip-gram can find the topics."""
    nlp, chance = spacy.blank("en"), random.Random(0)
    docs = []
    for _ in range(150):
        aspect, stars = chance.choice(list(TOPICS)), chance.choice(list(VERDICTS))
        texts = [f"the {' '.join(chance.sample(TOPICS[aspect], 3))}" for _ in range(3)]
        clauses = [*(GoldClause(text, [aspect]) for text in texts), GoldClause(VERDICTS[stars])]
        docs.append(gold_doc(nlp, clauses, rating=stars))
    return docs


@pytest.fixture(scope="session")
def vectors(reviews, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    lemma_vectors(reviews).write(folder / LEMMAS)
    word_vectors(reviews).write(folder / WORDS)
    return folder


@pytest.fixture
def build(reviews, vectors):
    """One component of the `paper` config, initialized, and its examples."""

    def build(name, **settings):
        overrides = {"nlp.pipeline": [name], "paths.word_vectors": str(vectors)}
        config = load_config(Path(__file__).parents[2] / "configs" / "paper.cfg", overrides)
        config["initialize"] = {}
        for key, value in settings.items():
            set_dot_to_object(config, f"components.{name}.{key}", value)
        fix_random_seed(0)
        nlp = load_model_from_config(config, auto_fill=True)
        examples = [to_example(doc, vocab=nlp.vocab) for doc in reviews]
        nlp.initialize(lambda: examples)
        return nlp, examples

    return build
