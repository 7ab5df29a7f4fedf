"""From reviews to scored clauses, with a spaCy pipeline."""

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..devices import Device, use_device
from ..errors import OposumError
from ..pipeline.aspects import MateAspects
from ..pipeline.assemble import load_pipeline
from ..pipeline.polarity import MilnetPolarity
from ..pipeline.summarizer import OpinionSummarizer
from ..reviews.records import Review
from ..summary.records import Opinion
from .answers import read_as_answers
from .stars import telling_stars, tip_by_stars

# Until it has this many words the vocabulary grows, which keeps the tokenizer quick. After that,
# a batch's new words are forgotten when it is done.
MAX_VOCABULARY = 100_000
# A Dask worker may run tasks in several threads, and a memory zone is not safe for that.
_ONE_THREAD = threading.Lock()


class Scorer:
    """A pipeline with its aspects and its summarizer."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.aspects: MateAspects = _component(nlp, MateAspects, "mate_aspects")
        self.polarity: MilnetPolarity = _component(nlp, MilnetPolarity, "milnet_polarity")
        self.summarizer: OpinionSummarizer = _component(
            nlp, OpinionSummarizer, "opinion_summarizer"
        )

    @property
    def languages(self) -> list[str] | None:
        """None for a pipeline that claims every language."""
        languages = list(self.nlp.meta.get("languages", [self.nlp.lang]))
        return None if "xx" in languages else languages

    def score(self, reviews: Sequence[Review]) -> list[list[Opinion]]:
        full = len(self.nlp.vocab) > MAX_VOCABULARY
        with self.nlp.memory_zone() if full else nullcontext():
            scored = []
            for docs in spacy.util.minibatch(self.nlp.pipe(r.text for r in reviews), 256):
                scored += self.summarizer.opinions_of_batch(docs)
            docs = None  # Docs must not outlive the zone
        # Earlier models are left alone, so that their saved pipelines keep their counts.
        if self.aspects.model.attrs.get("aspect_signs"):
            band = self.polarity.neutral_band
            stars = map(telling_stars, reviews)
            scored = [tip_by_stars(o, s, band) for o, s in zip(scored, stars, strict=True)]
        return list(map(read_as_answers, reviews, scored))


class SavedScorer:
    """Stands for a `Scorer` in other processes, each of which loads it once."""

    def __init__(self, scorer: Scorer, path: Path, device: Device) -> None:
        scorer.nlp.to_disk(path)
        self.path = path
        self.device = device

    def score(self, reviews: Sequence[Review]) -> list[list[Opinion]]:
        # Thinc keeps its device by thread and context, and Dask gives each task its own.
        use_device(self.device)
        with _ONE_THREAD:
            return _load_once(self.path, self.device).score(reviews)


def load_scorer(pipeline: str | Path | None, device: Device) -> Scorer:
    use_device(device)
    return Scorer(load_pipeline(pipeline))


_load_once = lru_cache(maxsize=1)(load_scorer)


def _component(nlp: Language, kind: type, factory: str) -> Any:
    found = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, kind)]
    if len(found) != 1:
        raise OposumError(
            f"Summaries need a pipeline with one {factory}. This one has: "
            f"{', '.join(nlp.pipe_names) or 'no components'}."
        )
    return found[0]
