"""Polarity on OPOSUM and SPOT, overall and where echoing the review's stars would be wrong."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from spacy.tokens import Doc

from .. import metrics
from ..summary.records import NEGATIVE, POSITIVE
from ..training.gold import SPANS_KEY
from .corpora.oposum import read_oposum
from .corpora.spot import read_spot
from .experiment import Experiment, annotate, gold, predicted
from .tables import Row, Table

_FACTUAL = 0.1  # a gold polarity closer to 0 than this
Measure = Callable[[np.ndarray, np.ndarray, np.ndarray], float]  # polarities, gold, review numbers


def polarity_tables(experiment: Experiment) -> Iterator[Table]:
    docs = [
        doc
        for domain in experiment.domains
        for doc in read_oposum(experiment.nlp, experiment.data, domain, experiment.split)
        if "rating" in doc.cats  # released for exactly the reviews that have polarities
    ]
    if docs:
        yield _table(experiment, f"Polarity, OPOSUM {experiment.split}", docs, "r", _correlation)


def spot_tables(experiment: Experiment) -> Iterator[Table]:
    docs = read_spot(experiment.nlp, experiment.data)
    yield _table(experiment, "Polarity, SPOT Yelp clauses", docs, "macro-F1", _cross_validated_f1)


def _correlation(polarities: np.ndarray, right: np.ndarray, _: np.ndarray) -> float:
    return metrics.pearson(polarities, right)


def _cross_validated_f1(polarities: np.ndarray, right: np.ndarray, reviews: np.ndarray) -> float:
    classes = metrics.cross_validated_classes(polarities, right, reviews)
    return 100 * metrics.three_class_f1(classes, right)


def _table(
    experiment: Experiment, title: str, docs: Sequence[Doc], name: str, measure: Measure
) -> Table:
    right = np.array(gold(docs, "polarity"), dtype=float)
    reviews = np.repeat(np.arange(len(docs)), [len(doc.spans[SPANS_KEY]) for doc in docs])
    stars = np.array([doc.cats["rating"] for doc in docs])[reviews] - 3
    opposing = right * stars < 0
    complaints = (right <= -_FACTUAL) & (stars == 2)
    factual = np.abs(right) < _FACTUAL

    def row(system: str, seen: str, polarities: np.ndarray, signs: np.ndarray) -> Row:
        hits = {
            "opposing: right sign": (polarities * right > 0)[opposing],
            "five-star complaints found": (signs < 0)[complaints],
            "factual left neutral": (signs == 0)[factual],
        }
        shares = {key: 100 * float(hit.mean()) if len(hit) else None for key, hit in hits.items()}
        return Row(system, {name: measure(polarities, right, reviews), **shares}, seen)

    answers = annotate(experiment.nlp, docs, "milnet_polarity")
    signs = [(each == POSITIVE) - (each == NEGATIVE) for each in predicted(answers, "sentiment")]
    seen = experiment.seen(bundled="other reviews' stars and signs; teacher models; OPOSUM dev")
    return Table(
        title,
        [
            row("the review's stars", "the review's stars", stars / 2, np.sign(stars)),
            row(experiment.name, seen, np.array(predicted(answers, "polarity")), np.array(signs)),
        ],
        f"{len(right):,} clauses. The sign of {opposing.sum()} opposes their review's stars; "
        f"{complaints.sum()} are complaints in five-star reviews; {factual.sum()} are factual "
        f"(gold within {_FACTUAL} of 0).",
    )
