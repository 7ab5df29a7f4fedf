"""Trains the matcher of an encoder pipeline: low-rank updates to a public sentence encoder."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from tqdm import tqdm

from spacy_oposum.models.encoder.matcher import MATCHERS, read_sentences
from spacy_oposum.models.encoder.pretrained import fetch_encoder, quiet_hub
from spacy_oposum.nn.encoder.low_rank import LowRankUpdates, encode
from spacy_oposum.nn.encoder.matcher import MatcherAdaptation
from spacy_oposum.nn.weights import dump_weights, load_weights
from spacy_oposum.training.matcher import Episode, Labelled, fit

from .corpus import Domain, each_sentence, in_turns

STEPS = {"transformer": 380, "multilingual": 260}  # as shipped: under one pass over the data
_LAYERS, _RANK = 6, 16
_SENTENCES = 64  # in a step
_RATE = 8e-4
_WRITTEN_SHARE = 0.12  # of the steps
_OTHER_LANGUAGES = 6  # turns of such a domain, for each of an English one
_COMPLAINTS = 2.5  # how much likelier a sentence with a complaint's point is to be drawn
_LONG = 200  # characters, from which a sentence is drawn less often


def train_encoder(
    name: str, coded: Sequence[Domain], written: Sequence[Domain], cache: Path, steps: int
) -> MatcherAdaptation:
    """Goes on from the last checkpoint in `cache`. At a constant rate, `steps` may grow."""
    from transformers import AutoModel, AutoTokenizer

    folder = fetch_encoder(*MATCHERS[name][:2])
    with quiet_hub():
        tokenizer = AutoTokenizer.from_pretrained(folder)
        transformer = AutoModel.from_pretrained(folder).eval().requires_grad_(False)
    device = torch.get_default_device()
    torch.manual_seed(0)
    shapes = LowRankUpdates.shapes_of(transformer, _LAYERS)
    network = MatcherAdaptation(width=transformer.config.hidden_size, shapes=shapes, rank=_RANK)
    averaged, done = deepcopy(network), 0
    saved = sorted(cache.glob(f"{name}-points-*-averaged.safetensors"))
    if saved:
        done = int(saved[-1].name.split("-")[2])
        network, averaged = (
            load_weights(MatcherAdaptation, path.read_bytes())
            for path in _checkpoint(cache, name, done)
        )

    def loss_of(episode: Episode) -> torch.Tensor:
        arrays = read_sentences(tokenizer, episode.clauses())
        tensors = {key: torch.as_tensor(array, device=device) for key, array in arrays.items()}
        with network.updates.applied_to(transformer):
            states = encode(transformer, tensors.pop("ids"), tensors.pop("windows"))
        return episode.loss(network.matcher.scorer, network.matcher(states=states, **tensors))

    episodes = islice(_episodes(coded, written, Random(done)), max(steps - done, 0))
    losses = fit(network, loss_of, episodes, lambda step: _RATE, averaged, done)
    for step, _ in enumerate(tqdm(losses, initial=done, total=steps, disable=None), done + 1):
        if step % 10 == 0:
            for path, weights in zip(
                _checkpoint(cache, name, step), (network, averaged), strict=True
            ):
                path.write_bytes(dump_weights(weights))
            for path in _checkpoint(cache, name, step - 20):
                path.unlink(missing_ok=True)
    return averaged


def _checkpoint(cache: Path, name: str, step: int) -> list[Path]:
    return [cache / f"{name}-points-{step:06}-{part}.safetensors" for part in ("last", "averaged")]


def _episodes(
    coded: Sequence[Domain], written: Sequence[Domain], random: Random
) -> Iterator[Episode]:
    """Sentences are drawn one by one, since the encoder reads each alone."""
    numbers = np.random.default_rng(random.randrange(2**32))
    foreign = [domain for domain in coded if "." in domain.name]
    sources = (
        in_turns([*coded, *foreign * (_OTHER_LANGUAGES - 1)], random),
        in_turns(written, random),
    )
    while True:
        domain = next(sources[random.random() < _WRITTEN_SHARE])
        sentences = [sentence for review in domain.reviews for sentence in each_sentence(review)]
        complaints = np.array(domain.kinds) == 0
        weights = np.array([_weight(sentence, complaints) for sentence in sentences])
        size = min(_SENTENCES, len(sentences))
        drawn = numbers.choice(len(sentences), size, replace=False, p=weights / weights.sum())
        yield Episode([sentences[i] for i in drawn], domain.described(random), domain.kinds)


def _weight(sentence: Labelled, complaints: np.ndarray) -> float:
    extents = np.frombuffer(sentence.extents, "int64")
    length = max(extents[-1] - extents[2], _LONG)
    return (_COMPLAINTS if sentence.points[0, complaints].any() else 1) * (_LONG / length) ** 2
