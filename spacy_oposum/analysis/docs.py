"""Docs as the reviews of a run. Those that are scored keep their text and their values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from os.path import commonprefix
from typing import Any

from spacy.tokens import Doc
from spacy.util import minibatch

from ..pipeline.summarizer import BATCH_DOCS, require_doc
from ..reviews.collection import Export
from ..reviews.records import Review
from ..reviews.values.contacts import mask_contacts
from ..seeds import Seeds
from ..summary.records import Opinion, ScoredReview
from .given import Given
from .scoring import Scorer, scored_review


def accept_docs(export: Any, scorer: Scorer, given: Given) -> tuple[Export, Scorer]:
    """Any other export is passed on. Docs are scored again only for other aspects than theirs."""
    export = [export] if isinstance(export, Doc) else export
    is_series = getattr(export, "ndim", None) == 1
    may_hold_docs = is_series or isinstance(export, Iterator | list | tuple)
    if not may_hold_docs or hasattr(export, "readline"):
        return export, scorer
    head = list(islice(export, 1))
    export = chain(head, export) if isinstance(export, Iterator) else export
    item = next(iter(head), None)
    first = item[0] if isinstance(item, tuple) and item else item
    if not isinstance(first, Doc):
        return export, scorer
    labels = scorer.summarizer.labels_of(first)
    others = given.seeds or given.sheet or (given.own_pipeline and labels != scorer.labels)
    if others or not labels:
        return _records(export), scorer
    holder = DocScorer(scorer, first, scorer.seeds if given.own_pipeline else None)
    return _records(holder.hold(export)), holder


def _records(items: Iterable[Any]) -> Iterator[dict[str, Any]]:
    """The other columns come from `doc.user_data`, and from the context of `as_tuples`."""
    for doc, context in map(_with_context, items):
        own = {key: value for key, value in doc.user_data.items() if isinstance(key, str)}
        yield {**own, **context, "text": doc.text}


class DocScorer(Scorer):
    """Gives each review the opinions that its Doc holds. `scorer` finds their points and quotes."""

    portable = False

    def __init__(self, scorer: Scorer, first: Doc, seeds: Seeds | None) -> None:
        super().__init__(scorer.nlp, scorer.device)
        self._first, self._seeds = first, seeds
        self._held: list[tuple[str, list[Opinion]]] = []

    @property
    def labels(self) -> list[str]:
        return self.summarizer.labels_of(self._first)

    @property
    def seeds(self) -> Seeds | None:
        """None where they are not known: a Doc holds only the aspects' names."""
        return self._seeds

    @property
    def languages(self) -> None:
        return None

    def hold(self, items: Iterable[Any]) -> Iterator[Any]:
        """Passes the Docs on, and keeps their opinions."""
        for batch in minibatch(items, BATCH_DOCS):
            docs = [doc for doc, _ in map(_with_context, batch)]
            opinions = self.summarizer.opinions_like(self._first, docs)
            self._held += map(_masked, (doc.text for doc in docs), opinions)
            yield from batch

    def scored(self, reviews: Sequence[Review], *, matching: bool = True) -> list[ScoredReview]:
        held = (self._held[review.number] for review in reviews)
        return [
            scored_review(review._replace(text=text), opinions)
            for review, (text, opinions) in zip(reviews, held, strict=True)
        ]


def _with_context(item: Any) -> tuple[Doc, Mapping[str, Any]]:
    doc, context = item if isinstance(item, tuple) else (item, None)
    return require_doc(doc), context if isinstance(context, Mapping) else {}


def _masked(text: str, opinions: list[Opinion]) -> tuple[str, list[Opinion]]:
    """Without e-mail addresses and phone numbers, as the text of any other review is."""
    if (masked := mask_contacts(text)) == text:
        return text, opinions

    def moved(offset: int) -> int:
        return len(commonprefix([mask_contacts(text[:offset]), masked]))

    return masked, [o._replace(start=moved(o.start), end=moved(o.end)) for o in opinions]
