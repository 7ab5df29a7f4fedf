from collections.abc import Callable, Iterable, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import OposumError
from ..models.clauses import Clauses
from ..models.gold import Objective
from ..models.network import ClauseModel
from ..models.pieces import forced_boundaries
from . import store
from .base import ClausePipe, Prediction
from .glue import unglue
from .rules import clause_starts


@Language.factory(
    "edu_segmenter",
    assigns=["doc.spans"],
    retokenizes=True,
    default_config={
        "spans_key": "edus",
        "threshold": 0.5,
        "model": {"@architectures": "spacy_oposum.FastSegmenter.v1"},
        "objective": {"@misc": "spacy_oposum.BoundaryObjective.v1"},
        "scorer": {"@scorers": "spacy_oposum.segmenter_scorer.v1"},
    },
    default_score_weights={"edu_f": 1.0, "edu_p": 0.0, "edu_r": 0.0},
)
class EduSegmenter(ClausePipe):
    """Splits a text into clauses (elementary discourse units), as `doc.spans[spans_key]`.

    The spans cover every token once, and a line break ends one. Words that the tokenizer left
    glued, as in `broke!Avoid`, are split first, unless an earlier component has annotated the
    tokens. A language that the weights do not cover is segmented by punctuation and connectives.

    threshold: The probability above which a clause starts. Lower gives shorter clauses.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: ClauseModel,
        objective: Objective,
        spans_key: str,
        threshold: float,
        scorer: Callable | None,
    ):
        super().__init__(nlp, name, model, objective, spans_key, scorer)
        if not 0 < threshold < 1:
            raise OposumError(
                f"The threshold of {name} is {threshold}; it must be between 0 and 1."
            )
        self.threshold = threshold

    def read(self, docs: Sequence[Doc]) -> Clauses:
        return Clauses.whole(docs)

    def prepare(self, docs: Sequence[Doc]) -> None:
        unglue(docs)

    def predict(self, docs: Iterable[Doc]) -> Prediction:
        """`starts` holds, in order, the index among all the Docs' tokens of each clause's first."""
        docs = list(docs)
        if self.uncovered_language(docs):
            clauses = self.read(docs)
            firsts = (clauses.lengths.cumsum() - clauses.lengths).tolist()
            starts = [
                first + start
                for doc, first in zip(clauses.docs, firsts, strict=True)
                for start in clause_starts(doc, doc.lang_)
            ]
            return Prediction(clauses, {"starts": np.array(starts, dtype="int64")})
        clauses, outputs = super().predict(docs)
        if not outputs:
            return Prediction(clauses, {"starts": np.zeros(0, "int64")})
        never, always = forced_boundaries(outputs["shapes"])
        likely = outputs["logits"] > np.log(self.threshold / (1 - self.threshold))
        chosen = always | (likely & ~never)
        return Prediction(clauses, {"starts": outputs["positions"][chosen]})

    def set_annotations(self, docs: Iterable[Doc], scores: Prediction) -> None:
        clauses, starts = scores.clauses, scores.outputs["starts"]
        ends = clauses.lengths.cumsum()
        cuts = np.searchsorted(starts, ends)
        local = (starts - np.repeat(ends - clauses.lengths, np.diff(cuts, prepend=0))).tolist()
        key = self.spans_key
        for doc, a, b in zip(docs, [0, *cuts.tolist()], cuts.tolist(), strict=False):
            if store.get_record(doc.spans.get(key)).get("from_sentences"):
                raise OposumError(
                    f"{self.name} would replace the sentences that an earlier component has "
                    f"scored. Add {self.name} before mate_aspects and milnet_polarity."
                )
            bounds = _bounds(doc, local[a:b])
            spans = [Span(doc, start, end) for start, end in zip(bounds, bounds[1:], strict=False)]
            doc.spans[key] = SpanGroup(doc, name=key, spans=spans)


def _bounds(doc: Doc, starts: list[int]) -> list[int]:
    """From 0 to the Doc's length; white space before the first word joins the first clause."""
    first_word = next((token.i for token in doc if not token.is_space), None)
    if first_word is None:
        return []
    return [0, *(start for start in starts if start > first_word), len(doc)]
