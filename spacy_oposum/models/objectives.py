"""What the components minimize: functions from a model's outputs and the gold to a loss."""

from functools import partial

import numpy as np
import torch
from spacy.util import registry
from torch import Tensor
from torch.nn import functional

from ..errors import OposumError
from ..nn.ragged import neighbours
from .gold import Gold, Objective
from .network import Tensors

_PRIOR_POWER = 0.7
_SHRINK = 2e-5
_SHRINK_WITH_LABELS = 4e-4  # labels are few, and easily learned by heart


@registry.misc("spacy_oposum.BoundaryObjective.v1")
def make_boundary_objective() -> Objective:
    return boundary_loss


@registry.misc("spacy_oposum.SelfTrainingObjective.v1")
def make_self_training_objective(unlabelled_weight: float = 1.0) -> Objective:
    """Learns from labelled clauses where there are any, and from the seeds elsewhere."""
    return partial(self_training_loss, unlabelled_weight=unlabelled_weight)


@registry.misc("spacy_oposum.RatingObjective.v1")
def make_rating_objective(balance: bool = True) -> Objective:
    """Learns from reviews' ratings, and from clauses' polarities where there are any.

    balance: Weigh each rating class equally, however few reviews it has.
    """
    return partial(rating_loss, balance=balance)


@registry.misc("spacy_oposum.SalienceObjective.v1")
def make_salience_objective() -> Objective:
    return salience_loss


def boundary_loss(outputs: Tensors, gold: Gold) -> Tensor:
    logits = outputs["logits"]
    targets = logits.new_tensor(gold.boundaries())[outputs["positions"]]
    known = ~targets.isnan()
    return _mean(
        functional.binary_cross_entropy_with_logits(logits[known], targets[known], reduction="none")
    )


def self_training_loss(outputs: Tensors, gold: Gold, *, unlabelled_weight: float) -> Tensor:
    """Trains the part of the logits that the seeds do not give, as a second opinion beside them.

    Copying the seeds' answer for a clause would teach it nothing new. So it learns to tell, from a
    clause's words, what the seeds say of the clauses around it.
    """
    logits, seeded = outputs["logits"], outputs["seed_logits"].detach()
    # The seeds already allow for how common each aspect is, so the learned part need not.
    alone = logits - seeded + _PRIOR_POWER * (seeded.softmax(1).mean(0) + 1e-3).log()
    targets = aspect_targets(gold, logits)
    labelled = targets.any(1)

    counts = torch.from_numpy(gold.clauses.counts).to(logits.device)
    before, after = neighbours((2 * seeded).softmax(1), counts)
    around = before + after + (neighbours(before, counts)[0] + neighbours(after, counts)[1]) / 2
    in_domain = np.repeat(np.array(gold.of_reviews("domain", 0)) == 0, gold.clauses.counts)
    unlabelled = ~labelled & around.any(1) & labelled.new_tensor(in_domain)

    def error(scores: Tensor, right: Tensor, rows: Tensor) -> Tensor:
        return _mean(functional.cross_entropy(scores[rows], right[rows], reduction="none"))

    return (
        error(logits, targets, labelled)
        + error(alone, targets, labelled)
        + unlabelled_weight * error(alone, functional.normalize(around, p=1), unlabelled)
        + (_SHRINK_WITH_LABELS if labelled.any() else _SHRINK) * outputs["squared_weights"]
    )


def aspect_targets(gold: Gold, like: Tensor) -> Tensor:
    """(clauses, aspects): each clause's gold aspects in equal shares; zeros where it has none."""
    columns = {label: i for i, label in enumerate(gold.cfg["labels"])}
    targets = np.zeros(like.shape, "float32")
    for row, aspects in enumerate(gold.of_clauses("gold_aspects")):
        for aspect in aspects or ():
            if aspect not in columns:
                raise OposumError(
                    f"A clause is labelled {aspect!r}, but the aspects are {', '.join(columns)}. "
                    "Add seeds for it, or change the label."
                )
            targets[row, columns[aspect]] = 1 / len(aspects)
    return like.new_tensor(targets)


def rating_loss(outputs: Tensors, gold: Gold, *, balance: bool) -> Tensor:
    review = outputs["review"]
    low, high = gold.cfg["rating_scale"]
    shares = (gold.ratings() - low) / (high - low)
    rated = np.flatnonzero(~np.isnan(shares) & (gold.clauses.counts > 0))
    if ((shares < 0) | (shares > 1)).any():
        raise OposumError(f"A rating is outside [{low:g}, {high:g}]. Set rating_scale to theirs.")
    losses = rating_likelihood_loss(review[rated], review.new_tensor(shares[rated]))
    if balance and (counts := np.array(gold.cfg["rating_counts"])).any():
        weights = counts.sum() / np.count_nonzero(counts) / np.maximum(counts, 0.01 * counts.sum())
        losses = losses * review.new_tensor(weights[np.rint(4 * shares[rated]).astype(int)])
    predicted, targets = _labelled(outputs["polarity"], gold, "gold_polarity")
    return _mean(losses) + _mean((predicted - targets).square())


def rating_likelihood_loss(review: Tensor, shares: Tensor) -> Tensor:
    """(reviews, classes), (reviews,) from 0 to 1 -> (reviews,) negative log-likelihoods.

    A rating that falls between two classes is shared by them, so any scale fits any classes.
    """
    classes = torch.arange(review.shape[1], device=review.device)
    targets = (1 - (shares[:, None] * classes[-1] - classes).abs()).clamp(min=0)
    return -(targets * (review + 1e-7).log()).sum(1)


def salience_loss(outputs: Tensors, gold: Gold) -> Tensor:
    predicted, targets = _labelled(outputs["salience"], gold, "gold_salience")
    return _mean(functional.binary_cross_entropy(predicted, targets, reduction="none"))


def _labelled(predicted: Tensor, gold: Gold, name: str) -> tuple[Tensor, Tensor]:
    targets = predicted.new_tensor(np.array(gold.of_clauses(name), dtype="float32"))
    return predicted[~targets.isnan()], targets[~targets.isnan()]


def _mean(losses: Tensor) -> Tensor:
    """Zero where nothing in the batch is labelled."""
    return losses.sum() / max(len(losses), 1)
