"""What people use today to find and count points, for the benchmarks in `coded_points`."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
import spacy

from ..models.encoder.bundled import READY
from ..models.encoder.pretrained import fetch_encoder, quiet_hub
from ..summary.records import COMPLAINT
from .corpora.coded import CodedDomain

Peers = dict[str, Callable[[CodedDomain], dict[Any, set[int]]]]
_MODULES = ("bertopic", "sentence_transformers", "vaderSentiment")
_POSITIVE = 0.05  # VADER's own threshold
_LEAST_COSINE = 0.4


def missing() -> str:
    """A sentence, if the peers cannot run."""
    absent = not all(map(find_spec, _MODULES))
    return "Install the `peers` extra to score other tools in the same run." * absent


def finders(language: str | None) -> Peers:
    return {} if missing() or language != "en" else {"BERTopic, on sentences": _bertopic}


def matchers() -> Peers:
    return {} if missing() else {"an untuned sentence encoder": _nearest_point}


def _bertopic(domain: CodedDomain) -> dict[Any, set[int]]:
    """Its defaults, on what is not positive in reviews of up to three stars."""
    from bertopic import BERTopic
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    nlp, vader = spacy.blank("en"), SentimentIntensityAnalyzer()
    nlp.add_pipe("sentencizer")
    low = [(r.text, place) for place, r in enumerate(domain.reviews) if (r.rating or 0) <= 3]
    sentences = [
        (sentence.text, place)
        for doc, place in nlp.pipe(low, as_tuples=True)
        for sentence in doc.sents
        if vader.polarity_scores(sentence.text)["compound"] < _POSITIVE
    ]
    np.random.seed(0)  # UMAP's default draws from it
    topics, _ = BERTopic(embedding_model=_encoder(True)).fit_transform([s for s, _ in sentences])
    members = defaultdict(set)
    for topic, (_, place) in zip(topics, sentences, strict=True):
        members[topic].add(place)
    return {topic: places for topic, places in members.items() if topic >= 0}


def _nearest_point(domain: CodedDomain) -> dict[Any, set[int]]:
    """Each coded sentence takes the point with the nearest description, if that is near."""
    points, encoder = list(domain.codebook.points.values()), _encoder(domain.language == "en")
    sentences = [
        (review.text[sentence.start : sentence.end], place)
        for place, review in enumerate(domain.reviews)
        for sentence in review.sentences or ()
    ]
    texts = [text for text, _ in sentences], [point.description for point in points]
    cosines = encoder.similarity(*map(encoder.encode, texts)).numpy()
    members = defaultdict(set)
    for (_, place), row in zip(sentences, cosines, strict=True):
        if row.max() >= _LEAST_COSINE and points[row.argmax()].kind == COMPLAINT:
            members[points[row.argmax()].id].add(place)
    return members


@cache
def _encoder(english: bool) -> Any:
    from sentence_transformers import SentenceTransformer

    ready = READY["transformer" if english else "multilingual"]
    with quiet_hub():
        return SentenceTransformer(fetch_encoder(ready.encoder, ready.revision))
