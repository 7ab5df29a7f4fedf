"""How far a clause is about an aspect, given only the aspect's seeds, and with which sign."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..ragged import gathered_sum, group_max, group_mean, group_of_row, group_sum, neighbours
from ..seeds import SeedMatrices
from ..weights import Network
from .context import States

_SAME_WORD = 0.8  # the cosine above which a word is a form of the seed
_MUTED = -30.0
_KEY_WIDTH, _GATES = 48, 4


class Reading(NamedTuple):
    """Logits for each clause and aspect, "general" left out."""

    mention: Tensor  # (clauses, aspects)
    signs: Tensor  # (clauses, aspects, 2): praise and complaint, each against neutral


class SeedAttention(Network):
    """MATE's aspects (weighted seed vectors, equations 7 and 8), each with its own attention.

    a = sum_j z_j s_j                                    an aspect, from its seeds s and weights z
    r_i = gate(h_i) match(m_i, seeds) + key(h_i) . query(a) + b(h_i)          word i's relevance
    mention = logsumexp_i r_i + MLP(the same of rival aspects and neighbouring clauses)
    signs = sum_i softmax(r)_i W h_i + W' v

    m is a word's meaning out of context, h its state and v the clause's. No weight belongs to any
    one aspect. `match` sees cosines only, and so carries over to aspects unlike any in training.
    """

    def __init__(self, *, width: int, meaning_width: int):
        super().__init__(width=width, meaning_width=meaning_width)
        self.match = match_layers()
        self.query = nn.Sequential(
            nn.Linear(meaning_width, 128), nn.ReLU(), nn.Linear(128, _KEY_WIDTH)
        )
        self.key = nn.Linear(width, _KEY_WIDTH, bias=False)
        self.word = nn.Linear(width, 4)  # gate, b and the two signs
        self.clause = nn.Linear(width, _GATES + 2)
        self.decide = nn.Sequential(nn.Linear(11 + _GATES, 32), nn.ReLU(), nn.Linear(32, 1))
        nn.init.normal_(self.query[0].weight, std=0.5)  # type: ignore[arg-type]
        nn.init.zeros_(self.key.weight)
        nn.init.zeros_(self.word.weight)

    def forward(
        self,
        seeds: SeedMatrices,
        meanings: Tensor,
        states: States,
        *,
        words: Tensor,
        lengths: Tensor,
        counts: Tensor,
        muted: Tensor | None = None,
        by_match_alone: bool = False,
        prior: Tensor | None = None,
    ) -> Reading:
        """meanings: (word types, meaning width), longer for words that say more.

        muted: (words, aspects), the words that must not count for an aspect.
        prior: (word types, aspects), added to each match.
        """
        match, to_centres = match_words(self.match, seeds, meanings)
        match = match if prior is None else match + prior
        gate, bias, word_signs = self.word(states.words).split([1, 1, 2], 1)
        queries = self.query(seeds.statistics[0]) @ self.key.weight * (not by_match_alone)
        in_context = torch.addmm(bias, states.words, queries.T)
        relevance = match.index_select(0, words) * (2 * gate.sigmoid())
        clause_of_word = group_of_row(lengths)
        to_centres = to_centres.index_select(0, words)
        if muted is not None:
            # The states of the words around a muted one have read it too.
            tainted = (group_sum(muted.float(), lengths) > 0)[clause_of_word]
            in_context = torch.where(tainted, in_context.clamp(max=0), in_context)
            relevance, to_centres = relevance.masked_fill(muted, _MUTED), to_centres * ~muted
        relevance = relevance + in_context

        peak = group_max(relevance.detach(), lengths)
        weights = (relevance - peak.index_select(0, clause_of_word)).exp()
        total = group_sum(weights, lengths).clamp(min=1)
        own = peak + total.log()
        gates, clause_signs = self.clause(states.clauses).split([_GATES, 2], 1)
        signs = group_sum(weights[..., None] * word_signs[:, None], lengths)
        signs = signs / total[..., None] + clause_signs[:, None]

        spread = gathered_sum(meanings.square().sum(1, keepdim=True), words, lengths)
        whole = group_sum(to_centres, lengths) / spread.clamp(min=1e-6).sqrt()
        mention = self._decide(own, whole, gates, lengths, counts, seeds)
        return Reading(mention, signs[:, :-1])

    def _decide(
        self,
        own: Tensor,
        whole: Tensor,
        gates: Tensor,
        lengths: Tensor,
        counts: Tensor,
        seeds: SeedMatrices,
    ) -> Tensor:
        general = whole[:, -1:] * (seeds.counts[-1] > 0)
        own, whole = own[:, :-1], whole[:, :-1]
        likely = own.sigmoid()
        before, after = neighbours(likely, counts)
        features = {
            "its words": (1 / 3, own.clamp(-6, 6)),
            "the whole clause": (3, whole),
            "a rival's words": (2, _best_rival(likely)),
            "a rival, for the whole clause": (3, _best_rival(whole)),
            "the clause before": (2, before),
            "the one before that": (2, neighbours(before, counts)[0]),
            "the clause after": (2, after),
            "the review": (2, group_mean(likely, counts)[group_of_row(counts)]),
            "the seeds of general": (3, general),
            "words": (1 / 2, lengths[:, None].log1p()),
            "aspects": (1 / 2, own.new_tensor(min(own.shape[1], 12)).log()),
            **{f"the kind of clause, {i}": (1, gate) for i, gate in enumerate(gates.split(1, 1))},
        }
        return own + _score(self.decide, features)


def match_layers() -> nn.Module:
    return nn.Sequential(nn.Linear(10, 16), nn.ReLU(), nn.Linear(16, 1))


def match_words(layers: nn.Module, seeds: SeedMatrices, meanings: Tensor) -> tuple[Tensor, Tensor]:
    """-> each word type's match with each aspect, and its dot product with the centre"""
    centres, agreement, weights = seeds.statistics
    sizes = meanings.norm(dim=1, keepdim=True).clamp(min=1e-6)
    to_seeds = seeds.vectors @ meanings.T
    nearest = group_max(to_seeds, seeds.counts).T / sizes
    weighted = group_max(to_seeds * weights, seeds.counts).T / sizes
    products = meanings @ centres.T
    to_centre = products / sizes
    closeness = weighted + to_centre
    is_seed = (nearest - _SAME_WORD).clamp(min=0) / (1 - _SAME_WORD)
    others = to_centre[:, :-1].sum(1, keepdim=True) - to_centre
    features = {
        "nearest seed": (4, nearest),
        "nearest seed, by weight": (4, weighted),
        "the aspect's centre": (4, to_centre),
        "lead over other aspects": (2, closeness - _best_rival(closeness)),
        "is a seed": (1, is_seed),
        "is a rival's seed": (1, _best_rival(is_seed)),
        # The product's own noun is close to all of its aspects, and names none.
        "the other aspects": (6 / max(len(centres) - 2, 1), others),
        "says much": (1, sizes),
        "the seeds agree": (1, agreement),
        "seeds": (1 / 2, seeds.counts.log1p()),
    }
    return 3 * closeness - 3 + _score(layers, features), products


def _best_rival(scores: Tensor) -> Tensor:
    """(rows, aspects) -> for each aspect, the best score of the others, and at least 0"""
    first, place = scores.clamp(min=0).max(1, keepdim=True)
    second = scores.scatter(1, place, 0).amax(1, keepdim=True)
    return first.expand_as(scores).scatter(1, place, second)


def _score(layers: nn.Module, features: dict[str, tuple[float, Tensor]]) -> Tensor:
    """-> (rows, aspects). Each feature has a factor, which only brings them to one scale."""
    factors, values = zip(*features.values(), strict=True)
    stacked = torch.stack(torch.broadcast_tensors(*values))
    scaled = stacked.flatten(1).T * stacked.new_tensor(factors)
    return layers(scaled).view(stacked.shape[1:])
