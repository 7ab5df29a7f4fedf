"""Clause polarity from three teachers, blended to fit labelled clauses."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy

from spacy_oposum.evaluation.corpora.oposum import DOMAINS, read_oposum
from spacy_oposum.training.gold import SPANS_KEY, labels

from .. import teachers
from ..opinions import patterns as written

# The values that made the bundled polarity's labels.
_PATTERNED, _RIDGE, _GAMMA = 400, 1.0, 0.3
_REAL_WEIGHT = 3  # of a real clause against a model-written one, which would skew the blend


def blended_polarity(texts: Sequence[str], data: Path | None, cache: Path) -> np.ndarray:
    """(texts,) from -1 to 1.

    No teacher knows "neutral": the star model reads a plain fact as mild praise. The blend learns
    it from OPOSUM's dev polarities, where `data` is given, and the model-written clauses.
    """
    from sklearn.kernel_ridge import KernelRidge

    nlp = spacy.blank("en")
    docs = [doc for d in DOMAINS for doc in read_oposum(nlp, data, d, "dev")] if data else []
    known = {
        span.text: polarity
        for doc in docs
        for span, polarity in zip(doc.spans[SPANS_KEY], labels(doc)["gold_polarity"], strict=True)
        if polarity is not None
    }
    real = len(known)
    known.update(written.judged_clauses() + written.Patterns(seed=1).clauses(_PATTERNED))
    weights = np.where(np.arange(len(known)) < real, _REAL_WEIGHT, 1)
    features = _features([*known, *texts], cache)
    blend = KernelRidge(alpha=_RIDGE, kernel="rbf", gamma=_GAMMA)
    blend.fit(features[: len(known)], np.array(list(known.values()), "float32"), weights)
    parts = np.array_split(features[len(known) :], len(texts) // 10_000 + 1)
    return np.concatenate([blend.predict(part) for part in parts]).clip(-1, 1)


def _features(texts: Sequence[str], cache: Path) -> np.ndarray:
    from scipy.special import softmax
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    stars = softmax(teachers.sentiment_logits(teachers.STARS, texts, cache), axis=1)
    margin = np.diff(teachers.sentiment_logits(teachers.SST2, texts, cache))[:, 0]
    vader = SentimentIntensityAnalyzer()
    compound = np.array([vader.polarity_scores(text)["compound"] for text in texts])
    meaning = teachers.sentence_vectors(texts, cache)
    meaning /= 2 * np.linalg.norm(meaning, axis=1, keepdims=True)
    return np.column_stack([stars, margin / 8, compound, meaning]).astype("float32")
