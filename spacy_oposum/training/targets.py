"""Labels of clauses and of whole reviews as one table, and a pipeline's F1 against it.

For each labelled text and aspect, the table says whether the text mentions the aspect, praises it
and complains of it. NaN is unknown. A text says whatever any of its clauses says.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, SpanGroup

from ..errors import OposumError
from ..metrics import f1
from ..summary.records import GENERAL, NEGATIVE, POSITIVE
from .gold import GOLD_OPINIONS, SPANS_KEY, labels


class Targets(NamedTuple):
    said: np.ndarray  # (texts, aspects, 3)
    texts: np.ndarray  # (clauses,): the labelled text that each is part of, or -1

    def of_texts(self, answers: np.ndarray) -> np.ndarray:
        """(clauses, aspects, 3) -> (texts, aspects, 3)"""
        found = np.zeros(self.said.shape, bool)
        np.logical_or.at(found, self.texts[self.texts >= 0], answers[self.texts >= 0])
        return found


def read_targets(
    references: Sequence[Doc],
    clauses: Sequence[SpanGroup],
    aspects: Sequence[str],
    name: str = GOLD_OPINIONS,
) -> Targets:
    """clauses: A pipeline's own, of each review. Each is part of the text that holds its middle."""
    said: list[np.ndarray] = []
    texts = []
    for reference, spans in zip(references, clauses, strict=True):
        middles = np.array([(s.start_char + s.end_char) / 2 for s in spans])
        texts.append(own := np.full(len(middles), -1))
        for start, end, cells in _labelled_texts(reference, aspects, name):
            own[(start <= middles) & (middles <= end)] = len(said)
            said.append(cells)
    return Targets(np.array(said, "float32").reshape(-1, len(aspects), 3), np.concatenate(texts))


def read_answers(clauses: Iterable[SpanGroup], aspects: Sequence[str]) -> np.ndarray:
    """(clauses, aspects, 3): what a pipeline has made of each review's clauses."""
    columns = {aspect: column for column, aspect in enumerate(aspects)}
    spans = [span for spans in clauses for span in spans]
    answers = np.zeros((len(spans), len(aspects), 3), bool)
    for row, span in enumerate(spans):
        signs = span._.has("oposum_sentiments") and span._.oposum_sentiments or {}
        for aspect in columns.keys() & span._.oposum_aspects:
            sign = signs.get(aspect)
            answers[row, columns[aspect]] = True, sign == POSITIVE, sign == NEGATIVE
    return answers


def opinion_f1(found: np.ndarray, said: np.ndarray) -> float:
    """Over pairs of aspect and sign, or over aspects for the texts whose signs are unknown."""
    scored = ~np.isnan(said)
    scored[..., 0] &= ~scored[..., 1]
    found, right = found[scored], said[scored] > 0
    return float(f1((found & right).sum(), found.sum(), right.sum()))


def _labelled_texts(doc: Doc, aspects: Sequence[str], name: str) -> Iterator[tuple[int, int, Any]]:
    gold = labels(doc) if SPANS_KEY in doc.spans else {}
    if name in gold:
        signs = (gold[name].get(aspect, (np.nan, np.nan)) for aspect in aspects)
        yield 0, len(doc.text), [(np.nan, *pair) for pair in signs]
    elif name == GOLD_OPINIONS and "gold_aspects" in gold:
        spans = doc.spans[SPANS_KEY]
        polarities = gold.get("gold_polarity") or [None] * len(spans)
        for span, named, polarity in zip(spans, gold["gold_aspects"], polarities, strict=True):
            if unknown := set(named or ()).difference(aspects, [GENERAL]):
                raise OposumError(
                    f"A clause is labelled {min(unknown)!r}, but the aspects are "
                    f"{', '.join(aspects)}. Add seeds for it, or change the label."
                )
            if named:
                cell = (1, np.nan, np.nan) if polarity is None else (1, polarity > 0, polarity < 0)
                mentioned = [aspect in named for aspect in aspects]
                yield span.start_char, span.end_char, np.outer(mentioned, cell)
