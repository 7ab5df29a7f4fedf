"""Trains all that a ready pipeline adds to its public encoder: low-rank updates, and the heads."""

from collections import deque
from collections.abc import Iterator
from copy import deepcopy
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from spacy.tokens import Doc
from torch import Tensor
from tqdm import tqdm

from spacy_oposum.models.encoder.bundled import READY, new_weights
from spacy_oposum.models.encoder.pretrained import fetch_encoder, quiet_hub
from spacy_oposum.nn.encoder.adaptation import Adaptation
from spacy_oposum.nn.weights import dump_weights, load_weights
from spacy_oposum.training.gold import labels
from spacy_oposum.training.matcher import Episode, fit

from ..integers import use_integers
from ..opinions.episodes import choose_source, draw_episode, endless
from ..points.corpus import Domain, in_turns
from .corpus import Corpus, prepare
from .joint import Encoded, JointLosses
from .spans import finish_spans, read_marked

ROUNDS = {"transformer": 380, "multilingual": 230}
_RANKS = {"transformer": 16, "multilingual": 48}
_RATE = 8e-4
# A round has a step on a coded domain, and one on the other sources: their kinds, and the tokens.
_CODED_TOKENS = 1250
_OTHERS = [
    *[("labelled", 110)] * 4,
    ("products_spans|oposum", 110),
    ("rated", 10),
    ("written", 80),
    ("requests|patterns", 80),
    ("statements", 30),
]
_WRITTEN_TOKENS, _WRITTEN_EVERY = 450, 4  # of a written domain's points, in every nth round
_OTHER_LANGUAGES = 5  # turns of such a coded domain, for each of an English one
# The heads cost little and start from nothing, so they also learn from earlier rounds' states.
_REPLAYS, _KEPT_ROUNDS = 3, 300
_STEPS = 2 + _REPLAYS  # in a round
_SAVE_EVERY = 10  # rounds
# The learned queries remember the aspects of training. Damped, they do better on the development
# domains, and as well on the others.
_QUERY_SHARE = 0.5


def train_adaptation(name: str, data: Path, cache: Path) -> Adaptation:
    corpus = prepare(data, cache, multilingual=name == "multilingual")
    weights = train(name, corpus, cache, ROUNDS[name])
    if weights.graph is not None:
        losses = JointLosses(weights, *_public_encoder(name))
        finish_spans(read_marked(corpus, losses), losses)
    return calibrated(weights)


def train(name: str, corpus: Corpus, cache: Path, rounds: int) -> Adaptation:
    """Goes on from the last checkpoint in `cache`. At a constant rate, `rounds` may grow."""
    tokenizer, transformer = _public_encoder(name)
    torch.manual_seed(0)
    weights = new_weights(transformer, _RANKS[name], segments=name == "multilingual")
    averaged, done = deepcopy(weights), 0
    if saved := sorted(cache.glob(f"{name}-*-averaged.safetensors")):
        done = int(saved[-1].name.split("-")[-2])
        paths = _checkpoint(cache, name, done)
        weights, averaged = (load_weights(Adaptation, path.read_bytes()) for path in paths)
    weights.train().requires_grad_(True).mate.form_centre.requires_grad_(False)

    steps = _Steps(corpus, JointLosses(weights, tokenizer, transformer), Random(done))
    losses = islice(steps, _STEPS * max(rounds - done, 0))
    trained = fit(weights, losses, lambda step: _RATE, averaged, _STEPS * done)
    each_round = islice(trained, _STEPS - 1, None, _STEPS)
    for round, _ in enumerate(tqdm(each_round, initial=done, total=rounds, disable=None), done + 1):
        if round % _SAVE_EVERY == 0:
            for path, each in zip(
                _checkpoint(cache, name, round), (weights, averaged), strict=True
            ):
                path.write_bytes(dump_weights(each))
            for path in _checkpoint(cache, name, round - 2 * _SAVE_EVERY):
                path.unlink(missing_ok=True)
    return averaged


def calibrated(weights: Adaptation) -> Adaptation:
    """In place."""
    weights.mate.attention.key.weight.data *= _QUERY_SHARE
    return weights


def packed(adaptation: Adaptation) -> bytes:
    return dump_weights(adaptation.half())


class _Steps:
    """Each step's loss, without end."""

    def __init__(self, corpus: Corpus, losses: JointLosses, random: Random):
        self.corpus, self.losses, self.random = corpus, losses, random
        self.streams: dict[str, Iterator[Any]] = {
            **{source: endless(docs, random) for source, docs in corpus.docs.items()},
            **{f"coded {d.name}": endless(d.reviews, random) for d in corpus.coded},
            **{f"written {d.name}": endless(d.reviews, random) for d in corpus.written},
        }
        self.kept: deque[list[Encoded]] = deque(maxlen=_KEPT_ROUNDS)

    def __iter__(self) -> Iterator[Tensor]:
        foreign = [domain for domain in self.corpus.coded if "." in domain.name]
        coded = in_turns([*self.corpus.coded, *foreign * (_OTHER_LANGUAGES - 1)], self.random)
        written = in_turns(self.corpus.written, self.random)
        for round in count():
            loss, read = self._points("coded", next(coded), _CODED_TOKENS)
            yield loss + self._opinions(read)
            others = self.losses.encode([self._docs(*each) for each in _OTHERS])
            loss = sum(map(self._opinions, others))
            if round % _WRITTEN_EVERY == 0:
                loss += self._points("written", next(written), _WRITTEN_TOKENS)[0]
            yield loss
            self.kept.append([x._replace(states=x.states.detach().half()) for x in (read, *others)])
            for _ in range(_REPLAYS):
                rounds = self.random.choices(self.kept, k=1 + len(_OTHERS))
                yield sum(self._opinions(each[place]) for place, each in enumerate(rounds))

    def _points(self, kind: str, domain: Domain, tokens: int) -> tuple[Tensor, Encoded]:
        reviews = []
        while tokens > 0:
            reviews.append(next(self.streams[f"{kind} {domain.name}"]))
            tokens -= len(reviews[-1].doc)
        episode = Episode(reviews, domain.described(self.random), domain.kinds)
        both = self.losses.encode([[review.doc for review in reviews], episode.descriptions])
        return self.losses.of_points(episode, torch.cat([x.states for x in both])), both[0]

    def _docs(self, kinds: str, tokens: int) -> list[Doc]:
        stream, docs = self.streams[choose_source(self.corpus.plan, kinds, self.random)], []
        while tokens > 0:
            docs.append(next(stream))
            tokens -= len(docs[-1])
        return docs

    def _opinions(self, encoded: Encoded) -> Tensor:
        golds = list(map(labels, encoded.docs))
        episode = draw_episode(self.corpus.plan[golds[0]["source"]], golds, self.random)
        return self.losses.of_opinions(encoded, episode)


def _public_encoder(name: str) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    folder = fetch_encoder(*READY[name][:2])
    with quiet_hub():
        tokenizer = AutoTokenizer.from_pretrained(folder)
        transformer = AutoModel.from_pretrained(folder, add_pooling_layer=False)
    transformer.eval().requires_grad_(False).to(torch.get_default_device())
    if transformer.device.type == "cpu":
        use_integers(transformer.encoder)
    return tokenizer, transformer


def _checkpoint(cache: Path, name: str, round: int) -> list[Path]:
    return [cache / f"{name}-{round:06}-{part}.safetensors" for part in ("last", "averaged")]
