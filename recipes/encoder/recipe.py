"""Trains all that a ready pipeline adds to its public encoder: low-rank updates, and the heads."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from spacy.tokens import Doc
from thinc.util import get_torch_default_device
from torch import Tensor
from tqdm import tqdm

from spacy_oposum.models.encoder.bundled import READY, new_weights
from spacy_oposum.models.encoder.pretrained import fetch_encoder, quiet_hub
from spacy_oposum.nn.encoder.adaptation import Adaptation
from spacy_oposum.nn.weights import dump_weights, load_weights
from spacy_oposum.training.gold import labels
from spacy_oposum.training.matcher import Episode, Labelled, fit

from ..fast.opinions.episodes import choose_source, draw_episode, endless
from ..fast.points.corpus import Domain, in_turns
from ..integers import use_integers
from ..request_head import refit_requests
from .corpus import Corpus, prepare
from .joint import Encoded, JointLosses
from .spans import finish_spans, read_marked

STEPS = {"transformer": 800, "multilingual": 1200}  # where the development domains stop gaining
_RANKS, _LAYERS = {"transformer": 16, "multilingual": 24}, 12
_RATE = 8e-4
# A step has some coded domains, a written one, and the other sources: their kinds, and the tokens.
_CODED_DOMAINS, _CODED_TOKENS, _WRITTEN_TOKENS = 2, 2400, 450
_OTHERS = [
    *[("labelled", 650)] * 2,
    ("products_spans|oposum|rated", 400),
    ("written|statements|patterns", 450),
    ("requests", 250),
]
_OPINIONS, _WRITTEN = 0.5, 0.5  # the weights of those losses, against a coded domain's points
_OTHER_LANGUAGES = 4  # turns of such a coded domain, for each of an English one
_SAVE_EVERY = 50  # steps
# The learned queries remember the aspects of training. Damped, they do better on the development
# domains, and as well on the others.
_QUERY_SHARE = 0.5


def train_adaptation(name: str, data: Path, cache: Path) -> Adaptation:
    corpus = prepare(data, cache, multilingual=name == "multilingual")
    encoder = public_encoder(name)
    weights = train(name, corpus, encoder, cache)
    losses = JointLosses(weights, *encoder)
    coded = [[review.doc for review in domain.reviews] for domain in corpus.coded]
    docs = corpus.docs | {labels(each[0])["source"]: each for each in coded}
    refit_requests(weights.milnet.head.request, docs, corpus.plan, losses.run_milnet)
    if weights.graph is not None:
        finish_spans(read_marked(corpus, losses), losses)
    return calibrated(weights)


def train(name: str, corpus: Corpus, encoder: tuple[Any, Any], cache: Path) -> Adaptation:
    """Goes on from the last checkpoint in `cache`. At a constant rate, `STEPS` may grow."""
    torch.manual_seed(0)
    weights = new_weights(encoder[1], _RANKS[name], segments=name == "multilingual", layers=_LAYERS)
    averaged, done = deepcopy(weights), 0
    if saved := sorted(cache.glob(f"{name}-rank{_RANKS[name]}-*-averaged.safetensors")):
        done = int(saved[-1].name.split("-")[-2])
        paths = _checkpoint(cache, name, done)
        weights, averaged = (load_weights(Adaptation, path.read_bytes()) for path in paths)
    for each in (weights, averaged):
        each.to(encoder[1].device)
    weights.train().requires_grad_(True).mate.form_centre.requires_grad_(False)

    steps = _Steps(corpus, JointLosses(weights, *encoder), Random(done))
    trained = fit(
        weights, islice(steps, max(STEPS[name] - done, 0)), lambda _: _RATE, averaged, done
    )
    for step, _ in enumerate(
        tqdm(trained, initial=done, total=STEPS[name], disable=None), done + 1
    ):
        if step % _SAVE_EVERY == 0:
            for path, each in zip(_checkpoint(cache, name, step), (weights, averaged), strict=True):
                path.write_bytes(dump_weights(each))
            for path in _checkpoint(cache, name, step - 2 * _SAVE_EVERY):
                path.unlink(missing_ok=True)
    return averaged.eval()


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
        schemes = (scheme for entry in corpus.plan.values() for scheme in entry["schemes"])
        losses.embed_seeds(seed for scheme in schemes for _, seeds in scheme for seed in seeds)

    def __iter__(self) -> Iterator[Tensor]:
        foreign = [domain for domain in self.corpus.coded if "." in domain.name]
        coded = in_turns([*self.corpus.coded, *foreign * (_OTHER_LANGUAGES - 1)], self.random)
        for written in in_turns(self.corpus.written, self.random):
            episodes = [
                *(self._episode("coded", d, _CODED_TOKENS) for d in islice(coded, _CODED_DOMAINS)),
                self._episode("written", written, _WRITTEN_TOKENS),
            ]
            reviews = [[review.doc for review in each.reviews] for each in episodes]
            others = [self._docs(*each) for each in _OTHERS]
            read = self.losses.encode([*reviews, *others, *(e.descriptions for e in episodes)])
            points = list(map(self.losses.of_points, episodes, read, read[-len(episodes) :]))
            opinions = read[:_CODED_DOMAINS] + read[len(episodes) : -len(episodes)]
            loss = _WRITTEN * points.pop() + sum(points)
            yield loss + _OPINIONS * sum(map(self._opinions, opinions))

    def _episode(self, kind: str, domain: Domain, tokens: int) -> Episode:
        reviews: list[Labelled] = []
        while tokens > 0 and len(reviews) < len(domain.reviews):
            reviews.append(next(self.streams[f"{kind} {domain.name}"]))
            tokens -= len(reviews[-1].doc)
        # Drawn twice, a review would be its own example.
        distinct = list({id(review): review for review in reviews}.values())
        return Episode(distinct, domain.described(self.random), domain.kinds)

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


def public_encoder(name: str) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    folder = fetch_encoder(*READY[name][:2])
    with quiet_hub():
        tokenizer = AutoTokenizer.from_pretrained(folder)
        transformer = AutoModel.from_pretrained(folder, add_pooling_layer=False)
    transformer.eval().requires_grad_(False).to(get_torch_default_device())
    if transformer.device.type == "cpu":
        use_integers(transformer.encoder)
    return tokenizer, transformer


def _checkpoint(cache: Path, name: str, step: int) -> list[Path]:
    start = f"{name}-rank{_RANKS[name]}-{step:06}"
    return [cache / f"{start}-{part}.safetensors" for part in ("last", "averaged")]
