"""The matcher with which a pipeline finds and counts points, whether or not it has one itself."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..findings.meanings import Meanings
from ..nn.points import PointScorer
from . import store
from .points import OpinionPoints

_SURE = 4.0  # the logit of a gate, where the pipeline's own signs decide it
_OFFSET = 0.7  # so that half of the clauses at a cosine of 0.6 to an example make its point


def matcher_of(nlp: Language) -> "OpinionPoints | ClauseVectors":
    """The pipeline's `opinion_points`, or else the bundled one where that reads its language."""
    for _, pipe in nlp.components:
        if isinstance(pipe, OpinionPoints):
            return pipe
    english = list(nlp.meta.get("languages", [nlp.lang])) == ["en"]
    return _bundled_matcher() if english else ClauseVectors(nlp)


@cache
def _bundled_matcher() -> Any:
    return spacy.blank("en").add_pipe("opinion_points")


class ClauseVectors:
    """Matches by the vectors and signs of a user's own pipeline, which never learned to match."""

    codebook = None

    def __init__(self, nlp: Language):
        self.nlp = nlp
        self.point_scorer = PointScorer().requires_grad_(False)
        self.point_scorer.offset.fill_(_OFFSET)

    def meanings(self, docs: Sequence[Doc], spans_key: str) -> list[bytes]:
        return self._read(docs, spans_key).to_bytes()

    def embed(self, texts: Sequence[str]) -> Meanings:
        pipes = [(name, self.nlp.get_pipe_meta(name).factory) for name in self.nlp.pipe_names]
        scoring: list[Any] = [
            self.nlp.get_pipe(name)
            for name, factory in pipes
            if factory in ("mate_aspects", "milnet_polarity")
        ]
        key, docs = scoring[0].spans_key, list(map(self.nlp.make_doc, texts))
        for doc in docs:
            doc.spans[key] = [doc[:]]
        for pipe in scoring:
            docs = list(pipe.pipe(docs))
        return self._read(docs, key)

    def _read(self, docs: Sequence[Doc], key: str) -> Meanings:
        records = [store.get_record(doc.spans.get(key)) for doc in docs]
        records = [record for record in records if record.get("offsets")]
        if not records:
            return Meanings(np.zeros((0, 1), "i1"))
        signs = store.column(records, "sentiment")
        asks = [r.get("request", bytes(len(r["sentiment"]))) for r in records]
        asked = np.frombuffer(b"".join(asks), "u1") > 0
        kinds = [(signs < 0) & ~asked, signs > 0, asked, np.ones_like(asked)]
        gates = np.where(np.column_stack(kinds), _SURE, -2 * _SURE)
        vectors = store.column(records, "vectors").reshape(len(signs), -1).astype("f4")
        return Meanings.pack(np.ones(len(signs), bool), gates, vectors)
