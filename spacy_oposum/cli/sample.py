from pathlib import Path
from typing import Annotated

import typer

from ..devices import Device
from ..errors import OposumError
from ..reviews.records import ReadOptions
from ..writing import new_files
from . import app
from .reading import Exports, tell, with_reading_flags
from .summarize import Aspects, Pipeline


@app.command()
@with_reading_flags
def sample(
    exports: Exports,
    options: ReadOptions,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="SHEET", help="A new .xlsx or .csv file.")
    ],
    aspects: Aspects = None,
    pipeline: Pipeline = None,
    size: Annotated[int, typer.Option(min=1, help="How many reviews to draw.")] = 200,
    seed: Annotated[int, typer.Option(min=0, help="Another one draws other reviews.")] = 0,
    device: Annotated[Device, typer.Option(help="auto takes a GPU if there is one.")] = "auto",
) -> None:
    """Draw reviews at random into a sheet, with the pipeline's answers for you to correct."""
    from ..analysis.aspects import choose_for
    from ..analysis.checking import draw_reviews, drawable
    from ..analysis.scoring import load_scorer
    from ..pipeline.loading import is_named
    from ..reviews.collection import open_reviews
    from ..training.sheets.beside import names_beside, write_beside
    from ..training.sheets.cells import MAX_ROWS, counted_signs
    from ..training.sheets.writing import (
        aspect_columns,
        require_new_sheet,
        review_columns,
        write_sheet,
    )

    if size > MAX_ROWS:
        raise OposumError(f"--size is at most {MAX_ROWS:,}, not {size:,}.")
    require_new_sheet(output)
    beside = names_beside(output, with_codebook=False)
    with new_files(output.parent, [output.name, *beside], inputs=[*exports, aspects]) as staged:
        scorer = load_scorer(pipeline, device)
        if aspects is not None:
            scorer.aspects.set_seeds(aspects)
        with open_reviews(exports, options, languages=scorer.languages) as reviews:
            reviews.require_some()
            for line in reviews.describe():
                tell(line)
            if aspects is None and is_named(pipeline):
                choice = choose_for(scorer, reviews)
                scorer.aspects.set_seeds(choice.seeds)
                tell(choice.reason)
            distinct, untaught = drawable(reviews, scorer)
            drawn = draw_reviews(reviews, distinct & untaught, size, seed)
        if taught := (distinct & ~untaught).sum():
            tell(f"Reviews left out because they taught the pipeline: {taught:,}.")
        names = scorer.aspects.labels[:-1]
        columns = aspect_columns(names, counted_signs(scorer.score(drawn), names))
        write_sheet(staged.path(output.name), review_columns(drawn) + columns)
        write_beside(staged.path(output.name), scorer.aspects.seeds, None)
    tell(f"Wrote {output}, with {len(drawn):,} of {distinct.sum():,} reviews.")
    tell(f"Keep {' and '.join(beside)} beside it, for the commands that read it.")
    tell("Correct every row, then pass the sheet to `summarize --checked` or to `teach`.")
