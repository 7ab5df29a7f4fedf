"""The plain names that a found point may be given: those of the training codebooks."""

from pathlib import Path

from spacy_oposum.evaluation.corpora.coded import coded_domains

from .corpus import WRITTEN, written_points


def point_names(data: Path) -> str:
    """A name that joins two matters with "or" would be half untrue of any one point."""
    points = [p for domain in coded_domains(data, "train") for p in domain.codebook.points.values()]
    names = {(point.kind, point.label) for point in points}
    names |= {
        (kind, name) for path in WRITTEN.glob("*.yml") for kind, name, _ in written_points(path)
    }
    single = (
        pair for pair in names if {"or", "and"}.isdisjoint(pair[1].split()) and " " in pair[1]
    )
    return "".join(f"{kind}\t{name}\n" for kind, name in sorted(single))
