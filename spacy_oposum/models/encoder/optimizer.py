"""The optimizer for a pretrained transformer under new layers."""

from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer, xp2torch
from thinc.util import is_numpy_array
from torch.optim.adamw import adamw

# How Hugging Face encoders name their parameters.
PRETRAINED = ("embeddings.", "encoder.", "transformer.")


class FineTuningAdam(Optimizer):
    """AdamW in one fused pass over each tensor, at a lower rate for pretrained weights."""

    def __init__(self, learn_rate: Any, *, pretrained_scale: float, weight_decay: float) -> None:
        super().__init__(learn_rate, L2=weight_decay, use_averages=False)
        self.pretrained_scale = pretrained_scale
        self.moments: dict[tuple[int, str], list[torch.Tensor]] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        # These must share their memory with the arrays, which for a Mac's GPU are on the CPU.
        device = torch.device("cpu") if is_numpy_array(weights) else None
        values = xp2torch(weights, device=device)
        slopes = xp2torch(gradient, device=values.device).contiguous()
        if key not in self.moments:
            zeros = torch.zeros_like
            self.moments[key] = [zeros(values), zeros(values), values.new_zeros(())]
        mean, variance, step = self.moments[key]
        if key[1].startswith(PRETRAINED):
            lr_scale *= self.pretrained_scale
        adamw(
            [values],
            [slopes],
            [mean],
            [variance],
            [],
            [step],
            fused=True,
            amsgrad=False,
            maximize=False,
            beta1=self.b1,
            beta2=self.b2,
            eps=self.eps,
            lr=self.learn_rate * lr_scale,
            weight_decay=self.L2 if values.dim() > 1 else 0.0,
        )
        gradient.fill(0)
        return weights, gradient


@registry.optimizers("spacy_oposum.FineTuningAdam.v1")
def make_fine_tuning_adam(
    learn_rate: Any, pretrained_scale: float = 0.1, weight_decay: float = 0.01
) -> Optimizer:
    """AdamW, whose pretrained weights learn at `pretrained_scale` times the rate."""
    return FineTuningAdam(learn_rate, pretrained_scale=pretrained_scale, weight_decay=weight_decay)
