"""Scored spans as plain `Opinion` records."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np

from ..models.clauses import Clauses
from ..summary.records import SENTIMENTS, Opinion
from . import store
from .targets import targets_of_clauses


def read_opinions(
    clauses: Clauses, records: Sequence[store.Record], labels: list[str]
) -> list[Opinion]:
    """One for each clause of the batch."""

    def table(name: str, otherwise: np.ndarray | None = None) -> np.ndarray:
        if otherwise is not None and not all(name in record for record in records):
            return otherwise
        return store.column(records, name).reshape(len(clauses), -1)

    scores, polarity, sentiment = table("aspect_scores"), table("polarity"), table("sentiment")
    best_first = (-scores).argsort(axis=1, kind="stable")
    rows, ranks = np.take_along_axis(table("aspects"), best_first, 1).nonzero()
    columns = best_first[rows, ranks]
    ends = np.bincount(rows, minlength=len(clauses)).cumsum().tolist()
    cuts = list(map(slice, [0, *ends], ends))

    def by_aspect(values: np.ndarray, names: list[str] | dict[int, str] | None = None) -> list:
        picked = np.broadcast_to(values, scores.shape)[rows, columns].tolist()
        flat = tuple(picked if names is None else map(names.__getitem__, picked))
        return list(map(flat.__getitem__, cuts))

    vectors = table("vectors")
    fields = zip(
        *clauses.offsets.T.tolist(),
        by_aspect(np.arange(len(labels)), labels),
        polarity[:, 0].tolist(),
        map(SENTIMENTS.get, sentiment[:, 0].tolist()),
        table("salience")[:, 0].tolist(),
        targets_of_clauses(clauses),
        vectors.view(f"V{vectors.shape[1]}")[:, 0].tolist(),
        by_aspect(table("sentiments", otherwise=sentiment), SENTIMENTS),
        by_aspect(table("aspect_polarity", otherwise=polarity)),
        (table("request", otherwise=np.zeros_like(sentiment))[:, 0] > 0).tolist(),
        repeat("", len(clauses)),
        strict=True,
    )
    return list(map(Opinion._make, fields))
