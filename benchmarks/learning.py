"""What `fast` learns from `transformer` without labels, in the coded domains.

python benchmarks/learning.py [DOMAIN]... [--split dev|test] [--data DIR] [--work DIR]
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from spacy_oposum.evaluation.coded_points import given_f1, given_points
from spacy_oposum.evaluation.corpora.coded import CodedDomain, coded_domains
from spacy_oposum.evaluation.counts import (
    as_labelled_set,
    pipeline_pairs,
    scheme_seeds,
    set_scores,
)
from spacy_oposum.evaluation.experiment import Experiment, component
from spacy_oposum.evaluation.tables import Row, Table, mean_scores
from spacy_oposum.training.files import DEFAULT_DATA
from spacy_oposum.training.project import copy_project


def train(domain: CodedDomain, folder: Path) -> dict[str, float]:
    """Runs the workflow as a user would, on the reviews that are not scored."""
    coded = {review.text for review in domain.reviews if review.sentences is not None}
    records = [{"text": r.text, "rating": r.rating} for r in domain.reviews if r.text not in coded]
    copy_project(folder)
    (folder / "reviews.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    (folder / "codebook.yml").write_text(domain.codebook.to_yaml(), encoding="utf-8")
    command = [sys.executable, "-m", "spacy", "project", "run", "train", "."]
    command += ["--vars.reviews", "reviews.jsonl", "--vars.codebook", "codebook.yml"]
    command += ["--vars.teacher", "transformer"]  # `auto` would go on without it
    start, cpu = time.perf_counter(), children_seconds()
    subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)
    return {
        "reviews": len(records),
        "minutes": (time.perf_counter() - start) / 60,
        "CPU minutes": (children_seconds() - cpu) / 60,
    }


def children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def score(experiment: Experiment, domain: CodedDomain) -> dict[str, float]:
    """As `spacy-oposum evaluate coded-aspects given` does, for one domain."""
    records, scheme = as_labelled_set(domain)
    seeds = component(experiment.nlp, "mate_aspects").seeds
    if experiment.pipeline and json.dumps(seeds) != json.dumps(scheme_seeds(scheme)):
        sys.exit(f"{experiment.name} has other seeds, so scoring would discard what it learned.")
    return {
        "aspects": set_scores(partial(pipeline_pairs, experiment.nlp), records, scheme)["F1"],
        "given": 100 * given_f1(domain, given_points(experiment, domain)),
    }


def main(
    domains: Annotated[list[str] | None, typer.Argument(help="By default, the split's.")] = None,
    split: Annotated[Literal["dev", "test"], typer.Option(help="Tune on dev only.")] = "test",
    data: Path = DEFAULT_DATA,
    work: Annotated[Path | None, typer.Option(help="Keep each domain's project here.")] = None,
) -> None:
    known = {domain.name: domain for domain in coded_domains(data, split)}
    if unknown := [name for name in domains or () if name not in known]:
        raise typer.BadParameter(f"{split} has no {unknown[0]!r}; it has {', '.join(known)}.")
    rows = []
    with TemporaryDirectory() as temporary:
        for name in dict.fromkeys(domains or known):
            folder = Path(work or temporary, name)
            cost = train(known[name], folder)
            before, after = (
                score(Experiment(pipeline, data, [], split), known[name])
                for pipeline in (None, str(folder / "training" / "reviews" / "model-best"))
            )
            scores = {}
            for measure in before:
                scores[f"{measure}, before"] = before[measure]
                scores[f"{measure}, after"] = after[measure]
                scores[f"{measure}, gain"] = after[measure] - before[measure]
            rows.append(Row(name, scores | cost))
            print(Table(name, rows[-1:]).markdown(), file=sys.stderr)
    rows.append(Row("mean", mean_scores(row.scores for row in rows)))
    note = (
        "F1 of coded aspects and of given points, on the coded reviews. Times are the workflow's."
    )
    print(Table(f"Learning without labels, {split}", rows, note).markdown())


if __name__ == "__main__":
    typer.run(main)
