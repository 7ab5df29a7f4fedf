"""The objective of ABAE, MATE and MATE+MT."""

from functools import partial

import numpy as np
import torch
from spacy.util import registry
from torch import Tensor
from torch.nn import functional

from ...errors import OposumError
from ...nn.losses import reconstruction_loss, uniqueness_loss
from ..gold import Gold, Objective
from ..network import Tensors


@registry.misc("spacy_oposum.ReconstructionObjective.v1")
def make_reconstruction_objective(
    negatives: int = 20, domain_weight: float = 10.0, uniqueness_weight: float = 1.0
) -> Objective:
    """Equation 11, divided by the number of negatives and of in-domain clauses.

    negatives: Other in-domain clauses of the batch that each reconstruction should be unlike.
    domain_weight: The paper's lambda; 0 for MATE without MT. A batch of one domain skips it.
    uniqueness_weight: For ABAE, whose dictionary is learned.
    """
    return partial(
        reconstruction_objective,
        negatives=negatives,
        domain_weight=domain_weight,
        uniqueness_weight=uniqueness_weight,
    )


def reconstruction_objective(
    outputs: Tensors, gold: Gold, *, negatives: int, domain_weight: float, uniqueness_weight: float
) -> Tensor:
    vectors, logits = outputs["vectors"], outputs["domain_logits"]
    numbers = np.repeat(gold.of_reviews("domain", 0), gold.clauses.counts)
    domains = torch.as_tensor(numbers, device=vectors.device)
    worded = vectors.detach().any(1)
    own = (worded & (domains == 0)).nonzero()[:, 0]
    loss = vectors.new_zeros(())
    if len(own) > 1:
        shifts = torch.randint(1, len(own), (len(own), negatives), device=vectors.device)
        others = (torch.arange(len(own), device=vectors.device)[:, None] + shifts) % len(own)
        loss = reconstruction_loss(outputs["reconstructions"][own], vectors[own], others)
    if domain_weight and numbers.any():
        if numbers.max() >= logits.shape[1]:
            raise OposumError(f"Raise the model's `domains` to {numbers.max() + 1} or more.")
        surprise = functional.cross_entropy(logits[worded], domains[worded], reduction="sum")
        loss = loss + domain_weight * surprise
    loss = loss / max(len(own), 1)
    if "dictionary" in outputs:
        loss = loss + uniqueness_weight * uniqueness_loss(outputs["dictionary"])
    return loss / negatives
