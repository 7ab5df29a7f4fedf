"""ABAE (He et al. 2017) and MATE (Angelidis and Lapata 2018, section 4), over word vectors."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..ragged import group_of_row, group_softmax, group_sum
from ..seeds import SeedMatrices
from ..weights import Network
from .attention import AttentionEncoder

SEED_WEIGHTS = ("uniform", "fixed", "learned", "dynamic")
_START_SCALE = 10.0  # logits for a cosine of 1, in a classifier that has not been trained
_GATE_SLOPE = 30.0  # steep, so that the gate is nearly the threshold that `min_similarity` names


class Autoencoder(Network):
    """Rebuilds a clause from a dictionary A, with one row a topic.

        p = softmax(W v_s + b)      r = A' p      p_domain = softmax(W_C v_s + b_C)   (4, 5, 10)

    The loss favours topics of even size, while half of all clauses are general. So, beyond the
    paper, a clause counts as general where cos(r, v_s) is below `min_similarity`.
    """

    table: Tensor
    seeds: SeedMatrices

    def __init__(
        self, *, rows: int, width: int, domains: int, min_similarity: float | None, **settings: Any
    ):
        super().__init__(
            rows=rows, width=width, domains=domains, min_similarity=min_similarity, **settings
        )
        self.register_buffer("table", torch.zeros(rows, width))
        self.encoder = AttentionEncoder(width=width)
        self.domain_classifier = nn.Linear(width, domains)

    def use_seeds(self, seeds: SeedMatrices) -> None:
        self.seeds = seeds
        self.settings.update(seeds=len(seeds.vectors), aspects=len(seeds.counts))

    def start_classifier(self, dictionary: Tensor) -> None:
        self.classifier = nn.Parameter(_START_SCALE * functional.normalize(dictionary))
        self.bias = nn.Parameter(dictionary.new_zeros(len(dictionary)))

    def topic_probabilities(self, vectors: Tensor) -> Tensor:
        """(clauses, width) -> (clauses, topics)"""
        return functional.linear(vectors, self.classifier, self.bias).float().softmax(1)

    def decode(self, vectors: Tensor) -> dict[str, Tensor]:
        """-> probabilities: (clauses, aspects); reconstructions: (clauses, width)"""
        raise NotImplementedError

    def forward(
        self, *, types: Tensor, words: Tensor, lengths: Tensor, **_: Tensor
    ) -> dict[str, Tensor]:
        """-> also logits: (clauses, aspects), vectors: (clauses, width), and domain_logits"""
        vectors = self.encoder(self.table.index_select(0, types[words]), lengths)
        outputs = self.decode(vectors)
        with torch.no_grad():
            fits = (lengths > 0).float()
            if (least := self.settings["min_similarity"]) is not None:
                similarity = functional.cosine_similarity(outputs["reconstructions"], vectors)
                fits = fits * (_GATE_SLOPE * (similarity - least)).sigmoid()
            shares = outputs.pop("probabilities") * fits[:, None]
            shares[:, -1] += 1 - fits
        return {
            **outputs,
            "logits": shares.clamp(min=1e-12).log(),
            "vectors": vectors,
            "domain_logits": self.domain_classifier(vectors),
        }


class Mate(Autoencoder):
    """Each aspect's row of A is its weighted seeds: a_i = A_i' z_i (equations 7 and 8).

    z_i is "uniform" (which is ABAE-init), "fixed" as given, "learned" from there, or "dynamic":
    for each clause, a softmax over its cosines with the aspect's seeds.
    """

    def __init__(self, *, seeds: int, aspects: int, seed_weights: str, width: int, **rest: Any):
        super().__init__(seed_weights=seed_weights, width=width, **rest)
        self.use_seeds(_blank_seeds(seeds, aspects, width))

    def use_seeds(self, seeds: SeedMatrices) -> None:
        super().use_seeds(seeds)
        mode = self.settings["seed_weights"]
        given = torch.ones_like(seeds.weights) if mode == "uniform" else seeds.weights
        self.seed_logits = nn.Parameter(given.log(), requires_grad=mode == "learned")
        with torch.no_grad():
            self.start_classifier(self.dictionary())

    def dictionary(self) -> Tensor:
        """(aspects, width)"""
        weights = group_softmax(self.seed_logits, self.seeds.counts)
        return group_sum(self.seeds.vectors * weights[:, None], self.seeds.counts)

    def decode(self, vectors: Tensor) -> dict[str, Tensor]:
        counts, seeds = self.seeds.counts, self.seeds.vectors
        # An aspect none of whose seeds has a vector is never predicted.
        probabilities = functional.normalize(self.topic_probabilities(vectors) * (counts > 0), p=1)
        if self.settings["seed_weights"] != "dynamic":
            reconstructions = probabilities @ self.dictionary()
        else:
            closeness = (seeds @ functional.normalize(vectors).T).exp()  # (seeds, clauses)
            aspect = group_of_row(counts)
            weights = closeness / group_sum(closeness, counts)[aspect]
            reconstructions = (probabilities[:, aspect] * weights.T) @ seeds
        return {"probabilities": probabilities, "reconstructions": reconstructions}


class Abae(Autoencoder):
    """A is learned, from k-means centroids. Many topics then map to one aspect.

    `assigned` holds each topic's aspect, or -1 for the one whose seeds are nearest.
    """

    assigned: Tensor

    def __init__(self, *, seeds: int, aspects: int, topics: int, width: int, **rest: Any):
        super().__init__(topics=topics, width=width, **rest)
        self.register_buffer("assigned", torch.zeros(topics, dtype=torch.int64))
        self.use_topics(torch.zeros(topics, width))
        self.use_seeds(_blank_seeds(seeds, aspects, width))

    def use_topics(self, centroids: Tensor) -> None:
        self.topics = nn.Parameter(functional.normalize(centroids))
        self.start_classifier(centroids)

    def use_seeds(self, seeds: SeedMatrices) -> None:
        super().use_seeds(seeds)
        self.assigned.fill_(-1)

    def mapping(self) -> Tensor:
        """(topics,) each one's aspect."""
        cosines = self.topics @ functional.normalize(self.seeds.centres()).T
        nearest = cosines.masked_fill(self.seeds.counts == 0, -torch.inf).argmax(1)
        return torch.where(self.assigned < 0, nearest, self.assigned)

    def decode(self, vectors: Tensor) -> dict[str, Tensor]:
        by_topic = self.topic_probabilities(vectors)
        mapping = functional.one_hot(self.mapping(), len(self.seeds.counts)).float()
        return {
            "probabilities": by_topic @ mapping,
            "reconstructions": by_topic @ self.topics,
            "topic_probabilities": by_topic,
            "dictionary": functional.normalize(self.topics),
        }


def _blank_seeds(seeds: int, aspects: int, width: int) -> SeedMatrices:
    """Of the right shapes for saved weights to be loaded into."""
    blank = SeedMatrices(seeds=seeds, aspects=aspects, width=width)
    blank.counts[-1] = seeds
    return blank
