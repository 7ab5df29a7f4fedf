"""Refits, without one of OPOSUM's domains, the parts of a pipeline that learn from its labels."""

from functools import cached_property
from io import StringIO
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ...models.network import get_network
from ...nn.aspects import SeedScorer
from ...nn.salience import SalienceRanker
from ..bundle.ranker import scored_reviews, train_ranker
from ..transformer.episodes import Episode, make_episodes
from ..transformer.seed_scorer import BOTH, TABLE, train_scorer


class HeldOut:
    def __init__(self, data: Path):
        self._data = data
        self._episodes: list[Episode] = []
        self._scorers: dict[str, list[SeedScorer]] = {}

    def ranker(self, domain: str) -> SalienceRanker:
        docs = [doc for other, docs in self._reviews.items() if other != domain for doc in docs]
        return train_ranker(docs, log=StringIO())

    def refit_seed_scorers(self, aspects: Any, domain: str) -> None:
        """In place, in the `mate_aspects` of an assembled pipeline, which is always the same."""
        if domain not in self._scorers:
            self._episodes = self._episodes or list(make_episodes(aspects.model, self._data))
            others = [episode for episode in self._episodes if episode.domain != domain]
            self._scorers[domain] = [train_scorer(others, view) for view in (TABLE, BOTH)]
        network = get_network(aspects.model)
        network.table_scorer, network.scorer = self._scorers[domain]

    @cached_property
    def _reviews(self) -> dict[str, list[Doc]]:
        return scored_reviews(self._data)
