"""Trains the encoder and its three listeners at once, on batches that mix every source."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from ...models.gold import Gold
from ...models.network import Tensors, get_network
from ...models.objectives import rating_likelihood_loss
from ...training.gold import to_example
from .lessons import Source

_BOUNDARY_WEIGHT = 2.5
_POLARITY_WEIGHT = 2.0
_RATING_WEIGHT = 0.06  # more, and clauses begin to echo their review's stars
_MEANING_WEIGHT = 1.5


def fine_tune(nlp: Language, sources: Sequence[Source], steps: int) -> None:
    objectives = {
        "edu_segmenter": _boundary_loss,
        "mate_aspects": _meaning_loss,
        "milnet_polarity": _polarity_loss,
    }
    pipes: dict[str, Any] = {name: nlp.get_pipe(name) for name in ("transformer", *objectives)}
    configured = {name: pipes[name].objective for name in objectives}
    for name, objective in objectives.items():
        pipes[name].objective = objective
    projection = get_network(pipes["mate_aspects"].model).project.requires_grad_()
    optimizer = nlp.create_optimizer()
    streams = [_batches(source, Random(number)) for number, source in enumerate(sources)]
    recent = dict.fromkeys(objectives, 0.0)
    for step in (progress := trange(steps, desc="Training", mininterval=20, delay=5)):
        examples = [to_example(doc) for stream in streams for doc in next(stream)]
        losses: dict[str, float] = {}
        for pipe in pipes.values():
            pipe.update(examples, losses=losses)
        for pipe in pipes.values():
            pipe.finish_update(optimizer)
        optimizer.step_schedules()
        for name in recent:
            recent[name] += (losses[name] - recent[name]) / min(step + 1, 50)
        progress.set_postfix(recent, refresh=False)
    projection.requires_grad_(False)
    for name, objective in configured.items():
        pipes[name].objective = objective


def _batches(source: Source, random: Random) -> Iterator[list[Doc]]:
    """A lesson longer than a step's share is paid for by the steps after it."""
    credit = source.tokens_a_step
    batch: list[Doc] = []
    while True:
        for doc in random.sample(source.lessons, len(source.lessons)):
            batch.append(doc)
            credit -= len(doc)
            while credit <= 0:
                yield batch
                batch, credit = [], credit + source.tokens_a_step


def _boundary_loss(outputs: Tensors, gold: Gold) -> Tensor:
    targets = _targets(gold, "boundaries", outputs["logits"])[outputs["positions"]]
    known = ~targets.isnan()
    losses = functional.binary_cross_entropy_with_logits(
        outputs["logits"][known], targets[known], reduction="none"
    )
    return _BOUNDARY_WEIGHT * _mean(losses)


def _meaning_loss(outputs: Tensors, gold: Gold) -> Tensor:
    """Keeps clauses and seeds in the sentence encoder's space, while the other tasks move it."""
    targets = _targets(gold, "vectors", outputs["vectors"])
    known = ~targets[:, 0].isnan()
    cosines = functional.cosine_similarity(outputs["vectors"][known], targets[known])
    return _MEANING_WEIGHT * _mean(1 - cosines)


def _polarity_loss(outputs: Tensors, gold: Gold) -> Tensor:
    targets = _targets(gold, "polarity", outputs["polarity"])
    known = ~targets.isnan()
    errors = (outputs["polarity"][known] - targets[known]).square()
    shares = targets.new_tensor((gold.ratings() - 1) / 4)
    rated = ~shares.isnan()
    surprise = rating_likelihood_loss(outputs["review"][rated], shares[rated])
    return _POLARITY_WEIGHT * _mean(errors) + _RATING_WEIGHT * _mean(surprise)


def _targets(gold: Gold, name: str, like: Tensor) -> Tensor:
    return like.new_tensor(np.concatenate(gold.of_reviews(name)))


def _mean(losses: Tensor) -> Tensor:
    return losses.sum() / max(len(losses), 1)
