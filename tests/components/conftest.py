import csv
from pathlib import Path

import pytest
import spacy

SEEDS = {
    "battery": ["battery", "charge"],
    "sound": ["sound", "bass"],
    "comfort": ["comfortable", "fit"],
    "price": ["price", "expensive"],
    "build": ["strap", "hinge", "lid", "zip"],
    "service": ["support", "customer service"],
}


def build(seeds=SEEDS, *, nlp=None, segmenter=True, suffix="", polarity=None, **shared):
    nlp = nlp or spacy.blank("en")
    if segmenter:
        nlp.add_pipe("edu_segmenter", f"edu_segmenter{suffix}", config=shared)
    nlp.add_pipe("mate_aspects", f"mate_aspects{suffix}", config={"seeds": seeds, **shared})
    nlp.add_pipe("milnet_polarity", f"milnet_polarity{suffix}", config=shared | (polarity or {}))
    nlp.add_pipe("opinion_summarizer", f"opinion_summarizer{suffix}", config=shared)
    return nlp


def results(docs, key="edus"):
    """Everything that the components say: the labels, and the numbers."""
    spans = [span for doc in docs for span in doc.spans[key]]
    labels = [[s.start_char, s.end_char, s._.aspect, s._.aspects, s._.sentiment] for s in spans]
    numbers = [n for s in spans for n in (s._.polarity, s._.salience, *s._.aspect_scores.values())]
    return labels, numbers + [doc._.rating or 0 for doc in docs]


@pytest.fixture(scope="session", name="build")
def build_fixture():
    return build


@pytest.fixture(scope="session", name="results")
def results_fixture():
    return results


@pytest.fixture(scope="session")
def assert_same():
    def check(found, expected):
        assert found[0] == expected[0]
        assert found[1] == pytest.approx(expected[1], abs=1e-4)

    return check


@pytest.fixture(scope="session")
def nlp():
    return build()


@pytest.fixture(scope="session")
def summarizer(nlp):
    return nlp.get_pipe("opinion_summarizer")


@pytest.fixture(scope="session")
def texts():
    with open(Path(__file__).parents[2] / "assets/sample_reviews.csv", encoding="utf-8") as file:
        reviews = [row["text"] for row in csv.DictReader(file)]
    return [*reviews[:20], "", "  \n", "Fine.but the cable frayed!Pity", *reviews[20:40]]
