"""Trains the encoder and its three listeners at once, on batches that mix every source."""

from typing import Any

import numpy as np
from spacy.language import Language
from torch import Tensor

from spacy_oposum.evaluation.train_loop import mix, train
from spacy_oposum.models.gold import Gold
from spacy_oposum.models.network import Tensors, get_network
from spacy_oposum.models.objectives import boundary_objective
from spacy_oposum.nn.losses import cosine_loss, polarity_loss, rating_loss

from .mixtures import Mixture

# The published figures were measured with these.
_BOUNDARY_WEIGHT = 2.5
_POLARITY_WEIGHT = 2.0
_RATING_WEIGHT = 0.06  # more, and clauses begin to echo their review's stars
_MEANING_WEIGHT = 1.5


def distil(nlp: Language, mixture: Mixture) -> None:
    """The pipeline keeps its config's objectives, with which a user may train it further."""
    pipes: dict[str, Any] = {name: nlp.get_pipe(name) for name in _OBJECTIVES}
    configured = {name: pipe.objective for name, pipe in pipes.items()}
    for name, pipe in pipes.items():
        pipe.objective = _OBJECTIVES[name]
    projection = get_network(pipes["mate_aspects"].model).project.requires_grad_()
    batcher = {
        "@batchers": "spacy.batch_by_words.v1",
        "size": mixture.tokens_a_step,
        "tolerance": 0.2,
        "discard_oversize": False,
    }
    train(nlp, mix(mixture.sources), batcher=batcher, max_epochs=-1)
    projection.requires_grad_(False)
    for name, pipe in pipes.items():
        pipe.objective = configured[name]


def _boundaries(outputs: Tensors, gold: Gold) -> Tensor:
    return _BOUNDARY_WEIGHT * boundary_objective(outputs, gold)


def _meanings(outputs: Tensors, gold: Gold) -> Tensor:
    """Keeps clauses and seeds in the sentence encoder's space, while the other tasks move it."""
    return _MEANING_WEIGHT * cosine_loss(*_with_targets(outputs, gold, "vectors"))


def _polarity(outputs: Tensors, gold: Gold) -> Tensor:
    of_clauses = polarity_loss(*_with_targets(outputs, gold, "polarity"))
    of_reviews = rating_loss(outputs["review"], of_clauses.new_tensor((gold.ratings() - 1) / 4))
    return _POLARITY_WEIGHT * of_clauses + _RATING_WEIGHT * of_reviews


def _with_targets(outputs: Tensors, gold: Gold, name: str) -> tuple[Tensor, Tensor]:
    return outputs[name], outputs[name].new_tensor(np.concatenate(gold.of_reviews(name)))


_OBJECTIVES = {
    "edu_segmenter": _boundaries,
    "mate_aspects": _meanings,
    "milnet_polarity": _polarity,
}
