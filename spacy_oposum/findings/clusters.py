"""Groups of statements that say the same thing, and which of them a further statement joins."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .statements import opposite, unit

# Chosen on Banking77's training split, and by reading the points of three review corpora.
_CENTRING = 0.7  # how much of what all statements share is taken out
_FEW = 100  # statements, whose mean is a topic of theirs more than a background
_REPEAT, _REPEATS = 0.85, 2  # so many lone clauses, that alike, show that a clause needs no context
_FORMULA, _FORMULA_SHARE = 0.97, 0.01  # as does this share of all clauses, that alike
_NEIGHBOURS, _NEIGHBOURLY, _ROUNDS = 10, 0.45, 2  # of smoothing: how many, from what cosine
_LINKED = 0.72  # the mean cosine, after smoothing, of two groups that are joined
_SAME, _SAME_BROADLY = 0.75, 0.62  # the cosine of two centres that are one point
_PLAIN = 0.85  # the cosine to a centre from which a clause's context is not asked
_CLEAR = 0.7  # and from which it joins alone, where its context leads nowhere
_MEMBER = 0.45  # the least cosine to its centre of a member, both alone and in its context
_POLE_SHARE = 0.1  # of a group, from which "small" keeps "big" out
_SOLITARY = 0.99  # the cosine of a clause to itself in context, where it has none
_MOST_CLUSTERS = 200  # more than anyone reads
# Multiples of one part in this many multiply and add exactly in float32, on any number of threads.
_STEPS = 2048


class Clusters(NamedTuple):
    background: np.ndarray  # (width,)
    centres: np.ndarray  # (clusters, width)
    poles: np.ndarray  # (clusters,)

    def nearest(
        self, own: np.ndarray, in_context: np.ndarray, poles: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each statement's cluster, or -1, and the cosine of the clause alone to its centre."""
        alone = _cosines(unit(own - self.background), self.centres, poles, self.poles)
        together = _cosines(unit(in_context - self.background), self.centres, poles, self.poles)
        rows, by_itself, best = np.arange(len(own)), alone.argmax(1), together.argmax(1)
        joins = np.minimum(together[rows, best], alone[rows, best]) >= _MEMBER
        # Neighbours on other matters lead to a centre that the clause itself does not fit.
        overrules = alone[rows, by_itself] >= np.where(joins, _PLAIN, _CLEAR)
        best = np.where(overrules, by_itself, best)
        return np.where(joins | overrules, best, -1), alone[rows, best]


def find_clusters(
    own: np.ndarray, in_context: np.ndarray, poles: np.ndarray, fewest: int, *, broad: bool
) -> Clusters:
    """Average linkage over vectors that are first drawn towards their nearest neighbours."""
    background = _CENTRING * in_context.sum(0) / (len(own) + _FEW)
    solitary = (own * in_context).sum(1) > _SOLITARY
    own, in_context = unit(own - background), unit(in_context - background)
    vectors = np.where(_self_contained(own, solitary, poles, fewest)[:, None], own, in_context)
    labels = _linked(_smoothed(vectors, poles), poles, _LINKED)
    groups = [group for group in _members(labels) if len(group) >= fewest]
    clusters = _clusters(background, groups, vectors, poles)
    # Smoothing parts the wordings of a very common point, each of which has neighbours enough.
    same = _members(_linked(clusters.centres, clusters.poles, _SAME_BROADLY if broad else _SAME))
    groups = [np.concatenate([groups[index] for index in each]) for each in same]
    return _clusters(
        background, sorted(groups, key=len, reverse=True)[:_MOST_CLUSTERS], vectors, poles
    )


def _self_contained(
    own: np.ndarray, solitary: np.ndarray, poles: np.ndarray, fewest: int
) -> np.ndarray:
    """These keep clear of their context, lest two complaints that often meet become one."""
    cosines = _cosines(own, own, poles, poles)
    return (np.count_nonzero((cosines >= _REPEAT) & solitary, axis=1) >= _REPEATS) | (
        np.count_nonzero(cosines >= _FORMULA, axis=1) >= max(fewest, _FORMULA_SHARE * len(own))
    )


def _clusters(
    background: np.ndarray, groups: Sequence[np.ndarray], vectors: np.ndarray, poles: np.ndarray
) -> Clusters:
    centres = np.array([vectors[group].sum(0) for group in groups]).reshape(-1, vectors.shape[1])
    shared = np.array([_shared_poles(poles[group]) for group in groups], "int64")
    return Clusters(background, unit(centres), shared)


def _shared_poles(poles: np.ndarray) -> int:
    """Of each scale that enough of a group name, the commoner end."""
    counts = {
        1 << bit: np.count_nonzero(poles >> bit & 1) for bit in range(int(poles.max()).bit_length())
    }
    shared = 0
    for pole in sorted(counts, key=lambda pole: -counts[pole]):
        if counts[pole] >= _POLE_SHARE * len(poles) and not shared & opposite(pole):
            shared |= pole
    return shared


def _smoothed(vectors: np.ndarray, poles: np.ndarray) -> np.ndarray:
    cosines = _cosines(vectors, vectors, poles, poles)
    count = min(_NEIGHBOURS, len(vectors))
    nearest = cosines.argpartition(-count, axis=1)[:, -count:]
    near = np.take_along_axis(cosines, nearest, 1) >= _NEIGHBOURLY
    for _ in range(_ROUNDS):
        vectors = unit((vectors[nearest] * near[..., None]).sum(1))
    return vectors


def _linked(vectors: np.ndarray, poles: np.ndarray, cosine: float) -> np.ndarray:
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(vectors) < 2:
        return np.zeros(len(vectors), "int64")
    distances = 1 - squareform(_cosines(vectors, vectors, poles, poles), checks=False)
    return fcluster(linkage(distances.clip(0), "average"), 1 - cosine, "distance")


def _members(labels: np.ndarray) -> list[np.ndarray]:
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def _cosines(a: np.ndarray, b: np.ndarray, a_poles: np.ndarray, b_poles: np.ndarray) -> np.ndarray:
    """-1 between opposites, which vectors hold to be very alike."""
    left = np.rint(a * _STEPS) / _STEPS
    cosines = left @ (left if b is a else np.rint(b * _STEPS) / _STEPS).T
    for poles in np.unique(a_poles[a_poles > 0]).tolist():
        cosines[np.ix_(a_poles == poles, b_poles & opposite(poles) > 0)] = -1
    return cosines
