"""Fits the linear correction of `ContextMate` or `EncoderMate` to labels, to convergence."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import minibatch
from torch import Tensor

from ..models.network import get_network
from ..nn.fast.opinions import corrected
from ..pipeline.aspects import MateAspects
from .objective import LABEL_WEIGHT, clause_chances, opinion_loss
from .targets import Targets

# Chosen with 200 training rows of a labelled set at a time, on development and other training rows.
_MENTION_SPREAD, _SIGN_SPREAD, _BIAS_SPREAD = 2.2, 1.0, 1.4  # of each weight's normal prior
_STEPS = 40

_BATCH_DOCS = 128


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

    def rows(self, chosen: np.ndarray) -> "FrozenClauses":
        return FrozenClauses._make(part[torch.from_numpy(chosen)] for part in self)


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
    clauses: FrozenClauses, columns: list[int], targets: Targets, start: Correction
) -> Correction:
    """The likeliest one near `start`. Only the targets' aspects, at `columns`, change."""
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
        logits, signs = corrected(clauses.seed_logits, clauses.seed_signs, clauses.phrases, learned)
        outputs = {"logits": logits, "seed_logits": clauses.seed_logits, "opinion_chances": signs}
        error = opinion_loss(clause_chances(outputs)[:, columns], targets, LABEL_WEIGHT)
        total = error + sum(step.square().sum() for step in steps) / 2
        total.backward()
        return total.detach()

    optimizer = torch.optim.LBFGS(
        steps, max_iter=_STEPS, history_size=10, line_search_fn="strong_wolfe"
    )
    optimizer.step(loss)
    with torch.no_grad():
        return moved()
