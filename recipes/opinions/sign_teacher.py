"""Gives every real clause a sign and a polarity, so that the small model learns from all of them.

The teacher is a sentence encoder, frozen, under a classifier fitted to the clauses whose sign the
labels make certain. Only that classifier depends on which domains may be seen.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_oposum.training.gold import SPANS_KEY, labels

from ..teachers import sentence_vectors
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
    """The encoder's vector, and last the polarity from version 1, which learned from stars."""
    polarity = earlier_polarity(docs)
    vectors = sentence_vectors(clause_texts(docs), cache, ENCODER)
    vectors -= vectors.mean(0)
    vectors /= vectors.std(0) * 4
    return np.column_stack([vectors, 2 * abs(polarity), 2 * polarity])


def earlier_polarity(docs: Sequence[Doc]) -> np.ndarray:
    """(clauses,) by version 1, which saw no label of any fold."""
    nlp = spacy.blank("en")
    earlier: Any = nlp.add_pipe(
        "milnet_polarity", config={"model": {"@architectures": "spacy_oposum.FastMilnet.v1"}}
    )
    batches = spacy.util.minibatch(docs, 500)
    return np.concatenate([earlier.predict(batch).outputs["polarity"] for batch in batches])


def teach(docs: Sequence[Doc], features: np.ndarray, left_out: set[str]) -> np.ndarray:
    """(clauses, 3): the chance of praise, that of a complaint, and a polarity from -1 to 1."""
    from sklearn.linear_model import Ridge
    from sklearn.neural_network import MLPClassifier

    signs = np.concatenate([certain_signs(doc) for doc in docs])
    counts = [len(doc.spans[SPANS_KEY]) for doc in docs]
    allowed = np.repeat([labels(doc)["source"] not in left_out for doc in docs], counts)
    known = allowed & (signs != _UNSURE)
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
