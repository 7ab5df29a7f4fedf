"""The bundled pipeline, with its supervised parts refitted without one of OPOSUM's domains."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language

from ...models.fast import bundled_pieces, load_bundled
from ...models.lexicon import get_lexicon
from ...models.network import get_network, set_network
from ...nn.aspects import PieceMate, SeedScorer
from ...nn.salience import SalienceRanker
from ...pipeline.assemble import default_pipeline
from ...training.oposum import DOMAINS
from .aspect_scorer import Episode, fit_scorer, make_episodes
from .ranker import fit_ranker, piece_features, ranker_inputs


class HeldOut:
    """Refits are kept, so asking again for a domain is quick."""

    def __init__(self, data: Path):
        self._data = data
        self._lexicon = get_lexicon(bundled_pieces())
        self._scorers: dict[str, SeedScorer] = {}
        self._rankers: dict[str, SalienceRanker] = {}

    def pipeline(
        self, domain: str, seeds: str | Path | Mapping[str, Any], *, ranker: bool = False
    ) -> Language:
        """Its seed scorer has seen no label of the domain; with `ranker`, nor has its ranker."""
        nlp = default_pipeline()
        aspects: Any = nlp.get_pipe("mate_aspects")
        if domain not in self._scorers:
            self._scorers[domain] = fit_scorer([e for e in self._episodes if e.domain != domain])
        get_network(aspects.model).scorer.load_state_dict(self._scorers[domain].state_dict())
        if ranker:
            if domain not in self._rankers:
                others = [other for other in DOMAINS if other != domain]
                inputs = ranker_inputs(nlp, self._lexicon, self._data, others)
                self._rankers[domain] = fit_ranker(*inputs, piece_features(nlp))
            summarizer: Any = nlp.get_pipe("opinion_summarizer")
            set_network(summarizer.model, self._rankers[domain])
        aspects.set_seeds(seeds)
        return nlp

    @cached_property
    def _episodes(self) -> list[Episode]:
        return make_episodes(load_bundled(PieceMate), self._lexicon, self._data)
