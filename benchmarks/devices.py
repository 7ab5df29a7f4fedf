"""Times `summarize` on the GPU and on the same machine's processor, and compares their answers.

python benchmarks/devices.py --data DIR [--pipeline fast --pipeline transformer]

Times are by the clock, with loading, after a run on a few other reviews.
"""

import csv
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated, Any

import typer

import spacy_oposum
from spacy_oposum.evaluation.corpora.rated import read_rated
from spacy_oposum.training.files import DEFAULT_DATA

WARM_UP = 50


def run(texts: list[str], **options: Any) -> tuple[float, set[tuple[str, ...]]]:
    """-> the seconds; and each clause with its aspects and sign"""
    with TemporaryDirectory() as folder:
        start = perf_counter()
        spacy_oposum.summarize(texts, aspects="products", output=folder, **options)
        seconds = perf_counter() - start
        with Path(folder, "opinions.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file)
            return seconds, {(r["row"], r["text"], r["aspects"], r["sentiment"]) for r in rows}


def main(
    data: Path = DEFAULT_DATA,
    pipeline: Annotated[list[str] | None, typer.Option(help="May be repeated.")] = None,
    reviews: int = 1000,
) -> None:
    texts = [review.text for review in islice(read_rated(data, "electronics"), WARM_UP + reviews)]
    for name in pipeline or ["fast", "transformer", "multilingual"]:
        clauses = {}
        for device in ("gpu", "cpu"):
            run(texts[:WARM_UP], pipeline=name, device=device)
            seconds, clauses[device] = run(texts[WARM_UP:], pipeline=name, device=device)
            typer.echo(f"{name}, {device}: {seconds:.1f} s")
        alike = len(clauses["gpu"] & clauses["cpu"]) / len(clauses["cpu"])
        typer.echo(f"{name}: {alike:.1%} of clauses alike")


if __name__ == "__main__":
    typer.run(main)
