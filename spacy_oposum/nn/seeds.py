"""Aspects as their seeds' vectors, which all three families share."""

from functools import cached_property

import torch
from torch import Tensor, nn
from torch.nn import functional

from .ragged import group_max, group_of_row, group_sum


class SeedMatrices(nn.Module):
    """Each aspect's seed vectors A_i and weights z_i; a_i = A_i' z_i (equations 7 and 8).

    The last aspect is "general", which may have no seeds.
    """

    vectors: Tensor
    weights: Tensor
    counts: Tensor

    def __init__(self, *, seeds: int, aspects: int, width: int):
        super().__init__()
        self.register_buffer("vectors", torch.zeros(seeds, width))
        self.register_buffer("weights", torch.zeros(seeds))
        self.register_buffer("counts", torch.zeros(aspects, dtype=torch.int64))

    @classmethod
    def of(cls, vectors: Tensor, weights: Tensor, counts: Tensor) -> "SeedMatrices":
        """(seeds, width), (seeds,), (aspects,)"""
        seeds = cls(seeds=len(vectors), aspects=len(counts), width=vectors.shape[1])
        seeds.vectors, seeds.counts = functional.normalize(vectors), counts
        seeds.weights = weights / group_sum(weights, counts)[group_of_row(counts)]
        return seeds

    def centres(self) -> Tensor:
        """(aspects, width)"""
        return group_sum(self.vectors * self.weights[:, None], self.counts)

    @cached_property
    def statistics(self) -> tuple[Tensor, Tensor, Tensor]:
        """For seeds that no longer change.

        -> unit centres (aspects, width); their lengths before (aspects,); and (seeds, 1) the root
        of each weight, as a share of its aspect's heaviest
        """
        centres, weights = self.centres(), self.weights[:, None]
        heaviest = group_max(weights, self.counts)[group_of_row(self.counts)]
        return functional.normalize(centres), centres.norm(dim=1), (weights / heaviest).sqrt()
