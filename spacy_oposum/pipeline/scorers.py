"""The scores that `spacy train` and `spacy evaluate` show. None where there is no gold."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from spacy.scorer import PRFScore
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import registry

from .. import metrics

Scores = dict[str, Any]


@registry.scorers("spacy_oposum.segmenter_scorer.v1")
def make_segmenter_scorer() -> Callable[..., Scores]:
    """`edu_p`, `edu_r` and `edu_f`, on the starts of clauses."""
    return score_boundaries


@registry.scorers("spacy_oposum.aspects_scorer.v1")
def make_aspects_scorer() -> Callable[..., Scores]:
    """`aspect_micro_f` and `aspect_macro_f`, against `gold_aspects`."""
    return score_aspects


@registry.scorers("spacy_oposum.polarity_scorer.v1")
def make_polarity_scorer() -> Callable[..., Scores]:
    """Pearson's r with `gold_polarity`, as `polarity_r`, and with ratings, as `rating_r`."""
    return score_polarity


@registry.scorers("spacy_oposum.salience_scorer.v1")
def make_salience_scorer() -> Callable[..., Scores]:
    """Pearson's r with `gold_salience`, as `salience_r`."""
    return score_salience


def score_boundaries(examples: Iterable[Example], *, spans_key: str, **_: Any) -> Scores:
    score = PRFScore()
    for example in examples:
        if spans_key in example.reference.spans:
            docs = example.predicted, example.reference
            score.score_set(*({s.start_char for s in doc.spans.get(spans_key, [])} for doc in docs))
    scores = {"edu_p": score.precision, "edu_r": score.recall, "edu_f": score.fscore}
    return scores if len(score) else dict.fromkeys(scores)


def score_aspects(examples: Iterable[Example], *, spans_key: str, **_: Any) -> Scores:
    pairs = list(_labelled(examples, spans_key, "gold_aspects"))
    if not pairs:
        return dict.fromkeys(["aspect_micro_f", "aspect_macro_f"])
    predicted, gold = [span._.oposum_aspect for span, _ in pairs], [labels for _, labels in pairs]
    return {
        "aspect_micro_f": metrics.aspect_micro_f1(predicted, gold),
        "aspect_macro_f": metrics.aspect_macro_f1(predicted, gold),
    }


def score_polarity(examples: Iterable[Example], *, spans_key: str, **_: Any) -> Scores:
    examples = list(examples)
    clauses = _labelled(examples, spans_key, "gold_polarity")
    ratings = [(eg.predicted._.oposum_rating, eg.reference.cats.get("rating")) for eg in examples]
    return {
        "polarity_r": _correlation((span._.oposum_polarity, gold) for span, gold in clauses),
        "rating_r": _correlation(ratings),
    }


def score_salience(examples: Iterable[Example], *, spans_key: str, **_: Any) -> Scores:
    clauses = _labelled(examples, spans_key, "gold_salience")
    return {"salience_r": _correlation((span._.oposum_salience, gold) for span, gold in clauses)}


def _labelled(examples: Iterable[Example], key: str, name: str) -> Iterator[tuple[Span, Any]]:
    """Each predicted span that a gold span matches exactly, with its label."""
    for example in examples:
        group = example.reference.spans.get(key)
        if group is not None and name in group.attrs:
            spans = {(s.start_char, s.end_char): s for s in example.predicted.spans.get(key, [])}
            for span, label in zip(group, group.attrs[name], strict=True):
                if label not in (None, []) and (span.start_char, span.end_char) in spans:
                    yield spans[span.start_char, span.end_char], label


def _correlation(pairs: Iterable[tuple[float | None, float | None]]) -> float | None:
    known = np.array([pair for pair in pairs if None not in pair])
    return metrics.pearson(known[:, 0], known[:, 1]) if len(known) else None
