"""The bundled model's aspects and polarity, over the states of a pretrained sentence encoder."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..fast.context import States, clause_layers, clause_states
from ..fast.opinions import ContextMate, ContextMilnet, PolarityHead, aspect_outputs
from ..fast.seed_attention import Reading, SeedAttention, match_layers, match_words
from ..ragged import group_mean
from ..seeds import SeedMatrices
from ..weights import Network

_WIDTH = 128
_DROPOUT = 0.1
# In a new domain, praise of the whole product leaks into its aspects. A logit, chosen on the
# development splits of domains left out.
_PRAISE_PENALTY = 0.45
_OWN_SHARE = 0.6  # beside a partner; chosen on development splits
# A square matrix that learned at the others' rate would undo the pretrained space.
_RESIDUAL_SCALE = 0.2


class StatePooler(nn.Module):
    """Narrows each word's state, and pools clauses as `ContextEncoder` does."""

    def __init__(self, *, width: int):
        super().__init__()
        self.narrow = nn.Linear(width, _WIDTH)
        self.pool, self.surroundings = clause_layers(_WIDTH)

    def forward(self, states: Tensor, lengths: Tensor, counts: Tensor) -> States:
        dropout = _DROPOUT * (self.training and self.narrow.weight.requires_grad)
        words = functional.gelu(2 * self.narrow(functional.dropout(states, dropout)))
        return States(
            words, clause_states(words, lengths, counts, self.pool, self.surroundings, dropout)
        )


class ResidualLinear(nn.Linear):
    """A linear map that starts as the identity."""

    def __init__(self, width: int):
        super().__init__(width, width)
        nn.init.zeros_(self.weight)
        nn.init.zeros_(self.bias)

    def forward(self, input: Tensor) -> Tensor:
        return input + _RESIDUAL_SCALE * super().forward(input)


class _Ensemble(Network):
    """Averages its answers with those of `partner`, a frozen `fast` network that errs otherwise."""

    partner: Any

    def join(self, partner: Network | None) -> None:
        self.settings.update(partner=partner and partner.settings)
        self.partner = partner and partner.requires_grad_(False)

    def unfreeze(self) -> None:
        """All but the partner."""
        self.requires_grad_(True).join(self.partner)


class EncoderMilnet(_Ensemble):
    def __init__(self, *, width: int, partner: dict[str, Any] | None = None):
        super().__init__(width=width)
        self.join(ContextMilnet(**partner) if partner else None)
        self.pooler = StatePooler(width=width).requires_grad_(False)
        self.head = PolarityHead(width=_WIDTH)

    def forward(self, *, states: Tensor, **inputs: Tensor) -> dict[str, Tensor]:
        counts = inputs["counts"]
        own = self.head(self.pooler(states, inputs["lengths"], counts).clauses, counts)
        if self.partner is None:
            return own
        return {name: v.lerp(own[name], _OWN_SHARE) for name, v in self.partner(**inputs).items()}


class EncoderMate(_Ensemble):
    """`SeedAttention`, in which a word is matched with the seeds twice.

    By meaning: its state in context, against what the encoder made of each seed before it was
    adapted. Those targets never move, so what training teaches carries over to any seed.
    By form: the mean of its wordpieces' input vectors, against the same of each seed.

    restates: Whether a layer maps the clauses' vectors, as in the pipelines of release 0.1.0.
    shares: Its own, beside a partner, of the logits of mentions and of signs.
    """

    def __init__(
        self,
        *,
        width: int,
        aspects: int = 1,
        partner: dict[str, Any] | None = None,
        restates: bool = True,
        shares: Sequence[float] = (_OWN_SHARE, _OWN_SHARE),
    ):
        super().__init__(width=width, restates=restates, shares=list(shares))
        self.join(ContextMate(**partner) if partner else None)
        self.pooler = StatePooler(width=width)
        self.attention = SeedAttention(width=_WIDTH, meaning_width=width)
        self.meaning = ResidualLinear(width)
        self.statement = ResidualLinear(width) if restates else nn.Identity()
        self.size = nn.Linear(_WIDTH, 1)
        self.form_match = match_layers()
        # What all seeds, and all forms, have in common.
        self.seed_centre = nn.Parameter(torch.zeros(width))
        self.form_centre = nn.Parameter(torch.zeros(width))
        self.requires_grad_(False)  # under a frozen encoder, only the correction learns
        self.use_aspects(aspects)

    def use_aspects(self, count: int) -> None:
        """Forgets what training learned of the earlier ones."""
        self.settings.update(aspects=count)
        zeros = self.seed_centre.new_zeros
        self.classifier = nn.Parameter(zeros(3, count, self.settings["width"] + _WIDTH))
        self.bias = nn.Parameter(zeros(3, count))

    def read(
        self,
        pooled: States,
        *,
        states: Tensor,
        forms: Tensor,
        lengths: Tensor,
        counts: Tensor,
        seed_states: Tensor,
        seed_forms: Tensor,
        seed_weights: Tensor,
        seed_counts: Tensor,
        muted: Tensor | None = None,
        by_match_alone: bool = False,
        **_: Tensor,
    ) -> Reading:
        """states, forms: (words, width); seed_states, seed_forms: (seeds, width)"""
        targets = functional.normalize(seed_states) - _RESIDUAL_SCALE * self.seed_centre
        by_form = SeedMatrices.of(seed_forms - self.form_centre, seed_weights, seed_counts)
        sizes = 2 * self.size(pooled.words).sigmoid()
        return self.attention(
            SeedMatrices.of(targets, seed_weights, seed_counts),
            functional.normalize(self.meaning(states)) * sizes,
            pooled,
            words=torch.arange(len(states), device=states.device),
            lengths=lengths,
            counts=counts,
            muted=muted,
            by_match_alone=by_match_alone,
            prior=match_words(self.form_match, by_form, forms - self.form_centre)[0],
        )

    def forward(
        self, *, phrases: Tensor, with_features: bool = False, **inputs: Tensor
    ) -> dict[str, Tensor]:
        """The same outputs as `ContextMate`."""
        pooled = self.pooler(inputs["states"], inputs["lengths"], inputs["counts"])
        vectors = functional.normalize(
            self.statement(group_mean(inputs["states"], inputs["lengths"]))
        )
        features = torch.cat([vectors, functional.normalize(pooled.clauses)], 1)
        reading = self.read(pooled, by_match_alone=False, **inputs)
        praise = functional.pad(reading.signs, (1, 0)).softmax(2)[..., 1]
        reading = reading._replace(mention=reading.mention - _PRAISE_PENALTY * praise)
        if self.partner is not None:
            other, shares = self.partner.read(**inputs)[0], self.settings["shares"]
            reading = Reading(*map(torch.lerp, other, reading, shares))
        outputs = aspect_outputs(self, reading, phrases, features, with_features)
        return {**outputs, "vectors": vectors}
