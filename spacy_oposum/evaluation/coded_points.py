"""Are the top complaints the true ones, with the right reviews? Scored on the coded domains."""

import csv
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..analysis.outputs import OPINIONS
from ..analysis.run import summarize
from ..errors import OposumError
from ..metrics import set_f1
from ..summary.records import COMPLAINT, Point
from . import point_peers
from .corpora.coded import CodedDomain, CodedReview, coded_domains
from .experiment import Experiment
from .tables import Row, Table

Members = Mapping[Any, set[int]]  # each point's reviews, by their places in the domain
_FOUND, _TRUE = 15, 10  # the largest complaints that are compared


def found_tables(experiment: Experiment) -> Iterator[Table]:
    systems = {
        "one point, with every review": lambda domain: {0: set(range(len(domain.reviews)))},
        **point_peers.finders(experiment.nlp.lang),
    }
    note = (
        f"Each of the {_TRUE} largest true complaints is paired with one of the {_FOUND} largest "
        "that were found. The score is the pairs' mean F1 over coded reviews."
    )
    yield _table("Points found", experiment, systems, found_points, found_f1, note)


def given_tables(experiment: Experiment) -> Iterator[Table]:
    systems = {
        "every point in every review": lambda d: dict.fromkeys(d.codebook.points, set(_coded(d))),
        **point_peers.matchers(),
    }
    note = "The domain's codebook is given, without examples. F1 over (review, complaint) pairs."
    yield _table("Points given", experiment, systems, given_points, given_f1, note)


def case_tables(experiment: Experiment) -> Iterator[Table]:
    folder = experiment.data / "points-cases"
    passed = {}
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        members = run_points(experiment, folder / name, expected.get("kind"))
        found = [{row + 1 for row in rows} for rows in members.values()]
        passed[name.removesuffix(".csv")] = int(passes_case(found, expected))
    yield Table(
        "Points of small cases",
        [Row(experiment.name, {"passed": sum(passed.values()), **passed})],
        "A case passes if each group of rows is exactly one point, and no other row is in any.",
    )


def found_points(experiment: Experiment, domain: CodedDomain) -> Members:
    return run_points(experiment, list(map(_record, domain.reviews)), COMPLAINT)


def given_points(experiment: Experiment, domain: CodedDomain) -> Members:
    places = _coded(domain)  # what a review says does not depend on the others
    records = [_record(domain.reviews[place]) for place in places]
    members = run_points(experiment, records, COMPLAINT, codebook=domain.codebook)
    return {id: {places[row] for row in rows} for id, rows in members.items()}


def run_points(
    experiment: Experiment, reviews: Any, kind: str | None, **options: Any
) -> dict[str, set[int]]:
    """The rows, from 0, of each point of that kind."""
    points, clauses = summarized(reviews, pipeline=experiment.pipeline, **options)
    members = defaultdict(set)
    for clause in clauses:
        for id in clause["points"].split("|"):
            members[id].add(int(clause["row"]) - 1)
    return {point.id: members[point.id] for point in points if kind in (None, point.kind)}


def summarized(reviews: Any, **options: Any) -> tuple[Sequence[Point], list[dict[str, str]]]:
    """The report's points, and the rows of opinions.csv."""
    with TemporaryDirectory() as folder:
        report = summarize(reviews, output=folder, **options)
        with Path(folder, OPINIONS).open(encoding="utf-8-sig", newline="") as file:
            return report.points, list(csv.DictReader(file))


def true_complaints(domain: CodedDomain) -> dict[str, set[int]]:
    members: dict[str, set[int]] = {
        id: set() for id, point in domain.codebook.points.items() if point.kind == COMPLAINT
    }
    for place, review in enumerate(domain.reviews):
        for code in (code for sentence in review.sentences or () for code in sentence.codes):
            if code.point in members:
                members[code.point].add(place)
    return members


def found_f1(domain: CodedDomain, members: Members) -> float:
    coded = set(_coded(domain))
    true = sorted(true_complaints(domain).values(), key=len, reverse=True)[:_TRUE]
    found = [rows & coded for rows in sorted(members.values(), key=len, reverse=True)[:_FOUND]]
    scores = np.array([[set_f1(rows, right) for rows in found] for right in true])
    return float(scores[linear_sum_assignment(scores, maximize=True)].sum() / len(true))


def given_f1(domain: CodedDomain, members: Members) -> float:
    true = true_complaints(domain)
    pairs = [{(id, row) for id in true for row in each.get(id, ())} for each in (members, true)]
    return set_f1(*pairs)


def passes_case(found: Sequence[set[int]], expected: Mapping[str, Any]) -> bool:
    stray = set(expected.get("none", ())).intersection(set().union(*found))
    return not stray and all(set(group) in found for group in expected["groups"])


def _coded(domain: CodedDomain) -> list[int]:
    return [place for place, review in enumerate(domain.reviews) if review.sentences is not None]


def _record(review: CodedReview) -> dict[str, Any]:
    return {"text": review.text, "rating": review.rating}


def _table(
    title: str,
    experiment: Experiment,
    systems: Mapping[str, Callable[[CodedDomain], Members]],
    ours: Callable[[Experiment, CodedDomain], Members],
    score: Callable[[CodedDomain, Members], float],
    note: str,
) -> Table:
    english = experiment.nlp.lang == "en"
    if not (domains := coded_domains(experiment.data, experiment.split, english=english)):
        raise OposumError(f"The {experiment.split} split has no domain in other languages.")
    rows = []
    scored: dict[str, Callable[[CodedDomain], Members]]
    scored = {**systems, experiment.name: partial(ours, experiment)}
    for name, system in scored.items():
        scores = {domain.name: 100 * score(domain, system(domain)) for domain in domains}
        seen = "none" if name in systems else experiment.seen(bundled="other domains' codes")
        mean = {"F1": float(np.mean([*scores.values()]))}
        rows.append(Row(name, mean | scores, seen))
    return Table(f"{title}, {experiment.split}", rows, f"{note} {point_peers.missing()}".strip())
