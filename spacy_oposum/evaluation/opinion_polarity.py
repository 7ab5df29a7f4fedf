"""Positive against negative, on the gold opinions of SemEval-2022 Task 10."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.tokens import Doc

from ..pipeline.opinion_tuples import get_opinions
from ..training.corpora.opinions import CORPORA, extent, read_sentences
from ..training.gold import SPANS_KEY, set_clauses
from .experiment import Experiment, annotate, component, predicted
from .tables import Row, Table

_NAMES = {"ca": "Catalan", "eu": "Basque", "en": "English"}


def opinion_polarity_tables(experiment: Experiment) -> Iterator[Table]:
    nlp = experiment.nlp
    component(nlp, "milnet_polarity")
    scores: dict[str, dict[str, float]] = {"majority": {}, "expression": {}, "clause": {}}
    for language in CORPORA:
        if language not in nlp.meta.get("languages", [nlp.lang]):
            continue
        docs, right = [], []
        for doc in read_sentences(nlp, experiment.data, language, experiment.split):
            if polar := [o for o in get_opinions(doc) if o.expression and o.sentiment != "neutral"]:
                docs.append(set_clauses(doc, [extent(opinion, "expression") for opinion in polar]))
                right += [opinion.sentiment == "positive" for opinion in polar]
        found = {
            "majority": [1.0] * len(right),
            "expression": predicted(annotate(nlp, docs, "milnet_polarity"), "polarity"),
            "clause": list(_of_own_clauses(experiment, docs)),
        }
        for row, polarities in found.items():
            scores[row][f"macro-F1, {_NAMES[language]}"] = _macro_f1(polarities, right)
    seen = experiment.seen(bundled="none of these corpora")
    yield Table(
        f"Polarity of gold opinions, SemEval-2022 {experiment.split}",
        [
            Row('always "positive"', scores["majority"], "none"),
            Row(f"{experiment.name}, given the expression", scores["expression"], seen),
            Row(f"{experiment.name}, its own clause", scores["clause"], seen),
        ],
        "The sign of the polarity: of the gold expression as a span in its sentence, or of the "
        "pipeline's clause that holds the expression's last token.",
    )


def _of_own_clauses(experiment: Experiment, docs: Sequence[Doc]) -> Iterator[float]:
    for gold, doc in zip(docs, experiment.nlp.pipe(doc.text for doc in docs), strict=True):
        for expression in gold.spans[SPANS_KEY]:
            earlier = [
                span for span in doc.spans[SPANS_KEY] if span.start_char <= expression[-1].idx
            ]
            yield earlier[-1]._.oposum_polarity


def _macro_f1(polarities: Sequence[float], positive: Sequence[bool]) -> float:
    from sklearn.metrics import f1_score

    return 100 * float(f1_score(positive, np.array(polarities) > 0, average="macro"))
