"""The losses. A target that is NaN is unknown and left out; a mean over nothing is zero."""

import torch
from torch import Tensor
from torch.nn import functional

_TINY = 1e-7  # keeps a logarithm finite


def binary_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy. (rows,) twice; a target is a probability, as that a clause starts there."""
    pairs = _known(logits, targets)
    return _mean(functional.binary_cross_entropy_with_logits(*pairs, reduction="none"))


def aspect_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy. (clauses, aspects) twice; a row of targets sums to 1."""
    return _mean(functional.cross_entropy(*_known(logits, targets), reduction="none"))


def polarity_loss(polarity: Tensor, targets: Tensor) -> Tensor:
    """Squared error. (clauses,) twice"""
    return _mean(functional.mse_loss(*_known(polarity, targets), reduction="none"))


def rating_likelihood_loss(review: Tensor, shares: Tensor) -> Tensor:
    """(reviews, classes), (reviews,) from 0 to 1 -> (reviews,) negative log-likelihoods.

    A rating that falls between two classes is shared by them, so any scale fits any classes.
    """
    classes = torch.arange(review.shape[1], device=review.device)
    targets = (1 - (shares[:, None] * classes[-1] - classes).abs()).clamp(min=0)
    return -(targets * (review + _TINY).log()).sum(1)


def rating_loss(review: Tensor, shares: Tensor, weights: Tensor | float = 1.0) -> Tensor:
    """The mean of the same, with each review's weight."""
    return _mean((weights * rating_likelihood_loss(review, shares.nan_to_num()))[~shares.isnan()])


def salience_loss(salience: Tensor, targets: Tensor) -> Tensor:
    """(clauses,) twice; a target is the share of readers who picked the clause."""
    return _mean(functional.binary_cross_entropy(*_known(salience, targets), reduction="none"))


def reconstruction_loss(reconstructions: Tensor, vectors: Tensor, negatives: Tensor) -> Tensor:
    """sum_s sum_n max(0, 1 - r_s v_s + r_s v_n) (Angelidis and Lapata 2018, equation 6).

    By cosine, with v as fixed targets. (clauses, width) twice, and (clauses, negatives) rows of
    `vectors`.
    """
    cosines = functional.normalize(reconstructions) @ functional.normalize(vectors.detach()).T
    return (1 - cosines.diagonal()[:, None] + cosines.gather(1, negatives)).relu().sum()


def uniqueness_loss(dictionary: Tensor) -> Tensor:
    """||A A' - I|| for rows of unit length (He et al. 2017), which keeps topics apart."""
    identity = torch.eye(len(dictionary), device=dictionary.device)
    return (dictionary @ dictionary.T - identity).norm()


def _known(predicted: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    known = ~(targets if targets.dim() == 1 else targets[:, 0]).isnan()
    return predicted[known], targets[known]


def _mean(losses: Tensor) -> Tensor:
    return losses.sum() / max(len(losses), 1)
