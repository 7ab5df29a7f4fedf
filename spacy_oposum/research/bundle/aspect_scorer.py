"""Fits the seed scorer on labelled reviews, under ever-changing seeds and sets of aspects.

The scorer sees only how clauses relate to seeds, so what it learns holds for other domains, and
"general" stays calibrated whether there are 3 aspects or 30, and 1 seed or 30.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import spacy
import torch
from spacy.tokens import Doc
from torch import Tensor
from torch.nn import functional

from ...models.fast import seed_matrices
from ...models.lexicon import Lexicon
from ...models.pieces import read_pieces
from ...nn.aspects import PieceMate, SeedScorer, seed_evidence
from ...pipeline.store import read_clauses
from ...seeds import Seeds, load_seeds
from ...summary.records import GENERAL
from ...training.clarity import clarity_seeds
from ...training.gold import SPANS_KEY, labels
from ...training.oposum import DOMAINS, read_oposum
from .fitting import as_tensors, fit

_EPISODES = 36  # a domain
_SHRINK = 5e-4
# Half of all clauses are general. This much less of it costs no accuracy, and finds more aspects.
_GENERAL_HANDICAP = 0.5
# Aspects that no product review discusses, to stand in for a long list of the user's.
_STRANGERS = {
    "hotels": ["rooms", "location", "food", "facilities"],
    "restaurants": ["drinks", "atmosphere", "portions", "menu", "waiting"],
    "apps": ["account", "ads", "notifications", "sync", "updates"],
}


@dataclass(frozen=True)
class Episode:
    domain: str
    evidence: Tensor  # (clauses, aspects, EVIDENCE)
    vectors: Tensor  # (clauses, width)
    right: Tensor  # (clauses, aspects)


def make_episodes(network: PieceMate, lexicon: Lexicon, data: Path) -> list[Episode]:
    nlp = spacy.blank("en")
    episodes = []
    for domain in DOMAINS:
        docs = read_oposum(nlp, data, domain, "dev")
        for seeds, scored in seed_settings(docs, domain, Random(domain)):
            episodes.append(make_episode(network, lexicon, domain, seeds, scored))
    return episodes


def make_episode(
    network: PieceMate, lexicon: Lexicon, domain: str, seeds: Seeds, docs: Sequence[Doc]
) -> Episode:
    seeds = {name: seeds.get(name, {}) for name in sorted({*seeds, GENERAL}, key=_general_last)}
    inputs = as_tensors(read_pieces(lexicon, read_clauses(docs, SPANS_KEY)))
    pieces, words, lengths = inputs["pieces"], inputs["words"], inputs["lengths"]
    vectors = network.embed(pieces, words, lengths)
    matrices = seed_matrices(network, lexicon, seeds)
    evidence = seed_evidence(
        matrices, network.table(pieces), vectors, words, lengths, inputs["counts"]
    )
    golds = [set(aspects) for doc in docs for aspects in labels(doc)["gold_aspects"]]
    right = [[name in (gold & seeds.keys() or {GENERAL}) for name in seeds] for gold in golds]
    return Episode(domain, evidence, vectors, torch.tensor(right))


def fit_scorer(episodes: Sequence[Episode], steps: int = 600) -> SeedScorer:
    torch.manual_seed(0)
    scorer = SeedScorer(width=episodes[0].vectors.shape[1])
    random = Random(0)

    def loss() -> Tensor:
        total = _SHRINK * scorer.generality.weight.square().sum()
        for episode in random.sample(episodes, 3):
            log_probabilities = scorer(episode.evidence, episode.vectors).log_softmax(1)
            right = functional.normalize(episode.right.float(), p=1)
            total = total - (right * log_probabilities).sum(1).mean() / 3
        return total

    fit(scorer, loss, steps=steps, rate=3e-2, decay=0.003, bfloat16=False)
    scorer.requires_grad_(False).generality.bias.sub_(_GENERAL_HANDICAP)
    return scorer


def seed_settings(
    docs: list[Doc], domain: str, random: Random
) -> Iterator[tuple[Seeds, list[Doc]]]:
    """Seeds as users bring them (names, a few chosen words, or by clarity), and Docs to score."""
    found = {a for doc in docs for aspects in labels(doc)["gold_aspects"] for a in aspects}
    names = sorted(found - {GENERAL})
    preset = {name.replace(" and ", " "): list(words) for name, words in load_seeds(domain).items()}
    written = {name: preset[name.lower().replace("_", " ")] for name in names}
    strangers = [(name, load_seeds(p)[name]) for p, some in _STRANGERS.items() for name in some]
    for episode in range(_EPISODES):
        scored = docs
        seeds: Seeds
        if episode % 4 == 0:
            seeds = {name: {name.lower().replace("_", " "): 1.0} for name in names}
        elif episode % 4 == 1:
            seeds = {
                name: dict.fromkeys(words[: random.choice([1, 2, 2, 3, 5, 12])], 1.0)
                for name, words in written.items()
            }
        else:  # seeds from some reviews, scored on the others
            shuffled = random.sample(docs, len(docs))
            seeds = clarity_seeds(shuffled[12:], random.choice([5, 10, 30, 30, 30]))
            scored = shuffled[:12]
            if random.random() < 0.3:
                seeds = {name: dict.fromkeys(words, 1.0) for name, words in seeds.items()}
            if random.random() < 0.3:
                del seeds[GENERAL]
        if random.random() < 0.25:
            specific = sorted(seeds.keys() - {GENERAL})
            kept = {*random.sample(specific, min(random.randint(1, 5), len(specific))), GENERAL}
            seeds = {name: words for name, words in seeds.items() if name in kept}
        elif random.random() < 0.2:
            seeds |= dict(strangers)
        yield seeds, scored


def _general_last(name: str) -> tuple[bool, str]:
    return name == GENERAL, name
