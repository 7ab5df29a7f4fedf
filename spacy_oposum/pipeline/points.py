import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..codebook import Codebook, CodebookSource, load_codebook
from ..findings.matching import Assigner
from ..findings.meanings import Meanings
from ..models.clauses import Clauses
from ..models.network import ClauseModel, get_network
from ..models.sentences import sentence_starts
from ..nn.points import GATES, PointScorer
from . import extensions, groups, store
from .base import ClausePipe, Prediction, batches
from .settings import ReplacesSettings, escaped, unescaped

_WORDLESS = -15.0  # the gates of a span without words
# What a clause's polarity adds to its gates, and what they lose for that help. The polarity model
# has learned from far more text. Chosen on the coded corpus's development domains.
_POLARITY_SLOPES, _POLARITY_BIASES = np.array([[-6, 6, 0, 0], [-2, -2, 0, 0]])


@Language.factory(
    "opinion_points",
    assigns=["span._.points"],
    default_config={
        "spans_key": "edus",
        "codebook": None,
        "model": {"@architectures": "spacy_oposum.FastMatcher.v1"},
    },
)
class OpinionPoints(ReplacesSettings, ClausePipe):
    """Says which points of a codebook each span makes: `span._.points`, their ids, best first.

    codebook: A codebook's file, or a mapping of the same shape. It is saved with the component.
        Without one, no span has a point, and a summary finds points with this component's model.

    After `milnet_polarity` it also goes by the spans' polarity, and is a little more accurate.
    """

    def __init__(
        self, nlp: Language, name: str, model: ClauseModel, spans_key: str, codebook: Any
    ) -> None:
        super().__init__(nlp, name, model, None, spans_key, None)  # type: ignore[arg-type]
        extensions.register("points")
        self.tokenizer = nlp.tokenizer
        self.set_codebook(unescaped(codebook))
        self.cfg["codebook_in_config"] = None
        if self.codebook is not None:
            self.cfg["codebook_in_config"] = escaped(self.codebook.to_dict())
            self.replace_setting(nlp, "codebook", self.cfg["codebook_in_config"])

    def reconcile(self, configured: dict[str, Any]) -> None:
        asked = configured["codebook_in_config"]
        if asked not in (None, self.cfg["codebook_in_config"]):  # overridden at `spacy.load`
            self.cfg["codebook"] = configured["codebook"]
        self.cfg["codebook_in_config"] = asked

    @property
    def is_trainable(self) -> bool:
        return False  # its weights belong to no point; see `training.points`

    def update(self, examples: Iterable[Example], **settings: Any) -> dict[str, float]:  # type: ignore[override]
        return settings.get("losses") or {}

    @property
    def codebook(self) -> Codebook | None:
        return self.cfg["codebook"] and _parsed(self.cfg["codebook"])

    @property
    def labels(self) -> tuple[str, ...]:
        """The ids that a span can have."""
        return tuple(point.id for point in self.codebook.shown) if self.codebook else ()

    @property
    def point_scorer(self) -> PointScorer:
        self.require_ready([])
        return get_network(self.model).scorer

    def set_codebook(self, codebook: CodebookSource | None) -> None:
        # As text, because spaCy would sort a mapping's keys, and with them the points.
        written = None if codebook is None else load_codebook(codebook).to_dict()
        self.cfg["codebook"] = written and json.dumps(written)
        self._prepared: tuple[Any, Assigner] | None = None

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        codebook: str | None = None,
    ) -> None:
        """codebook: A file that replaces the component's codebook."""
        if codebook:
            self.set_codebook(codebook)
        super().initialize(get_examples, nlp=nlp)

    def predict(self, docs: Iterable[Doc]) -> Prediction:
        docs = list(docs)
        self.require_ready(docs)
        clauses = self.read(docs)
        points: list[tuple[str, ...]] = [()] * len(clauses)
        if self.labels and len(clauses):
            points = self._assigner().match(
                self._meanings(clauses, self.spans_key), clauses.texts()
            )[0]
        return Prediction(clauses, {"points": np.fromiter(points, object)})

    def set_annotations(self, docs: Iterable[Doc], scores: Prediction) -> None:
        clauses, points = scores.clauses, scores.outputs["points"].tolist()
        records = store.write(clauses, self.spans_key, {})
        for record, rows in zip(records, clauses.slices, strict=True):
            record["points"] = list(map(list, points[rows]))

    def meanings(self, docs: Sequence[Doc], spans_key: str) -> list[bytes]:
        """What each of the Docs' spans is matched by."""
        self.require_ready(docs)
        runs = (run for _, run in groupby(docs, lambda doc: id(doc.vocab)))
        read = (groups.read_clauses(b, spans_key) for run in runs for b in batches(run, len(docs)))
        return [
            row for each in read if len(each) for row in self._meanings(each, spans_key).to_bytes()
        ]

    def embed(self, texts: Sequence[str]) -> Meanings:
        """Each text as a clause on its own."""
        docs = batches(map(self.tokenizer, texts), len(texts))
        rows = [self._meanings(Clauses.whole(batch), self.spans_key).rows for batch in docs]
        return Meanings(np.concatenate(rows) if rows else np.zeros((0, 0), "i1"))

    def _assigner(self) -> Assigner:
        key = self.cfg["codebook"], get_network(self.model)  # loading replaces both
        if self._prepared is None or self._prepared[0] != key:
            self._prepared = key, Assigner(_parsed(key[0]), self)
        return self._prepared[1]

    def _meanings(self, clauses: Clauses, spans_key: str) -> Meanings:
        starts = sentence_starts(clauses)
        outputs = self.run(replace(clauses, values={"starts": starts})).outputs
        width = get_network(self.model).settings["width"]
        vectors = outputs.get("vectors", np.zeros((len(clauses), width)))
        gates = outputs.get("gates", np.zeros((len(clauses), GATES)))
        gates = gates + _by_polarity(clauses, spans_key)
        return Meanings.pack(starts, np.where(clauses.lengths[:, None], gates, _WORDLESS), vectors)


@lru_cache(maxsize=8)
def _parsed(written: str) -> Codebook:
    return load_codebook(json.loads(written))


def _by_polarity(clauses: Clauses, spans_key: str) -> np.ndarray:
    """(clauses, GATES), with zeros for the Docs whose present spans have no polarity."""
    added = np.zeros((len(clauses), GATES))
    for doc, rows in zip(clauses.docs, clauses.slices, strict=True):
        record = store.get_record(doc.spans.data.get(spans_key))
        if "polarity" in record and len(polarity := store.column([record], "polarity")) == len(
            added[rows]
        ):
            added[rows] = polarity[:, None] * _POLARITY_SLOPES + _POLARITY_BIASES
    return added
