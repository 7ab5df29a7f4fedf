"""What the components minimize: functions from a model's outputs and the gold to a loss."""

from functools import partial

import numpy as np
import torch
from spacy.util import registry
from torch import Tensor
from torch.nn import functional

from ..errors import OposumError
from ..nn.losses import aspect_loss, binary_loss, polarity_loss, rating_loss, salience_loss
from ..nn.ragged import neighbours
from .gold import Gold, Objective
from .network import Tensors

# The self-training objective's values, with which the few-shot figures were measured.
_PRIOR_POWER = 0.7  # how much of each aspect's share the seeds are taken to explain
_SHRINK = 2e-5
_SHRINK_WITH_LABELS = 4e-4  # labels are few, and easily learned by heart
_SHARPENING = 2  # of the seeds' logits, before they teach the clauses around them

_RAREST_ASPECT = 1e-3  # keeps the logarithm of an aspect's share finite
_RAREST_RATING = 0.01  # a smaller share of the reviews counts as this one, which caps its weight


@registry.misc("spacy_oposum.BoundaryObjective.v1")
def make_boundary_objective() -> Objective:
    """Learns at which tokens the gold clauses start."""
    return boundary_objective


@registry.misc("spacy_oposum.SelfTrainingObjective.v1")
def make_self_training_objective(unlabelled_weight: float = 1.0) -> Objective:
    """Learns from labelled clauses where there are any, and from the seeds elsewhere."""
    return partial(self_training_objective, unlabelled_weight=unlabelled_weight)


@registry.misc("spacy_oposum.RatingObjective.v1")
def make_rating_objective(balance: bool = True, rating_weight: float = 1.0) -> Objective:
    """Learns from reviews' ratings, and from clauses' polarities by labels or a teacher.

    balance: Weigh each rating class equally, however few reviews it has.
    rating_weight: Of the ratings against the clauses. At 1, clauses echo their review's stars.
    """
    return partial(rating_objective, balance=balance, rating_weight=rating_weight)


@registry.misc("spacy_oposum.SalienceObjective.v1")
def make_salience_objective() -> Objective:
    """Learns from each clause's `gold_salience`."""
    return salience_objective


def boundary_objective(outputs: Tensors, gold: Gold) -> Tensor:
    """From the gold clauses or, where the Docs have them, from each token's `gold_boundaries`."""
    targets = outputs["logits"].new_tensor(gold.boundaries())[outputs["positions"]]
    loss = binary_loss(outputs["logits"], targets)
    if "ending_logits" in outputs:
        return loss + binary_loss(outputs["ending_logits"], targets)
    return loss


def self_training_objective(outputs: Tensors, gold: Gold, *, unlabelled_weight: float) -> Tensor:
    """Trains the part of the logits that the seeds do not give, as a second opinion beside them.

    Copying the seeds' answer for a clause would teach it nothing new. So it learns to tell, from a
    clause's words, what the seeds say of the clauses around it.
    """
    logits, seeded = outputs["logits"], outputs["seed_logits"].detach()
    # The seeds already allow for how common each aspect is, so the learned part need not.
    alone = logits - seeded + _PRIOR_POWER * (seeded.softmax(1).mean(0) + _RAREST_ASPECT).log()
    targets = aspect_targets(gold, logits)
    labelled = targets.any(1)

    counts = torch.from_numpy(gold.clauses.counts).to(logits.device)
    before, after = neighbours((_SHARPENING * seeded).softmax(1), counts)
    around = before + after + (neighbours(before, counts)[0] + neighbours(after, counts)[1]) / 2
    in_domain = np.repeat(np.array(gold.of_reviews("domain", 0)) == 0, gold.clauses.counts)
    unlabelled = ~labelled & around.any(1) & labelled.new_tensor(in_domain)

    def error(scores: Tensor, right: Tensor, rows: Tensor) -> Tensor:
        return aspect_loss(scores[rows], right[rows])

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


def rating_objective(
    outputs: Tensors, gold: Gold, *, balance: bool, rating_weight: float
) -> Tensor:
    review = outputs["review"]
    low, high = gold.cfg["rating_scale"]
    shares = (gold.ratings() - low) / (high - low)
    if ((shares < 0) | (shares > 1)).any():
        raise OposumError(f"A rating is outside [{low:g}, {high:g}]. Set rating_scale to theirs.")
    shares[gold.clauses.counts == 0] = np.nan
    weights = np.ones(len(shares))
    if balance and (counts := np.array(gold.cfg["rating_counts"])).any():
        floored = np.maximum(counts, _RAREST_RATING * counts.sum())
        classes = np.rint((len(counts) - 1) * np.nan_to_num(shares)).astype(int)
        weights = (counts.sum() / np.count_nonzero(counts) / floored)[classes]
    of_reviews = rating_loss(review, review.new_tensor(shares), review.new_tensor(weights))
    polarity, given = _labelled(outputs["polarity"], gold, "gold_polarity")
    _, taught = _labelled(polarity, gold, "teacher_polarity")
    loss = rating_weight * of_reviews + polarity_loss(polarity, given.where(~given.isnan(), taught))
    if "request" in outputs:
        request, taught = _labelled(outputs["request"], gold, "teacher_request")
        loss = loss + binary_loss(request, taught.sigmoid())
    return loss


def salience_objective(outputs: Tensors, gold: Gold) -> Tensor:
    return salience_loss(*_labelled(outputs["salience"], gold, "gold_salience"))


def _labelled(predicted: Tensor, gold: Gold, name: str) -> tuple[Tensor, Tensor]:
    return predicted, predicted.new_tensor(np.array(gold.of_clauses(name), dtype="float32"))
