"""How far other reviews say what a clause says, in time linear in the number of clauses."""

from collections.abc import Sequence

import numpy as np

from .records import Opinion

_SCALE = 1.0


def unit_vectors(vectors: Sequence[bytes]) -> np.ndarray:
    rows = np.frombuffer(b"".join(vectors), "i1").reshape(len(vectors), -1).astype("float32")
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)


def with_agreement(
    salience: np.ndarray, vectors: np.ndarray, signs: np.ndarray, reviews: np.ndarray, weight: float
) -> np.ndarray:
    """Salience, raised by the mean similarity to other reviews' salient clauses of its sign."""
    if not weight:
        return salience
    weighted = vectors * salience[:, None]
    _, groups = np.unique(reviews * 3 + signs, return_inverse=True)
    order = groups.argsort(kind="stable")
    own = np.add.reduceat(weighted[order], np.flatnonzero(np.diff(groups[order], prepend=-1)))
    sides = (signs == np.array([[-1], [0], [1]])).astype("float32")
    others = (sides @ weighted)[signs + 1] - own[groups]
    mass = (sides @ salience)[signs + 1] - np.bincount(groups, salience)[groups]
    # The 1 keeps a lone second voice from counting as much as many.
    agreement = np.einsum("ij,ij->i", vectors, others) / (mass + 1)
    return salience * (1 + weight * _SCALE * agreement.clip(0))


def rank_in_group(reviews: Sequence[Sequence[Opinion]], weight: float) -> list[float]:
    opinions = [opinion for review in reviews for opinion in review]
    if not opinions:
        return []
    return with_agreement(
        np.array([opinion.salience for opinion in opinions], "float32"),
        unit_vectors([opinion.vector for opinion in opinions]),
        np.array([np.sign(opinion.polarity) for opinion in opinions], "int64"),
        np.repeat(np.arange(len(reviews)), [len(review) for review in reviews]),
        weight,
    ).tolist()
