"""The pipeline under evaluation, and how it is run on gold clauses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import OposumError
from ..models.network import set_network
from ..pipeline.loading import is_named, load_pipeline
from ..seeds import SeedSource
from ..training.gold import SPANS_KEY, labels, without_gold
from .corpora.oposum import Split
from .ranker import scored_reviews, train_ranker


@dataclass(frozen=True)
class Experiment:
    """A pipeline and the data that it is scored on. `pipeline` is None for the bundled one."""

    pipeline: str | None
    data: Path
    domains: Sequence[str]
    split: Split

    @property
    def name(self) -> str:
        return self.pipeline or "bundled"

    def load(self) -> Language:
        return load_pipeline(self.pipeline)

    @cached_property
    def nlp(self) -> Language:
        """As it was loaded, for the tasks that change nothing in it."""
        return self.load()

    def seen(self, *, bundled: str, given: str = "") -> str:
        """The labels behind a row: those that the protocol gave, and those behind the weights."""
        own = bundled if is_named(self.pipeline) else "its own training"
        return "; ".join(filter(None, [given, own]))

    def seeded(self, seeds: SeedSource, *, ranker_without: str | None = None) -> Language:
        """ranker_without: One of OPOSUM's domains, without which the bundled ranker is refitted."""
        nlp = self._restored()
        component(nlp, "mate_aspects").set_seeds(seeds)
        if ranker_without and is_named(self.pipeline) and nlp.lang == "en":
            others = (docs for name, docs in self._ranked.items() if name != ranker_without)
            ranker = train_ranker([doc for docs in others for doc in docs], log=StringIO())
            set_network(component(nlp, "opinion_summarizer").model, ranker)
        return nlp

    def _restored(self) -> Language:
        if self.pipeline is None:
            return self.load()
        nlp, states = self._spare  # a transformer is slow to load
        for name, state in states.items():
            component(nlp, name).from_bytes(state, exclude=["vocab"])
        return nlp

    @cached_property
    def _spare(self) -> tuple[Language, dict[str, bytes]]:
        nlp = self.load()
        changed = {"mate_aspects", "opinion_summarizer"}.intersection(nlp.pipe_names)
        return nlp, {name: component(nlp, name).to_bytes(exclude=["vocab"]) for name in changed}

    @cached_property
    def _ranked(self) -> dict[str, list[Doc]]:
        return scored_reviews(self.data)


def component(nlp: Language, name: str) -> Any:
    if name not in nlp.pipe_names:
        raise OposumError(f"The pipeline has no {name}. Leave out the tasks that need it.")
    return nlp.get_pipe(name)


def annotate(nlp: Language, references: Iterable[Doc], *needed: str) -> list[Doc]:
    """The needed components' answers on the gold clauses, from Docs that hold no gold label."""
    for name in needed:
        component(nlp, name)
    ours = {"edu_segmenter", "mate_aspects", "milnet_polarity", "opinion_summarizer"}
    docs = (without_gold(doc, vocab=nlp.vocab) for doc in references)
    return list(nlp.pipe(docs, disable=ours.difference(needed)))


def predicted(docs: Iterable[Doc], extension: str) -> list[Any]:
    """One value for each clause of the Docs."""
    return [span._.get(f"oposum_{extension}") for doc in docs for span in doc.spans[SPANS_KEY]]


def gold(docs: Iterable[Doc], attribute: str) -> list[Any]:
    """One label for each clause of the Docs."""
    return [label for doc in docs for label in labels(doc)[f"gold_{attribute}"]]
