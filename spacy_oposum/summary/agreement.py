"""How far other reviews say what a clause says, in time linear in the number of clauses."""

from collections.abc import Sequence

import numpy as np

from .records import Opinion


def unit_vectors(vectors: Sequence[bytes]) -> np.ndarray:
    rows = np.frombuffer(b"".join(vectors), "i1").reshape(len(vectors), -1).astype("float32")
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)


def with_agreement(
    salience: np.ndarray, vectors: np.ndarray, camps: np.ndarray, reviews: np.ndarray, weight: float
) -> np.ndarray:
    """Salience, raised by the mean similarity to other reviews' salient clauses of its camp.

    Camps and reviews are numbered from 0.
    """
    if not weight:
        return salience
    weighted = np.column_stack([vectors * salience[:, None], salience])
    voices = reviews * (camps.max() + 1) + camps
    others = _total_of_group(weighted, camps) - _total_of_group(weighted, voices)
    # The 1 keeps a lone second voice from counting as much as many.
    agreement = np.einsum("ij,ij->i", vectors, others[:, :-1]) / (others[:, -1] + 1)
    return salience * (1 + weight * agreement.clip(0))


def _total_of_group(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each row, the sum of the rows in its group."""
    order = groups.argsort(kind="stable")
    _, firsts = np.unique(ordered := groups[order], return_index=True)
    return np.add.reduceat(rows[order], firsts)[ordered[firsts].searchsorted(groups)]


def rank_in_group(reviews: Sequence[Sequence[Opinion]], weight: float) -> list[float]:
    opinions = [opinion for review in reviews for opinion in review]
    if not opinions:
        return []
    return with_agreement(
        np.array([opinion.salience for opinion in opinions], "float32"),
        unit_vectors([opinion.vector for opinion in opinions]),
        np.array([np.sign(opinion.polarity) + 1 for opinion in opinions], "int64"),
        np.repeat(np.arange(len(reviews)), [len(review) for review in reviews]),
        weight,
    ).tolist()
