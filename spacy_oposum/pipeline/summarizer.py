from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..errors import OposumError
from ..models.clauses import Clauses
from ..models.gold import Objective
from ..models.network import ClauseModel
from ..summary.agreement import rank_in_group
from ..summary.records import Opinion, ScoredReview, Source, Summary
from ..summary.selection import Selection
from . import extensions, store
from .base import ClausePipe, Prediction
from .matchers import matcher_of
from .opinions import read_opinions

_INPUTS = ("aspect_scores", "polarity")
BATCH_DOCS = 256


@Language.factory(
    "opinion_summarizer",
    assigns=["span._.salience"],
    requires=["span._.aspect_scores", "span._.polarity"],
    default_config={
        "spans_key": "edus",
        "agreement": 1.0,
        "max_similarity": 0.5,
        "whole_quotes": True,
        "balance": True,
        "model": {"@architectures": "spacy_oposum.SalienceRanker.v2"},
        "objective": {"@misc": "spacy_oposum.SalienceObjective.v1"},
        "scorer": {"@scorers": "spacy_oposum.salience_scorer.v1"},
    },
    default_score_weights={"salience_r": 0.0},
)
class OpinionSummarizer(ClausePipe):
    """Gives each span `._.salience`, and summarizes any group of Docs that it has scored.

    It keeps nothing between documents: a group is always passed in.

    agreement: How much a clause gains when other reviews say the same; 0 for not at all.
    max_similarity: A clause more similar than this to a chosen one is dropped; 1 keeps all.
    whole_quotes: Join a fragment with its neighbour, or leave it out.
    balance: Keep aspects, praise and complaints in the proportions of the reviews.
    model: `spacy_oposum.PolarMargin.v1` is the paper's equation 12, and serves any language.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: ClauseModel,
        objective: Objective,
        spans_key: str,
        agreement: float,
        max_similarity: float,
        whole_quotes: bool,
        balance: bool,
        scorer: Callable | None,
    ):
        super().__init__(nlp, name, model, objective, spans_key, scorer)
        extensions.register("salience")
        self._nlp = nlp  # for its `opinion_points`, which may be added later
        self.selection = Selection(agreement, max_similarity, whole_quotes, balance)

    def read(self, docs: Sequence[Doc]) -> Clauses:
        clauses = super().read(docs)
        records = store.read_records(clauses, self.spans_key, _INPUTS, self.name)
        scores = store.column(records, "aspect_scores").reshape(-1, len(_labels(records)))
        values = {"aspect_scores": scores, "polarity": store.column(records, "polarity")}
        return replace(clauses, values={name: array.copy() for name, array in values.items()})

    def set_annotations(self, docs: Iterable[Doc], scores: Prediction) -> None:
        salience = scores.outputs.get("salience", 0.0) * (scores.clauses.lengths > 0)
        store.write(scores.clauses, self.spans_key, {"salience": salience})

    def summarize(self, docs: Iterable[Doc], max_words: int = 100) -> Summary:
        """Counts, quotes and points for the reviews of one product. The Docs may be a stream."""
        docs = map(require_doc, docs)
        if (first := next(docs, None)) is None:
            return self.summarize_scored([], [], max_words)

        def scored() -> Iterator[ScoredReview]:
            numbers = count()
            for batch in minibatch(chain([first], docs), BATCH_DOCS):
                for doc, opinions in zip(batch, self.opinions_like(first, batch), strict=True):
                    yield ScoredReview(Source(next(numbers), doc.text), opinions)

        return self.summarize_scored(scored(), self.labels_of(first), max_words, with_points=True)

    def summarize_scored(
        self,
        reviews: Iterable[ScoredReview],
        aspects: Sequence[str],
        max_words: int = 100,
        *,
        with_points: bool = False,
    ) -> Summary:
        """The path of `spacy_oposum.summarize`, for reviews of one product, in one process."""
        from ..findings.products import summary_of  # with SciPy and Arrow, which are slow to import

        if max_words < 0:
            raise OposumError(f"max_words is {max_words}; it cannot be negative.")
        matcher = matcher_of(self._nlp) if with_points else None
        given = matcher.codebook if matcher else None
        return summary_of(reviews, aspects, self.selection, max_words, matcher, given)

    def rank(self, docs: Iterable[Doc]) -> list[float]:
        """One number for each span, in document order: its salience within this group."""
        return rank_in_group(
            self.opinions_of_batch(list(map(require_doc, docs))), self.selection.agreement
        )

    def opinions(self, doc: Doc) -> list[Opinion]:
        """The Doc's scored spans as plain records."""
        return self.opinions_of_batch([doc])[0]

    def opinions_of_batch(
        self, docs: Sequence[Doc], *, matching: bool = False
    ) -> list[list[Opinion]]:
        """The same for many Docs, which costs less. With `matching`, each has its `meaning`."""
        clauses = store.read_clauses(docs, self.spans_key)
        records = store.read_records(clauses, self.spans_key, (*_INPUTS, "salience"), self.name)
        if not len(clauses):
            return [[] for _ in docs]
        meanings = matcher_of(self._nlp).meanings(docs, self.spans_key) if matching else None
        opinions = read_opinions(clauses, records, _labels(records), meanings)
        return [opinions[rows] for rows in clauses.slices]

    def opinions_like(self, first: Doc, docs: Sequence[Doc]) -> list[list[Opinion]]:
        """Of a batch of a stream, whose Docs must all have the aspects of its first."""
        records = (store.get_record(doc.spans.data.get(self.spans_key)) for doc in (first, *docs))
        if scored := [record for record in records if "labels" in record]:
            _labels(scored)
        return self.opinions_of_batch(docs, matching=True)

    def labels_of(self, doc: Doc) -> list[str]:
        """The aspects that the Doc was scored with; none if it has not been through this."""
        record = store.get_record(doc.spans.data.get(self.spans_key))
        return list(record["labels"]) if "salience" in record else []


def _labels(records: Sequence[store.Record]) -> list[str]:
    labels = list(records[0]["labels"])
    if any(list(record["labels"]) != labels for record in records):
        raise OposumError("These Docs were scored with different aspects. Use one set of seeds.")
    return labels


def require_doc(doc: object) -> Doc:
    if not isinstance(doc, Doc):
        raise OposumError(
            f"Expected the Docs of a product's reviews, not a {type(doc).__name__}. "
            "Pass `nlp.pipe(texts)`, or `[doc]` for one review."
        )
    return doc
