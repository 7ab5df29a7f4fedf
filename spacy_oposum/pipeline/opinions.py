"""Scored spans as plain `Opinion` records."""

from collections.abc import Sequence
from itertools import starmap

import numpy as np

from ..models.clauses import Clauses
from ..summary.records import SENTIMENTS, Opinion
from . import store
from .answers import as_answers, parts_of
from .targets import targets_of_clauses


def read_opinions(
    clauses: Clauses,
    records: Sequence[store.Record],
    labels: list[str],
    meanings: list[bytes] | None,
) -> list[Opinion]:
    """One for each clause of the batch."""

    def table(name: str) -> np.ndarray:
        return store.column(records, name).reshape(len(clauses), -1)

    def optional(name: str, otherwise: np.ndarray) -> np.ndarray:
        """Some Docs may lack it: those without words, and those that an earlier model scored."""
        has = np.repeat([name in record for record in records], clauses.counts)
        values = otherwise.copy()
        stored = store.column([record for record in records if name in record], name)
        values[has] = stored.reshape(-1, values.shape[1])
        return values

    scores, polarity, sentiment = table("aspect_scores"), table("polarity"), table("sentiment")
    polarities = optional("aspect_polarity", np.broadcast_to(polarity, scores.shape))
    request = optional("request", np.zeros_like(sentiment)) > 0
    answer = optional("answer", np.zeros_like(sentiment))
    bands = [r["neutral_band"] if store.has_aspect_signs(r) else np.nan for r in records]
    band = np.repeat(bands, clauses.counts)[:, None]
    own = store.aspect_signs(polarities, band, request, answer)
    signs = np.where(np.isnan(band), sentiment, own)
    polarity, polarities = as_answers(polarity, answer), as_answers(polarities, answer)
    best_first = (-scores).argsort(axis=1, kind="stable")
    rows, ranks = np.take_along_axis(table("aspects"), best_first, 1).nonzero()
    columns = best_first[rows, ranks]
    ends = np.bincount(rows, minlength=len(clauses)).cumsum().tolist()
    cuts = list(map(slice, [0, *ends], ends))

    def by_aspect(values: np.ndarray, names: list[str] | dict[int, str] | None = None) -> list:
        picked = np.broadcast_to(values, scores.shape)[rows, columns].tolist()
        flat = tuple(picked if names is None else map(names.__getitem__, picked))
        return list(map(flat.__getitem__, cuts))

    vectors, parts = table("vectors"), parts_of(clauses)
    fields = zip(
        *clauses.offsets.T.tolist(),
        by_aspect(np.arange(len(labels)), labels),
        polarity[:, 0].tolist(),
        map(SENTIMENTS.get, sentiment[:, 0].tolist()),
        table("salience")[:, 0].tolist(),
        targets_of_clauses(clauses),
        vectors.view(f"V{vectors.shape[1]}")[:, 0].tolist(),
        by_aspect(signs, SENTIMENTS),
        by_aspect(polarities),
        request[:, 0].tolist(),
        meanings or [b""] * len(clauses),
        (part.column for part in parts),
        (part.side for part in parts),
        strict=True,
    )
    return list(starmap(Opinion, fields))
