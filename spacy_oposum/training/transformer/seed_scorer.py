"""Fits an assembled pipeline's seed scorer, as the bundled one is fitted, on both its views."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import torch
from spacy.language import Language

from ...corpora.gold import SPANS_KEY, labels
from ...corpora.oposum import DOMAINS, read_oposum
from ...models.listeners import seed_arrays
from ...models.listening import encode_texts
from ...models.network import get_network
from ...pipeline.store import read_clauses
from ...summary.records import GENERAL
from ..bundle.aspect_scorer import Episode, seed_settings, fit_scorer


def fit_seed_scorer(nlp: Language, data: Path) -> None:
    pass


@torch.no_grad()
def episode(nlp, domain, seeds, docs, states) -> Episode:
    model = nlp.get_pipe("mate_aspects").model
    (reader,) = model.get_ref("reader").layers
    seeds = {**{a: w for a, w in seeds.items() if a != GENERAL}, GENERAL: seeds.get(GENERAL, {})}
    arrays = reader.predict(read_clauses(docs, SPANS_KEY)) | seed_arrays(reader, seeds)
    arrays["seed_states"] = reader.ops.xp.stack([states[w] for ws in seeds.values() for w in ws])
    evidence, *vectors = get_network(model).read(**{k: torch.as_tensor(a) for k, a in arrays.items()})
    golds = [set(aspects) for doc in docs for aspects in labels(doc)["gold_aspects"]]
    right = [[name in (gold & seeds.keys() or {GENERAL}) for name in seeds] for gold in golds]
    return Episode(domain, evidence, torch.cat(vectors, 1), torch.tensor(right))
