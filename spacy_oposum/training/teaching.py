"""Teaches a pipeline from labelled reviews, and keeps the result only if it scores better."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from ..errors import OposumError
from ..metrics import f1
from ..models.network import get_network
from ..nn.encoder.opinions import EncoderMate
from ..nn.fast.opinions import ContextMate
from ..pipeline.aspects import MateAspects
from ..pipeline.summarizer import OpinionSummarizer
from .correction import Correction, fit_correction, read_frozen
from .sheets.cells import counted_signs, fingerprint

FOLDS = 5
_FEWEST_REVIEWS = 2 * FOLDS
_META_KEY = "taught_reviews"


class Outcome(NamedTuple):
    """Each is (reviews, aspects, signs). A review's `after` was learned from other reviews."""

    said: np.ndarray
    before: np.ndarray
    after: np.ndarray

    def f1(self, aspects: int | slice = slice(None)) -> tuple[float, float]:
        """Before and after."""
        said, *answers = (part[:, aspects] for part in self)
        before, after = (f1((a & said).sum(), a.sum(), said.sum()) for a in answers)
        return float(before), float(after)

    @property
    def improved(self) -> bool:
        before, after = self.f1()
        return after > before


def taught_reviews(nlp: Language) -> set[str]:
    """The fingerprints of all the reviews that the pipeline was ever taught with."""
    return set(nlp.meta.get(_META_KEY, ()))


def teach_pipeline(
    nlp: Language,
    pipe: MateAspects,
    summarizer: OpinionSummarizer,
    texts: Sequence[str],
    aspects: Sequence[str],
    said: np.ndarray,
) -> Outcome:
    """Changes `pipe`, which is in `nlp`. said: (texts, aspects, signs)"""
    if not isinstance(get_network(pipe.model), ContextMate | EncoderMate):
        raise OposumError(
            "This pipeline's aspect model has no correction for `teach` to fit. Leave out "
            "--pipeline to teach the bundled one, or train this one with `prepare --labels`."
        )
    texts, said = list(filter(None, texts)), said[list(map(bool, texts))]
    marks = list(map(fingerprint, texts))
    distinct, places = np.unique(marks, return_inverse=True)
    if len(distinct) < _FEWEST_REVIEWS:
        raise OposumError(
            f"Teaching needs at least {_FEWEST_REVIEWS} different reviews, and gains from 200. "
            f"There are {len(distinct)}."
        )
    docs = list(nlp.pipe(texts))
    before = counted_signs(summarizer.opinions_of_batch(docs), aspects)
    clauses, start = read_frozen(pipe, docs), Correction.of(pipe)
    columns = list(map(pipe.labels.index, aspects))

    after = np.zeros_like(before)
    for fold in range(FOLDS):
        held = places % FOLDS == fold  # copies of a review stay together
        fit_correction(clauses.of_reviews(~held), columns, said[~held], start).put_in(pipe)
        docs = list(nlp.pipe(compress(texts, held)))
        after[held] = counted_signs(summarizer.opinions_of_batch(docs), aspects)
    outcome = Outcome(said, before, after)
    (fit_correction(clauses, columns, said, start) if outcome.improved else start).put_in(pipe)
    # Even if nothing changed, these reviews chose between two pipelines.
    nlp.meta[_META_KEY] = sorted(taught_reviews(nlp).union(marks))
    return outcome
