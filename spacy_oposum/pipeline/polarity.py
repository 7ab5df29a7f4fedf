import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import OposumError
from ..models.gold import Objective
from ..models.network import ClauseModel
from . import answers, extensions, store
from .base import ClausePipe, Prediction

_RARE_SHARE = 0.01
# The best on the requests' development split, weighted to their share of the training split.
_REQUEST_LOGIT = 0.25
# In a review that reads as 3.5 stars of 5 or more, under half of the faintly negative clauses are
# complaints, and a long review has enough of them to inflate every count. A model that reads
# the review around a clause allows for that itself, and sets its own `happy_band`.
_HAPPY = 0.625
_WIDER_BAND = 1.5


@Language.factory(
    "milnet_polarity",
    assigns=[
        "span._.polarity",
        "span._.sentiment",
        "span._.sentiments",
        "span._.request",
        "doc._.rating",
    ],
    default_config={
        "spans_key": "edus",
        "neutral_band": 0.2,
        "gated": False,
        "rating_scale": [1, 5],
        "model": {"@architectures": "spacy_oposum.FastMilnet.v2"},
        "objective": {"@misc": "spacy_oposum.RatingObjective.v1"},
        "scorer": {"@scorers": "spacy_oposum.polarity_scorer.v1"},
    },
    default_score_weights={"rating_r": 1.0, "polarity_r": 0.0},
)
class MilnetPolarity(ClausePipe):
    """Gives each span `._.polarity` and `._.sentiment`, and the review `doc._.rating`.

    It trains on whole reviews' stars, in `doc.cats["rating"]`.

    neutral_band: A span is neutral while its polarity, before gating, is within this of 0.
        The paper's model widens it by half below 0, in a review that reads as happy.
    gated: Multiply each polarity by the span's attention weight within its review.
    rating_scale: The lowest and highest rating, in training data and in `doc._.rating`.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: ClauseModel,
        objective: Objective,
        spans_key: str,
        neutral_band: float,
        gated: bool,
        rating_scale: list[float],
        scorer: Callable | None,
    ):
        super().__init__(nlp, name, model, objective, spans_key, scorer)
        if len(rating_scale) != 2 or rating_scale[0] >= rating_scale[1]:
            raise OposumError(f"rating_scale is {rating_scale}; give [lowest, highest], as [1, 5].")
        extensions.register("polarity", "sentiment", "sentiments", "request", "rating")
        self.neutral_band = neutral_band
        self.gated = gated
        self.cfg.update(rating_scale=list(rating_scale), rating_counts=[])

    def reconcile(self, configured: dict[str, Any]) -> None:
        self.cfg["rating_scale"] = configured["rating_scale"]

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Also counts the ratings in five equal bands, by which training balances them."""
        super().initialize(get_examples, nlp=nlp)
        low, high = self.cfg["rating_scale"]
        ratings = np.array([eg.reference.cats.get("rating", np.nan) for eg in get_examples()])
        ratings = ratings[~np.isnan(ratings)]
        if not len(ratings):
            return
        if ratings.min() < low or ratings.max() > high:
            raise OposumError(
                f"The ratings run from {ratings.min():g} to {ratings.max():g}, but the "
                f"rating_scale of {self.name} is [{low:g}, {high:g}]. Set it to their scale."
            )
        counts = np.bincount(np.rint(4 * (ratings - low) / (high - low)).astype(int), minlength=5)
        self.cfg["rating_counts"] = counts.tolist()
        possible = np.rint(np.linspace(0, 4, min(5, max(2, int(high - low) + 1)))).astype(int)
        for band in possible[counts[possible] < _RARE_SHARE * len(ratings)]:
            warnings.warn(
                f"Only {counts[band]} of {len(ratings)} training reviews have a rating near "
                f"{low + band * (high - low) / 4:g}, so {self.name} will learn little about that "
                "class. Add such reviews if you can.",
                stacklevel=2,
            )

    def set_annotations(self, docs: Iterable[Doc], scores: Prediction) -> None:
        clauses, outputs = scores
        has_words = clauses.lengths > 0
        polarity = outputs.get("polarity", np.zeros(len(clauses))).clip(-1, 1) * has_words
        review = outputs.get("review", np.zeros((len(clauses.docs), 2)))
        classes = np.arange(review.shape[1])
        shares = ((review * classes).sum(1) / classes[-1]).clip(0, 1)
        doubtful = (shares > _HAPPY).repeat(clauses.counts) & (polarity < 0)
        widening = self.model.attrs.get("happy_band", _WIDER_BAND)
        bands = self.neutral_band * np.where(doubtful, widening, 1)
        request = (outputs.get("request", -np.inf) > _REQUEST_LOGIT) & has_words
        sentiment = store.aspect_signs(polarity, bands, request)
        if self.gated and outputs:
            polarity = polarity * outputs["attention"]
        columns = {"polarity": polarity, "sentiment": sentiment}
        if (answer := answers.sides_taken(clauses, polarity, request)).any():
            columns.update(answer=answer, sentiment=np.where(answer, np.sign(answer), sentiment))
        if "request" in outputs:
            columns["request"] = request
        records = store.write(clauses, self.spans_key, columns, neutral_band=self.neutral_band)
        low, high = self.cfg["rating_scale"]
        ratings = (low + (high - low) * shares).tolist()
        worded = has_words.tolist()
        for record, rating, rows in zip(records, ratings, clauses.slices, strict=True):
            record["rating"] = rating if any(worded[rows]) else None
