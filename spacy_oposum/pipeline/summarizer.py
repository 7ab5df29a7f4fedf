from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from tempfile import SpooledTemporaryFile

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..errors import OposumError
from ..findings.products import ProductFigures
from ..findings.spool import read_mentions, write_batch
from ..findings.statements import StatementReader
from ..models.clauses import Clauses
from ..models.gold import Objective
from ..models.network import ClauseModel
from ..summary.agreement import rank_in_group
from ..summary.compose import Typicality, compose
from ..summary.records import Opinion, ScoredReview, Source, Summary
from ..summary.selection import Selection
from ..summary.tally import Tally
from . import extensions, store
from .base import ClausePipe, Prediction
from .opinions import read_opinions

_INPUTS = ("aspect_scores", "polarity")
_BATCH_DOCS = 256
_SPOOL_BYTES = 50_000_000  # of scored reviews in memory; more go to a temporary file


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
        tally, characters = Tally(), 0
        records: list[store.Record] = []
        with SpooledTemporaryFile(_SPOOL_BYTES) as spool:
            for batch in minibatch(enumerate(_checked(docs)), _BATCH_DOCS):
                reviews = []
                for number, doc in batch:
                    review = ScoredReview(Source(number, doc.text), self.opinions(doc))
                    records = [*records[:1], store.get_record(doc.spans[self.spans_key])]
                    _labels(records)
                    tally.add(review.source, review.opinions)
                    characters += len(review.source.text)
                    reviews.append(review)
                reader = StatementReader(self.vocab.lang == "en", "encoded" in records[0])
                write_batch(spool, reviews, vectors=reader.needs_vectors)
            if not records:
                return self.summarize_tally(tally, [], max_words)
            aspects = _labels(records)
            mentions = read_mentions(spool, characters, aspects, reader)
        return ProductFigures(mentions).summary(
            None, partial(self.summarize_tally, tally, aspects, max_words)
        )

    def summarize_tally(
        self,
        tally: Tally,
        aspects: Sequence[str],
        max_words: int = 100,
        typicality: Typicality | None = None,
    ) -> Summary:
        if max_words < 0:
            raise OposumError(f"max_words is {max_words}; it cannot be negative.")
        return compose(tally, aspects, self.selection, max_words, typicality)

    def rank(self, docs: Iterable[Doc]) -> list[float]:
        """One number for each span, in document order: its salience within this group."""
        return rank_in_group(self.opinions_of_batch(list(_checked(docs))), self.selection.agreement)

    def opinions(self, doc: Doc) -> list[Opinion]:
        """The Doc's scored spans as plain records."""
        return self.opinions_of_batch([doc])[0]

    def opinions_of_batch(self, docs: Sequence[Doc]) -> list[list[Opinion]]:
        """The same for many Docs, which costs less than one at a time."""
        clauses = store.read_clauses(docs, self.spans_key)
        records = store.read_records(clauses, self.spans_key, (*_INPUTS, "salience"), self.name)
        if not len(clauses):
            return [[] for _ in docs]
        opinions = read_opinions(clauses, records, _labels(records))
        opinions = [o.without_praise() if o.request else o for o in opinions]
        return [opinions[rows] for rows in clauses.slices]


def _labels(records: Sequence[store.Record]) -> list[str]:
    labels = list(records[0]["labels"])
    if any(list(record["labels"]) != labels for record in records):
        raise OposumError("These Docs were scored with different aspects. Use one set of seeds.")
    return labels


def _checked(docs: Iterable[Doc]) -> Iterable[Doc]:
    for doc in docs:
        if not isinstance(doc, Doc):
            raise OposumError(
                f"Expected the Docs of a product's reviews, not a {type(doc).__name__}. "
                "Pass `nlp.pipe(texts)`, or `[doc]` for one review."
            )
        yield doc
