"""Gives every real clause a sign and a polarity, so that the small model learns from all of them.

The teacher is a sentence encoder, frozen, under a classifier fitted to the clauses whose sign the
labels make certain.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from spacy_oposum.training.gold import SPANS_KEY, labels

from ...teachers import SST2, STARS, sentence_vectors, sentiment_logits
from .sources import LABELLED_SETS, MENTIONED, clause_texts

ENCODER = "intfloat/e5-small-v2"
_CLASSES = {"0": 0, "+": 1, "-": 2}
_UNSURE = -1
# Sets whose annotators marked every opinion, so that a clause without one is neutral.
_EXHAUSTIVE = {*LABELLED_SETS} - {
    "lectures",
    "neighbourhoods",
    "restaurants_edited",
    "restaurants_mixed",
}


def clause_features(docs: Sequence[Doc], cache: Path) -> np.ndarray:
    """The encoder's vector, and last the polarity that public sentiment models give."""
    polarity = public_polarity(docs, cache)
    vectors = sentence_vectors(clause_texts(docs), cache, ENCODER)
    vectors -= vectors.mean(0)
    vectors /= vectors.std(0) * 4
    return np.column_stack([vectors, 2 * abs(polarity), 2 * polarity])


def public_polarity(docs: Sequence[Doc], cache: Path) -> np.ndarray:
    """(clauses,) from -1 to 1: a weighted mean of the star model, SST-2 and VADER."""
    from scipy.special import softmax
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    texts, vader = clause_texts(docs), SentimentIntensityAnalyzer()
    stars, sst2 = (softmax(sentiment_logits(model, texts, cache), 1) for model in (STARS, SST2))
    votes = [
        stars @ np.linspace(-1, 1, 5),
        sst2 @ np.array([-1, 1]),
        [vader.polarity_scores(text)["compound"] for text in texts],
    ]
    return np.average(votes, axis=0, weights=[1, 0.25, 1]).astype("float32")


def teach(docs: Sequence[Doc], features: np.ndarray) -> np.ndarray:
    """(clauses, 3): the chance of praise, that of a complaint, and a polarity from -1 to 1."""
    from sklearn.linear_model import Ridge
    from sklearn.neural_network import MLPClassifier

    signs = np.concatenate([certain_signs(doc) for doc in docs])
    counts = [len(doc.spans[SPANS_KEY]) for doc in docs]
    known = signs != _UNSURE
    # Few epochs and a strong penalty: more of either lowered the likelihood on held-out domains.
    classifier = MLPClassifier((192,), alpha=0.03, batch_size=256, max_iter=6, random_state=0)
    chances = classifier.fit(features[known], signs[known]).predict_proba(features)[:, 1:]

    graded = np.array(
        [
            p
            for doc, n in zip(docs, counts, strict=True)
            for p in labels(doc).get("gold_polarity", [None] * n)
        ],
        "float32",
    )
    both = np.column_stack([chances[:, 0] - chances[:, 1], features[:, -1]])
    rated = ~np.isnan(graded)  # OPOSUM's dev reviews, which set the scale
    scale = Ridge(fit_intercept=False).fit(both[rated], graded[rated])
    return np.column_stack([chances, scale.predict(both).clip(-1, 1)]).astype("float32")


def certain_signs(doc: Doc) -> np.ndarray:
    """(clauses,) each one's class, where the labels leave no doubt."""
    gold = labels(doc)
    signs = np.full(len(doc.spans[SPANS_KEY]), _UNSURE)
    opinions = [opinion for opinion in gold.get("opinions", ()) if opinion[1] != MENTIONED]
    if gold["source"].partition(".")[0] in _EXHAUSTIVE:
        signs[:] = _CLASSES["0"]
    found: dict[int, set[int]] = {}
    for _, sign, _, rows, sure in opinions:
        for row in rows:
            certain = len(rows) == 1 or (sure and len(rows) == 2)
            found.setdefault(row, set()).add(_CLASSES.get(sign, _UNSURE) if certain else _UNSURE)
    for row, classes in found.items():
        signs[row] = classes.pop() if len(classes) == 1 else _UNSURE
    return signs
