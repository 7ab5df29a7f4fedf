"""The labels of a training batch, lined up with the clauses that the model scored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.training import Example
from torch import Tensor

from .clauses import Clauses
from .network import Tensors


@dataclass(frozen=True)
class Gold:
    examples: Sequence[Example]
    clauses: Clauses
    spans_key: str
    cfg: dict[str, Any]  # the component's state, such as its "labels" or "rating_counts"

    def of_clauses(self, name: str) -> list[Any]:
        """A per-span attribute such as "gold_aspects"; None for a clause that has none."""
        values = []
        for example, rows in zip(self.examples, self.clauses.slices, strict=True):
            group = example.reference.spans.get(self.spans_key)
            known = {}
            if group is not None and name in group.attrs:
                offsets = [(span.start_char, span.end_char) for span in group]
                known = dict(zip(offsets, group.attrs[name], strict=True))
            values += [known.get(tuple(pair)) for pair in self.clauses.offsets[rows].tolist()]  # type: ignore[arg-type]
        return values

    def of_reviews(self, name: str, default: Any = None) -> list[Any]:
        """A whole review's attribute, such as "domain"."""
        groups = [example.reference.spans.get(self.spans_key) for example in self.examples]
        return [default if group is None else group.attrs.get(name, default) for group in groups]

    def ratings(self) -> np.ndarray:
        """(reviews,) NaN where there is none."""
        return np.array([eg.reference.cats.get("rating", np.nan) for eg in self.examples], "f")

    def boundaries(self) -> np.ndarray:
        """(tokens,) 1 where a gold clause starts, 0 elsewhere, NaN in a Doc without gold."""
        parts = []
        for example in self.examples:
            group = example.reference.spans.get(self.spans_key)
            if group is None:
                parts.append(np.full(len(example.predicted), np.nan))
            elif "gold_boundaries" in group.attrs:
                parts.append(group.attrs["gold_boundaries"])
            else:
                starts = [span.end_char - len(span.text.lstrip()) for span in group]
                parts.append(np.isin(example.predicted.to_array("IDX").astype(int), starts))
        return np.concatenate(parts).astype("float32")


Objective = Callable[[Tensors, Gold], Tensor]
