"""Trains a point matcher on episodes: some labelled reviews of one domain, and its codebook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc, Span
from torch import nn

from ..models.clauses import Clauses, extents_of
from ..models.network import ClauseModel, Tensors, get_network
from ..models.sentences import sentence_starts
from ..nn.points import PointLabels, PointScorer, matching_loss


class Labelled(NamedTuple):
    """A review, or a part of one, with a row of labels for each of its sentences."""

    doc: Doc
    extents: bytes  # of its clauses
    counts: np.ndarray  # (sentences,) clauses in each
    points: np.ndarray  # (sentences, points)
    gates: np.ndarray  # (sentences, GATES)


class Episode(NamedTuple):
    reviews: Sequence[Labelled]
    descriptions: Sequence[Doc]  # one for each point
    kinds: Sequence[int]  # of each point

    def clauses(self) -> Clauses:
        return with_descriptions([review[:2] for review in self.reviews], self.descriptions)

    def loss(self, scorer: PointScorer, outputs: Tensors) -> torch.Tensor:
        vectors, count = outputs["vectors"], len(self.kinds)
        columns = [np.concatenate(column) for column in list(zip(*self.reviews, strict=True))[2:]]
        labels = [torch.as_tensor(each, device=vectors.device) for each in (*columns, self.kinds)]
        gates = outputs["gates"][:-count]
        return matching_loss(
            scorer, vectors[:-count], gates, vectors[-count:], PointLabels(*labels)
        )


def with_descriptions(reviews: Sequence[tuple[Doc, bytes]], descriptions: Sequence[Doc]) -> Clauses:
    """The reviews' clauses, by their extents, and then the descriptions."""
    whole = [(doc, extents_of([Span(doc, 0, len(doc))])) for doc in descriptions]
    clauses = Clauses.from_extents(*map(list, zip(*reviews, *whole, strict=True)))
    return replace(clauses, values={"starts": sentence_starts(clauses)})


def draw(reviews: Sequence[Labelled], sentences: int, random: Random) -> list[Labelled]:
    """Whole reviews, until they hold so many sentences."""
    drawn = random.sample(reviews, min(len(reviews), sentences))
    return drawn[: np.cumsum([len(r.counts) for r in drawn]).searchsorted(sentences) + 1]


def episode_loss(model: ClauseModel, episode: Episode) -> torch.Tensor:
    return episode.loss(get_network(model).scorer, run_matcher(model, episode.clauses()))


def run_matcher(model: ClauseModel, clauses: Clauses) -> Tensors:
    """With gradients, which Thinc's wrapper would keep to itself."""
    network, arrays = get_network(model), model.get_ref("reader").predict(clauses)
    device = network.scorer.scale.device
    return network(**{name: torch.as_tensor(each, device=device) for name, each in arrays.items()})


def fit(
    network: nn.Module,
    losses: Iterable[torch.Tensor],
    rate: Callable[[int], float],
    averaged: nn.Module,
    first_step: int = 0,
) -> Iterator[float]:
    """A step for each loss. `averaged` follows the mean of the weights over the last fifth or so.

    One domain makes each step's gradient noisy, and the mean carries better to other domains.
    """
    parameters = list(network.parameters())
    optimizer = torch.optim.AdamW(parameters, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    for step, loss in enumerate(losses, first_step + 1):
        optimizer.param_groups[0]["lr"] = rate(step) * min(1, (step - first_step) / 15)
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        with torch.no_grad():
            for mean, weights in zip(averaged.parameters(), parameters, strict=True):
                mean.lerp_(weights, min(1, 5 / step))
        yield loss.item()
