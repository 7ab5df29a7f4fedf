"""Fits the linear correction of `ContextMate` or `EncoderMate` to labels of whole reviews."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import minibatch
from torch import Tensor

from ..models.network import get_network
from ..nn.fast.opinions import corrected
from ..nn.ragged import group_of_row, group_sum
from ..pipeline.aspects import MateAspects

# Chosen with 200 training rows of a labelled set at a time, on development and other training rows.
_MENTION_SPREAD, _SIGN_SPREAD, _BIAS_SPREAD = 2.2, 1.0, 1.4  # of each weight's normal prior
# Of a filled cell against an empty one. Below 1, since a clause counts well under even odds.
_LABEL_WEIGHT = 0.7
_STEPS = 40

_BATCH_DOCS = 128
_EPSILON = 1e-5


class Correction(NamedTuple):
    classifier: Tensor  # (3, aspects, features)
    bias: Tensor  # (3, aspects)

    @classmethod
    def of(cls, pipe: MateAspects) -> "Correction":
        network = get_network(pipe.model)
        return cls(network.classifier.detach().clone(), network.bias.detach().clone())

    def put_in(self, pipe: MateAspects) -> None:
        get_network(pipe.model).load_state_dict(self._asdict(), strict=False)


class FrozenClauses(NamedTuple):
    """What the network's frozen part makes of some reviews' clauses."""

    features: Tensor
    seed_logits: Tensor
    seed_signs: Tensor
    phrases: Tensor
    counts: Tensor  # (reviews,): the clauses of each

    def of_reviews(self, chosen: np.ndarray) -> "FrozenClauses":
        reviews = torch.from_numpy(chosen)
        clauses = reviews[group_of_row(self.counts)]
        return FrozenClauses._make([*(part[clauses] for part in self[:-1]), self.counts[reviews]])


@torch.no_grad()
def read_frozen(pipe: MateAspects, docs: Sequence[Doc]) -> FrozenClauses:
    network, batches = get_network(pipe.model).eval(), []
    for batch in minibatch(docs, _BATCH_DOCS):
        arrays = pipe.model.get_ref("reader").predict(pipe.read(batch))
        inputs = {name: torch.tensor(array) for name, array in arrays.items()}
        known = inputs | network(**inputs, with_features=True)
        batches.append([known[name] for name in FrozenClauses._fields])
    return FrozenClauses(*map(torch.cat, zip(*batches, strict=True)))


def fit_correction(
    clauses: FrozenClauses, columns: list[int], signs: np.ndarray, start: Correction
) -> Correction:
    """The likeliest correction near `start`, if a review says whatever any of its clauses says.

    signs: (reviews, columns, signs), the labels of the aspects at `columns`. No other changes.
    """
    said = torch.from_numpy(signs)
    # From the mean clause, so that the bias alone learns how common a label is.
    mean = clauses.features.mean(0)
    spreads = torch.tensor([_MENTION_SPREAD, _SIGN_SPREAD, _SIGN_SPREAD])[:, None, None]
    steps = [torch.zeros_like(part[:, columns]).requires_grad_() for part in start]

    def moved() -> Correction:
        classifier, bias = start.classifier.clone(), start.bias.clone()
        classifier[:, columns] += spreads * steps[0]
        bias[:, columns] += _BIAS_SPREAD * steps[1] - (spreads * steps[0]) @ mean
        return Correction(classifier, bias)

    def loss() -> Any:
        optimizer.zero_grad()
        classifier, bias = moved()
        learned = bias[:, None] + clauses.features @ classifier.mT
        _, chances = corrected(clauses.seed_logits, clauses.seed_signs, clauses.phrases, learned)
        silent = group_sum((-chances[:, columns] * (1 - _EPSILON)).log1p(), clauses.counts)
        spoken = (_EPSILON - silent.expm1()).log()
        likelihood = torch.where(said, _LABEL_WEIGHT * spoken, silent).sum()
        total = sum(step.square().sum() for step in steps) / 2 - likelihood
        total.backward()
        return total.detach()

    optimizer = torch.optim.LBFGS(
        steps, max_iter=_STEPS, history_size=10, line_search_fn="strong_wolfe"
    )
    optimizer.step(loss)
    with torch.no_grad():
        return moved()
