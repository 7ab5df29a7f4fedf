"""The networks of `mate_aspects` and `milnet_polarity`, over one `ContextEncoder`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..paper.milnet import weigh_clauses
from ..ragged import gathered_sum
from ..seeds import SeedMatrices
from ..weights import Network
from .context import ContextEncoder, States
from .seed_attention import Reading, SeedAttention
from .table import PieceTable

# The logit of "general", and so the threshold of a mention. Chosen on development splits.
GENERAL_LOGIT = -0.9
# A polarity is P(mention and sign) to this power, which puts the default neutral band, 0.2, where
# counts were best on development splits.
POLARITY_POWER = 1.22
_CERTAIN = 3.0  # the least logit of an aspect whose phrase is in the clause

T = TypeVar("T")


class _LastResult:
    """In prediction, spares a call whose inputs equal those of the call before."""

    def __init__(self) -> None:
        self.last: tuple[Sequence[Tensor], Any] | None = None

    def of(self, function: Callable[..., T], *inputs: Tensor) -> T:
        if not torch.is_inference_mode_enabled():
            return function(*inputs)
        last = self.last  # another thread may replace it
        if last is None or not all(map(_same, last[0], inputs)):
            self.last = last = inputs, function(*inputs)
        return last[1]


# By revision. The second component is given the batch that the first has just encoded.
_encoded: dict[str, _LastResult] = defaultdict(_LastResult)


class _Encoding(Network):
    """`revision` names frozen encoder weights: networks with the same one share their states."""

    def __init__(self, *, encoder: dict[str, Any], revision: str | None, **settings: Any):
        super().__init__(encoder=encoder, revision=revision, **settings)
        self.encoder = ContextEncoder(**encoder).requires_grad_(revision is None)

    def encode(self, *inputs: Tensor) -> States:
        revision = self.settings["revision"]
        if revision is None or self.training:
            return self.encoder(*inputs)
        return _encoded[revision].of(self.encoder, *inputs)


class PolarityHead(nn.Module):
    """MILNET's head, whose clause vectors v have already read their neighbours; and requests."""

    def __init__(self, *, width: int, classes: int = 5):
        super().__init__()
        self.classifier = nn.Linear(width, classes)
        self.attention = nn.Sequential(
            nn.Linear(width, 32), nn.Tanh(), nn.Linear(32, 1, bias=False)
        )
        self.request = nn.Linear(width, 1)

    def forward(self, clauses: Tensor, counts: Tensor) -> dict[str, Tensor]:
        """-> what `weigh_clauses` gives, and request: (clauses,), a logit"""
        outputs = weigh_clauses(self.classifier(clauses), self.attention(clauses), counts)
        return {**outputs, "request": self.request(clauses)[:, 0]}


class ContextMilnet(_Encoding):
    def __init__(self, *, encoder: dict[str, Any], revision: str | None):
        super().__init__(encoder=encoder, revision=revision)
        self.head = PolarityHead(width=encoder["width"])

    def forward(
        self,
        *,
        pieces: Tensor,
        words: Tensor,
        shapes: Tensor,
        lengths: Tensor,
        counts: Tensor,
        **_: Tensor,
    ) -> dict[str, Tensor]:
        return self.head(self.encode(pieces[:, 0], words, shapes, lengths, counts).clauses, counts)


