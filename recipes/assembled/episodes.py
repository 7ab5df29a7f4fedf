"""What a seed scorer learns from: labelled reviews under ever-changing seeds and sets of aspects.

The scorer sees only how clauses relate to seeds, so what it learns holds for other domains, and
"general" stays calibrated whether there are 3 aspects or 30, and 1 seed or 30.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import spacy
import torch
from spacy.tokens import Doc
from thinc.api import Model, xp2torch
from torch import Tensor
from torch.nn import functional

from spacy_oposum.evaluation.corpora.oposum import DOMAINS, read_oposum
from spacy_oposum.models.encoder.listening import encode_texts, lexicon_of
from spacy_oposum.models.fast.pieces import seed_arrays
from spacy_oposum.models.network import get_network
from spacy_oposum.pipeline.store import read_clauses
from spacy_oposum.seeds import Seeds, load_seeds
from spacy_oposum.stored.state_mate import View
from spacy_oposum.summary.records import GENERAL
from spacy_oposum.training.clarity import clarity_seeds
from spacy_oposum.training.gold import SPANS_KEY, labels

_EPISODES = 36  # a domain; a multiple of the seed scorer's batch
# Aspects that no product review discusses, to stand in for a long list of the user's.
_STRANGERS = {
    "hotels": ["rooms", "location", "food", "facilities"],
    "restaurants": ["drinks", "atmosphere", "portions", "menu", "waiting"],
    "apps": ["account", "ads", "notifications", "sync", "updates"],
}


class Episode(NamedTuple):
    domain: str
    views: tuple[View, View]  # what `table_scorer` reads, and what `scorer` does
    targets: Tensor  # (clauses, aspects); a row sums to 1


@torch.no_grad()
def make_episodes(model: Model, data: Path) -> Iterator[Episode]:
    """`model` is that of a listening `mate_aspects`."""
    (reader,) = model.get_ref("reader").layers
    network = get_network(model)
    for domain in DOMAINS:
        dev = read_oposum(spacy.blank("en"), data, domain, "dev")
        settings = list(_seed_settings(dev, domain, Random(domain)))
        texts = sorted({text for seeds, _ in settings for each in seeds.values() for text in each})
        states = dict(zip(texts, encode_texts(reader, texts, is_train=False), strict=True))
        for given, docs in settings:
            seeds = {a: given.get(a, {}) for a in [*sorted(given.keys() - {GENERAL}), GENERAL]}
            arrays = reader.predict(read_clauses(docs, SPANS_KEY)) | seed_arrays(
                lexicon_of(reader), seeds
            )
            arrays["seed_states"] = reader.ops.xp.stack(
                [states[text] for each in seeds.values() for text in each]
            )
            inputs = {name: xp2torch(a, device=network.share.device) for name, a in arrays.items()}
            golds = [set(aspects) for doc in docs for aspects in labels(doc)["gold_aspects"]]
            right = [[a in (gold & seeds.keys() or {GENERAL}) for a in seeds] for gold in golds]
            targets = functional.normalize(network.share.new_tensor(right), p=1)
            yield Episode(domain, network.read(**inputs), targets)


def _seed_settings(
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
