"""Scores the pipelines, and rewrites the tables in docs/results.md."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from spacy_oposum.evaluation.tables import Row, Table
from spacy_oposum.training.files import DEFAULT_DATA

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
MARK = "<!-- tables -->"
TASKS = ["aspects", "proposals", "polarity", "spot", "summaries", "space", "segmentation"]


def evaluate(data: Path, pipeline: str | None, output: Path) -> None:
    command = [sys.executable, "-m", "spacy_oposum", "evaluate", "--data", data, "--output", output]
    command += TASKS
    subprocess.run(command + (["--pipeline", pipeline] if pipeline else []), check=True)


def merged(scores: dict[str, Path]) -> list[Table]:
    """Each table with every pipeline's rows, under its config's name; the baselines once."""
    tables: dict[str, Table] = {}
    for name, path in scores.items():
        results = json.loads(path.read_text(encoding="utf-8"))
        for table in results["tables"]:
            rows = tables.setdefault(table["title"], Table(table["title"], [], table["note"])).rows
            for row in (Row(**fields) for fields in table["rows"]):
                row = replace(row, system=row.system.replace(results["pipeline"], name))
                if all(row.system != other.system for other in rows):
                    rows.append(row)
    return list(tables.values())


def main(
    data: Path = DEFAULT_DATA,
    metrics: Path = Path("metrics"),
    rescore: Annotated[bool, typer.Option(help="Or reuse the scores in --metrics.")] = True,
) -> None:
    pipelines = {"fast": None, "transformer": "transformer"}
    scores = {name: metrics / f"{name}.json" for name in pipelines}
    for name, pipeline in pipelines.items():
        if rescore or not scores[name].exists():
            evaluate(data, pipeline, scores[name])
    before, _, after = PAGE.read_text(encoding="utf-8").split(MARK)
    tables = "\n".join(table.markdown() for table in merged(scores))
    PAGE.write_text(f"{before}{MARK}\n\n{tables}\n{MARK}{after}", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