class ContextMate(_Encoding):
    """`SeedAttention`, plus a linear correction for each aspect that training moves from 0.

    The first column of `pieces` is a word's row in the encoder's table, and the others are its
    subwords in `subwords`, which give a meaning to words that the table lacks.
    """

    def __init__(
        self,
        *,
        encoder: dict[str, Any],
        revision: str | None,
        subwords: dict[str, int],
        meaning_width: int,
        aspects: int = 1,
    ):
        super().__init__(
            encoder=encoder, revision=revision, subwords=subwords, meaning_width=meaning_width
        )
        self.subwords = PieceTable(**subwords)
        self.attention = SeedAttention(width=encoder["width"], meaning_width=meaning_width)
        self.attention.requires_grad_(revision is None)
        self.use_aspects(aspects)
        self._seeds = _LastResult()

    def use_aspects(self, count: int) -> None:
        """Forgets what training learned of the earlier ones."""
        self.settings.update(aspects=count)
        zeros = self.subwords.scales.new_zeros
        width = self.settings["meaning_width"] + self.settings["encoder"]["width"]
        self.classifier = nn.Parameter(zeros(3, count, width))  # mention, praise, complaint
        self.bias = nn.Parameter(zeros(3, count))

    def meanings(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """-> (word types, meaning width), longer for words that say more; its subwords' part"""
        subwords = self.subwords(pieces[:, 1:])
        sizes = subwords.norm(dim=1, keepdim=True)
        width = self.settings["meaning_width"] - subwords.shape[1]
        whole = self.encoder.look_up(pieces[:, 0])[:, :width]
        return torch.cat([subwords, whole * sizes], 1), subwords

    def seed_matrices(
        self,
        *,
        seed_pieces: Tensor,
        seed_words: Tensor,
        seed_lengths: Tensor,
        seed_weights: Tensor,
        seed_counts: Tensor,
        **_: Tensor,
    ) -> SeedMatrices:
        inputs = seed_pieces, seed_words, seed_lengths, seed_weights, seed_counts
        return self._seeds.of(self._embed_seeds, *inputs)  # the tables never change

    def _embed_seeds(
        self, pieces: Tensor, words: Tensor, lengths: Tensor, weights: Tensor, counts: Tensor
    ) -> SeedMatrices:
        vectors = gathered_sum(self.meanings(pieces)[0], words, lengths)
        return SeedMatrices.of(vectors, weights, counts)

    def read(
        self,
        *,
        pieces: Tensor,
        words: Tensor,
        shapes: Tensor,
        lengths: Tensor,
        counts: Tensor,
        muted: Tensor | None = None,
        **seeds: Tensor,
    ) -> tuple[Reading, States, Tensor, Tensor]:
        """-> the reading; and the states and both `meanings` that it came from"""
        states = self.encode(pieces[:, 0], words, shapes, lengths, counts)
        meanings, subwords = self.meanings(pieces)
        reading = self.attention(
            self.seed_matrices(**seeds),
            meanings,
            states,
            words=words,
            lengths=lengths,
            counts=counts,
            muted=muted,
        )
        return reading, states, meanings, subwords

    def forward(
        self, *, phrases: Tensor, with_features: bool = False, **inputs: Tensor
    ) -> dict[str, Tensor]:
        """phrases: (clauses, aspects), where a seed of several words stands in the clause.

        -> logits, seed_logits, also, aspect_polarity: (clauses, aspects); vectors: (clauses, width)
        with_features: Also what the correction reads and is added to, to fit it apart.
        """
        reading, states, meanings, subwords = self.read(**inputs)
        words, lengths = inputs["words"], inputs["lengths"]
        features = None
        if self.training or with_features or self.classifier.any():
            parts = gathered_sum(meanings, words, lengths), states.clauses
            features = torch.cat([functional.normalize(part) for part in parts], 1)
        outputs = aspect_outputs(self, reading, phrases, features, with_features)
        return {**outputs, "vectors": functional.normalize(gathered_sum(subwords, words, lengths))}


def aspect_outputs(
    network: Any, reading: Reading, phrases: Tensor, features: Tensor | None, with_features: bool
) -> dict[str, Tensor]:
    """The reading, corrected by the network's `bias`, and by its `classifier` of any features."""
    seed_logits = functional.pad(reading.mention, (0, 1), value=GENERAL_LOGIT)
    learned = network.bias[:, None]
    if features is not None:
        learned = learned + features @ network.classifier.mT
    logits, chances = corrected(seed_logits, reading.signs, phrases, learned)
    praise, complaint = chances.detach().unbind(2)
    polarity = torch.where(praise > complaint, 1, -1) * praise.maximum(complaint) ** POLARITY_POWER
    outputs = {
        "logits": logits,
        "seed_logits": seed_logits,
        "also": logits > logits[:, -1:],
        "opinion_chances": chances,
        "aspect_polarity": functional.pad(polarity, (0, 1)),
        "squared_weights": network.classifier.square().sum(),
    }
    if with_features and features is not None:
        outputs.update(features=features, seed_signs=reading.signs)
    return outputs


def corrected(
    seed_logits: Tensor, seed_signs: Tensor, phrases: Tensor, learned: Tensor
) -> tuple[Tensor, Tensor]:
    """learned: (3, clauses, aspects) -> the aspects' logits, and `opinion_chances`"""
    logits = seed_logits + learned[0]
    logits = torch.where(phrases, logits.maximum(logits[:, -1:] + _CERTAIN), logits)
    mention = logits[:, :-1] - logits[:, -1:] + GENERAL_LOGIT
    signs = seed_signs + learned[1:, :, :-1].movedim(0, 2)
    return logits, opinion_chances(Reading(mention, signs))


def opinion_chances(reading: Reading) -> Tensor:
    """(clauses, aspects, 2): how likely the clause is to praise each, and to complain of it."""
    odds = reading.signs.float().clamp(max=30).exp()
    return odds * (reading.mention.sigmoid() / (1 + odds[..., 0] + odds[..., 1]))[..., None]


def _same(first: Tensor, second: Tensor) -> bool:
    return first.device == second.device and torch.equal(first, second)
