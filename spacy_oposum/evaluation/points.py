"""Whether points group the messages that raise the same issue: B-cubed F1 on Banking77."""

import json
import random
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from ..training.files import open_corpus
from .coded_points import summarized
from .experiment import Experiment
from .tables import Row, Table, percent

_MESSAGES_AN_ISSUE = 40  # as in the test split


def points_tables(experiment: Experiment) -> Iterator[Table]:
    texts, issues = _read_banking(experiment.data, test=experiment.split == "test")
    groups: dict[str, Sequence[Hashable]] = {
        "one group": [0] * len(texts),
        "each message alone": range(len(texts)),
        experiment.name: record_points(texts, experiment.pipeline),
    }
    seen = {experiment.name: "thresholds chosen on the training split"}
    yield Table(
        f"Points, {experiment.split}",
        [
            Row(name, percent(b_cubed(g, issues)), seen.get(name, "none"))
            for name, g in groups.items()
        ],
        f"{len(texts):,} messages on {len(set(issues))} issues, as a column of complaints. "
        "`summarize` is not told the number of issues.",
    )


def record_points(texts: Sequence[str], pipeline: str | None) -> list[Hashable]:
    """The point of each text's longest clause that has one; else a group of its own."""
    points: list[Hashable] = list(range(len(texts)))
    _, clauses = summarized([{"text": text} for text in texts], disliked="text", pipeline=pipeline)
    for clause in sorted(clauses, key=lambda clause: len(clause["text"])):
        if clause["point"]:
            points[int(clause["row"]) - 1] = clause["point"]
    return points


def b_cubed(found: Sequence[Hashable], right: Sequence[Hashable]) -> dict[str, float]:
    """Bagga and Baldwin's measure: each item's precision and recall against its own group."""
    both = Counter(zip(found, right, strict=True))
    precision, recall = (
        sum(count**2 / sizes[pair[side]] for pair, count in both.items()) / len(found)
        for side, sizes in enumerate([Counter(found), Counter(right)])
    )
    f1 = 2 * precision * recall / (precision + recall)
    return {"B-cubed F1": f1, "precision": precision, "recall": recall}


def _read_banking(data: Path, *, test: bool) -> tuple[list[str], list[str]]:
    """For development, a part of the training split that has the test split's shape."""
    with open_corpus(data / "points" / f"banking77-{'test' if test else 'train'}.jsonl.gz") as file:
        records = list(map(json.loads, file))
    if not test:
        random.Random(0).shuffle(records)
    taken: Counter[str] = Counter()
    texts, issues = [], []
    for record in records:
        taken[record["point"]] += 1
        if taken[record["point"]] <= _MESSAGES_AN_ISSUE:
            texts.append(record["text"])
            issues.append(record["point"])
    return texts, issues
