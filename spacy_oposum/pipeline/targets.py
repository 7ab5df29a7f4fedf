from bisect import bisect_left

from spacy.tokens import Doc

from ..models.clauses import Clauses


def targets_of_clauses(clauses: Clauses) -> list[tuple[str, ...]]:
    """What `opinion_spans` found named in each clause, in lower case; nothing where it has not run."""
    if not Doc.has_extension("opinions"):
        return [()] * len(clauses)
    targets = []
    for doc, rows in zip(clauses.docs, clauses.slices, strict=True):
        named = sorted(
            {
                (opinion.target[0].start, " ".join(span.text for span in opinion.target).lower())
                for opinion in doc._.opinions or ()
                if getattr(opinion, "target", None)
            }
        )
        for start, end in clauses.bounds[rows].tolist():
            inside = named[bisect_left(named, (start, "")) : bisect_left(named, (end, ""))]
            targets.append(tuple(text for _, text in inside))
    return targets
