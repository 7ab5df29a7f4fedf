"""Fits an assembled pipeline's seed scorer, in the way that the bundled one is fitted."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import xp2torch

from ...models.listeners import seed_arrays
from ...models.listening import encode_texts
from ...models.network import get_network, set_network
from ...nn.aspects import SeedScorer
from ...pipeline.store import read_clauses
from ...seeds import Seeds
from ...summary.records import GENERAL
from ...training.gold import SPANS_KEY, labels
from ...training.oposum import DOMAINS, read_oposum
from ..bundle.aspect_scorer import Episode, fit_scorer, seed_settings
from ..bundle.held_out import HeldOut

_SHARE_BESIDE_BUNDLED = 0.7


def fit_seed_scorer(nlp: Language, data: Path) -> None:
    network = _network(nlp, "mate_aspects")
    network.scorer.load_state_dict(fit_scorer(make_episodes(nlp, data)).state_dict())
    network.share.fill_(_SHARE_BESIDE_BUNDLED if nlp.lang == "en" else 1)


class HeldOutAssembled:
    """Refits, in place, the parts of an English pipeline that learn from OPOSUM's judgments."""

    def __init__(self, nlp: Language, data: Path, bundled: HeldOut):
        self._nlp, self._data, self._bundled = nlp, data, bundled
        self._ranker = _network(nlp, "opinion_summarizer")
        self._scorers: dict[str, SeedScorer] = {}

    def refit(self, domain: str | None, *, ranker: bool) -> None:
        """Without the domain's labels. The ranker is the pipeline's own unless asked for."""
        chosen = self._ranker
        if domain is not None:
            bundled = self._bundled.pipeline(domain, domain, ranker=ranker)
            network = _network(self._nlp, "mate_aspects")
            table_scorer = _network(bundled, "mate_aspects").scorer
            network.table_scorer.load_state_dict(table_scorer.state_dict())
            if domain not in self._scorers:
                others = [episode for episode in self._episodes if episode.domain != domain]
                self._scorers[domain] = fit_scorer(others)
            network.scorer.load_state_dict(self._scorers[domain].state_dict())
            if ranker:
                chosen = _network(bundled, "opinion_summarizer")
        set_network(_model(self._nlp, "opinion_summarizer"), chosen)

    @cached_property
    def _episodes(self) -> list[Episode]:
        return make_episodes(self._nlp, self._data)


def make_episodes(nlp: Language, data: Path) -> list[Episode]:
    (reader,) = _model(nlp, "mate_aspects").get_ref("reader").layers
    episodes = []
    for domain in DOMAINS:
        docs = read_oposum(spacy.blank("en"), data, domain, "dev")
        settings = list(seed_settings(docs, domain, Random(domain)))
        texts = sorted(
            {text for seeds, _ in settings for words in seeds.values() for text in words}
        )
        states = dict(zip(texts, encode_texts(reader, texts, is_train=False), strict=True))
        episodes += [_episode(nlp, domain, seeds, scored, states) for seeds, scored in settings]
    return episodes


@torch.no_grad()
def _episode(
    nlp: Language, domain: str, seeds: Seeds, docs: Sequence[Doc], states: Mapping[str, Any]
) -> Episode:
    (reader,) = _model(nlp, "mate_aspects").get_ref("reader").layers
    network = _network(nlp, "mate_aspects")
    seeds = {name: seeds.get(name, {}) for name in [*sorted(seeds.keys() - {GENERAL}), GENERAL]}
    arrays = reader.predict(read_clauses(docs, SPANS_KEY)) | seed_arrays(reader, seeds)
    arrays["seed_states"] = reader.ops.xp.stack([states[w] for ws in seeds.values() for w in ws])
    device = network.share.device
    _, view = network.read(**{name: xp2torch(a, device=device) for name, a in arrays.items()})
    golds = [set(aspects) for doc in docs for aspects in labels(doc)["gold_aspects"]]
    right = [[name in (gold & seeds.keys() or {GENERAL}) for name in seeds] for gold in golds]
    return Episode(domain, view.evidence.cpu(), view.vectors.cpu(), torch.tensor(right))


def _model(nlp: Language, component: str) -> Any:
    return nlp.get_pipe(component).model  # type: ignore[attr-defined]


def _network(nlp: Language, component: str) -> Any:
    return get_network(_model(nlp, component))
