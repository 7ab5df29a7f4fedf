"""`spacy-oposum best-worst`: a human comparison of summaries."""

import csv
from pathlib import Path
from typing import Annotated

import typer

from ..writing import new_file
from . import app

best_worst = typer.Typer(no_args_is_help=True, help="Compare summaries by best-worst scaling.")
app.add_typer(best_worst, name="best-worst")


@best_worst.command()
def triplets(
    summaries: Annotated[Path, typer.Argument(help="A table of product, system and summary.")],
    output: Annotated[Path, typer.Option(help="The CSV file for the judges.")] = Path(
        "triplets.csv"
    ),
) -> None:
    """Arrange each product's summaries in threes, to be judged on four criteria."""
    from ..evaluation.paper import best_worst
    from ..report.opinions_csv import as_text

    rows = list(best_worst.triplets(best_worst.read_system_summaries(summaries)))
    with (
        new_file(output, inputs=[summaries]) as path,
        path.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        csv.writer(file).writerows([rows[0], *(map(as_text, row.values()) for row in rows)])
    typer.echo(f"Wrote {len(rows):,} rows to {output}. Hide the system columns from the judges.")


@best_worst.command()
def scores(
    judgments: Annotated[Path, typer.Argument(help="The triplets, with best and worst filled in.")],
) -> None:
    """Score each system from -100 to 100, with Tukey's test between each two."""
    from ..evaluation.paper.best_worst import best_worst_tables, read_judgments

    for table in best_worst_tables(read_judgments(judgments)):
        typer.echo(table.markdown())
