"""From reviews to scored clauses, with a spaCy pipeline."""

import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import spacy
from spacy.language import Language

from ..devices import Device, use_device
from ..errors import OposumError
from ..pipeline.answers import with_parts
from ..pipeline.aspects import MateAspects
from ..pipeline.loading import load_pipeline
from ..pipeline.matchers import matcher_of
from ..pipeline.polarity import MilnetPolarity
from ..pipeline.summarizer import BATCH_DOCS, OpinionSummarizer
from ..reviews.records import Review
from ..seeds import Seeds
from ..summary.records import Opinion, ScoredReview, Source

Pipe = TypeVar("Pipe")
# Until it has this many words the vocabulary grows, which keeps the tokenizer quick. After that,
# a batch's new words are forgotten when it is done.
MAX_VOCABULARY = 100_000
# A Dask worker may run tasks in several threads, and a memory zone is not safe for that.
_ONE_THREAD = threading.Lock()
# Points come once they are chosen. Their matcher reads the encoder's states, so those must stay.
_LEFT_OUT = ("opinion_points", "doc_cleaner")


class Scorer:
    """A pipeline with its aspects and its summarizer."""

    portable = True  # whether it can score in other processes

    def __init__(self, nlp: Language, device: Device = "auto") -> None:
        self.nlp = nlp
        self.device = device
        self.matcher = matcher_of(nlp)
        self.aspects = _component(nlp, MateAspects, "mate_aspects")
        _component(nlp, MilnetPolarity, "milnet_polarity")
        self.summarizer = _component(nlp, OpinionSummarizer, "opinion_summarizer")

    @property
    def labels(self) -> list[str]:
        return list(self.aspects.labels)

    @property
    def seeds(self) -> Seeds | None:
        return self.aspects.seeds

    @property
    def languages(self) -> list[str] | None:
        """None for a pipeline that claims every language."""
        languages = list(self.nlp.meta.get("languages", [self.nlp.lang]))
        return None if "xx" in languages else languages

    def scored(self, reviews: Sequence[Review], *, matching: bool = True) -> list[ScoredReview]:
        """Without points, which come once they are chosen; `matching` prepares for that."""
        left_out = [n for n, factory in self.nlp.pipe_factories.items() if factory in _LEFT_OUT]
        with self.bounded_vocabulary():
            scored = []
            made = (with_parts(self.nlp.make_doc(each.text), each.parts) for each in reviews)
            stream = self.nlp.pipe(made, disable=left_out)
            for docs in spacy.util.minibatch(stream, min(BATCH_DOCS, self.nlp.batch_size)):
                scored += self.summarizer.opinions_of_batch(docs, matching=matching)
            docs = None  # Docs must not outlive the zone
        return list(map(scored_review, reviews, scored))

    def saved(self, path: Path) -> "SavedScorer":
        self.nlp.to_disk(path)
        return SavedScorer(path, self.device)

    def bounded_vocabulary(self) -> AbstractContextManager[Any]:
        return self.nlp.memory_zone() if len(self.nlp.vocab) > MAX_VOCABULARY else nullcontext()


class SavedScorer(NamedTuple):
    """Stands for a `Scorer` in other processes, each of which loads it once."""

    path: Path
    device: Device

    def scored(self, reviews: Sequence[Review]) -> list[ScoredReview]:
        # Thinc keeps its device by thread and context, and Dask gives each task its own.
        use_device(self.device)
        with _ONE_THREAD:
            return _load_once(self.path, self.device).scored(reviews)


def load_scorer(pipeline: str | Path | None, device: Device) -> Scorer:
    use_device(device)
    return Scorer(load_pipeline(pipeline), device)


def scorer_for(
    pipeline: str | Path | Language | None, seeds: Seeds | None, device: Device, folder: Path
) -> Scorer:
    """A loaded pipeline is copied if it is to get other seeds, so the caller's stays as it is."""
    if not isinstance(pipeline, Language):
        return load_scorer(pipeline, device)
    scorer = Scorer(pipeline, device)
    if seeds in (None, scorer.aspects.seeds):
        return scorer
    return load_scorer(scorer.saved(folder / "given").path, device)


def scored_review(review: Review, opinions: list[Opinion]) -> ScoredReview:
    source = Source(
        review.number,
        review.text,
        review.stars,
        review.month,
        review.file,
        review.row,
        day=int((review.date or "")[8:] or 0) or None,
        id=review.review_id,
    )
    return ScoredReview(source, opinions, review.product, review.kept, review.repeat_of)


_load_once = lru_cache(maxsize=1)(load_scorer)


def _component(nlp: Language, kind: type[Pipe], factory: str) -> Pipe:
    found = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, kind)]
    if len(found) != 1:
        raise OposumError(
            f"Summaries need a pipeline with one {factory}. This one has: "
            f"{', '.join(nlp.pipe_names) or 'no components'}."
        )
    return found[0]
