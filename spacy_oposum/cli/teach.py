from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import OposumError
from . import app
from .console import echo
from .evaluate import Encoding
from .reading import tell
from .summarize import Pipeline

if TYPE_CHECKING:
    from ..pipeline.aspects import MateAspects
    from ..training.sheets.reading import Sheet


@app.command()
def teach(
    path: Annotated[
        Path,
        typer.Argument(metavar="SHEET", help="From `sample`, or any table of text and labels."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where the pipeline goes.")
    ],
    aspects: Annotated[
        str | None, typer.Option(metavar="PRESET|FILE", help="By default, the sheet's.")
    ] = None,
    pipeline: Pipeline = None,
    encoding: Encoding = None,
) -> None:
    """Learn aspects and signs from a corrected sheet, and write a pipeline."""
    from ..analysis.scoring import load_scorer
    from ..pipeline.loading import is_named
    from ..report.terminal import teaching_text
    from ..training.sheets.reading import read_sheet
    from ..training.teaching import teach_pipeline

    holds_other = output.is_dir() and any(output.iterdir()) and not (output / "config.cfg").exists()
    if holds_other or output.is_file():
        raise OposumError(f"{output} exists, and is not a pipeline. Name another --output.")
    sheet = read_sheet(path, encoding)
    scorer = load_scorer(pipeline, "cpu")
    if aspects is None:
        tell(_use_sheets_aspects(scorer.aspects, sheet, own_first=not is_named(pipeline)))
    else:
        scorer.aspects.set_seeds(aspects)
    names, said, notes = sheet.labels(scorer.aspects.labels)
    for note in notes:
        tell(note)
    outcome = teach_pipeline(
        scorer.nlp, scorer.aspects, scorer.summarizer, sheet.texts(), names, said
    )
    output.mkdir(parents=True, exist_ok=True)
    scorer.nlp.to_disk(output)
    scores = [(name, outcome.f1(column)) for column, name in enumerate(names)]
    echo(teaching_text(len(outcome.said), [*scores, ("all aspects", outcome.f1())]))
    if outcome.improved:
        echo(f"Wrote the taught pipeline to {output}. Pass it to --pipeline, or to spacy.load.")
    else:
        echo(f"Teaching did not help, so {output} has the pipeline as it was, with these aspects.")


def _use_sheets_aspects(pipe: "MateAspects", sheet: "Sheet", *, own_first: bool) -> str:
    """Returns a line on where they came from."""
    from ..training.sheets.aspects import covers, saved_seeds, seeds_for_columns

    if own_first and covers(pipe.seeds, sheet):
        return "Aspects are the pipeline's own."
    if saved := saved_seeds(sheet):
        pipe.set_seeds(saved)
        return f"Aspects come from {saved.name}."
    seeds, origin = seeds_for_columns(sheet)
    pipe.set_seeds(seeds)
    return origin
