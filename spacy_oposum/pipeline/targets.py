from bisect import bisect_left

from ..models.clauses import Clauses
from .opinion_tuples import GROUP, get_opinions


def targets_of_clauses(clauses: Clauses) -> list[tuple[str, ...]]:
    """The targets that `opinion_spans` found in each clause, if it has run, in lower case."""
    if not any(GROUP in doc.spans for doc in clauses.docs):
        return [()] * len(clauses)
    targets = []
    for doc, rows in zip(clauses.docs, clauses.slices, strict=True):
        named = sorted(
            {
                (opinion.target[0].start, " ".join(span.text for span in opinion.target).lower())
                for opinion in get_opinions(doc)
                if opinion.target
            }
        )
        for start, end in clauses.bounds[rows].tolist():
            inside = named[bisect_left(named, (start, "")) : bisect_left(named, (end, ""))]
            targets.append(tuple(text for _, text in inside))
    return targets
