"""The pipeline under evaluation, and how it is run on gold clauses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ...errors import OposumError
from ...pipeline.assemble import load_pipeline
from ...training.gold import SPANS_KEY, labels, without_gold
from ...training.oposum import Split


@dataclass(frozen=True)
class Subject:
    """`pipeline` is a name or a path, or None for the bundled one."""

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

    def seen(self, *, bundled: str, given: str = "", refitted: bool = False) -> str:
        """The labels behind a row: those that the protocol gave, and those behind the weights."""
        own = bundled if self.pipeline is None else "its own training"
        if refitted and self._is_assembled:
            own = bundled
        return "; ".join(filter(None, [given, own]))

    def seeded(
        self, seeds: Mapping[str, Any] | str, domain: str | None = None, *, ranker: bool = False
    ) -> Language:
        """With these seeds. Bundled parts that learn from OPOSUM are refitted without `domain`."""
        if self.pipeline is None and domain is not None:
            return self._held_out.pipeline(domain, seeds, ranker=ranker)
        nlp, state = self._spare
        aspects = component(nlp, "mate_aspects")
        aspects.from_bytes(state, exclude=["vocab"])
        aspects.set_seeds(seeds)
        if self._is_assembled:
            self._held_out_assembled.refit(domain, ranker=ranker)
        return nlp

    @cached_property
    def _spare(self) -> tuple[Language, bytes]:
        nlp = self.load()
        return nlp, component(nlp, "mate_aspects").to_bytes(exclude=["vocab"])

    @cached_property
    def _held_out(self) -> Any:
        from ..bundle.held_out import HeldOut

        return HeldOut(self.data)

    @cached_property
    def _is_assembled(self) -> bool:
        return self.nlp.meta["name"] == "oposum_transformer"

    @cached_property
    def _held_out_assembled(self) -> Any:
        from ..transformer.seed_scorer import HeldOutAssembled

        return HeldOutAssembled(self._spare[0], self.data, self._held_out)


def component(nlp: Language, name: str) -> Any:
    if name not in nlp.pipe_names:
        raise OposumError(f"The pipeline has no {name}. Leave out the tasks that need it (--task).")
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
