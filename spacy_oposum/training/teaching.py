"""Teaches a pipeline from labelled reviews, and keeps the result only if it scores better."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import OposumError
from ..models.network import get_network
from ..nn.encoder.opinions import EncoderMate
from ..nn.fast.opinions import ContextMate
from .correction import Correction, fit_correction, read_frozen
from .sheets.cells import fingerprint
from .targets import Targets, opinion_f1, read_answers, read_targets

FOLDS = 5
_FEWEST_REVIEWS = 2 * FOLDS
TAUGHT_KEY = "taught_reviews"  # in the pipeline's meta


class Outcome(NamedTuple):
    """Each is (texts, aspects, 3). A text's `after` was learned from other reviews."""

    said: np.ndarray
    before: np.ndarray
    after: np.ndarray

    def f1(self, aspects: int | slice = slice(None)) -> tuple[float, float]:
        """Before and after."""
        said, before, after = (part[:, aspects] for part in self)
        return opinion_f1(before, said), opinion_f1(after, said)

    @property
    def improved(self) -> bool:
        before, after = self.f1()
        return after > before


def taught_reviews(nlp: Language) -> set[str]:
    """The fingerprints of all the reviews that the pipeline was ever taught with."""
    return set(nlp.meta.get(TAUGHT_KEY, ()))


def record_taught(nlp: Language, docs: Iterable[Doc]) -> None:
    nlp.meta[TAUGHT_KEY] = sorted(taught_reviews(nlp).union(fingerprint(d.text) for d in docs))


def require_teachable(pipe: Any) -> None:
    if not isinstance(get_network(pipe.model), ContextMate | EncoderMate):
        raise OposumError(
            "This pipeline's aspect model has no correction for `teach` to fit. Teach fast, "
            "transformer or multilingual, or train this one with `prepare --labels`."
        )


def teach_pipeline(
    nlp: Language, pipe: Any, labelled: Sequence[Doc], aspects: Sequence[str]
) -> Outcome:
    """Changes `pipe`, the `mate_aspects` of `nlp`, for the aspects that the labels judge."""
    require_teachable(pipe)
    texts = [doc.text for doc in labelled]
    distinct, places = np.unique(list(map(fingerprint, texts)), return_inverse=True)
    if len(distinct) < _FEWEST_REVIEWS:
        raise OposumError(
            f"Teaching needs at least {_FEWEST_REVIEWS} different reviews, and gains from 200. "
            f"There are {len(distinct)}."
        )
    docs = list(nlp.pipe(texts))
    spans = [doc.spans[pipe.spans_key] for doc in docs]
    targets, before = read_targets(labelled, spans, aspects), read_answers(spans, aspects)
    clauses, start = read_frozen(pipe, docs), Correction.of(pipe)
    columns = list(map(pipe.labels.index, aspects))
    folds = places % FOLDS  # copies of a review stay together
    clause_folds = folds.repeat(list(map(len, spans)))

    after = np.zeros_like(before)
    for fold in range(FOLDS):
        held = clause_folds == fold
        others = Targets(targets.said, targets.texts[~held])
        fit_correction(clauses.rows(~held), columns, others, start).put_in(pipe)
        answered = list(nlp.pipe(compress(texts, folds == fold)))
        after[held] = read_answers([doc.spans[pipe.spans_key] for doc in answered], aspects)
    outcome = Outcome(targets.said, targets.of_texts(before), targets.of_texts(after))
    (fit_correction(clauses, columns, targets, start) if outcome.improved else start).put_in(pipe)
    record_taught(nlp, labelled)  # even if nothing changed, they chose between two pipelines
    return outcome
