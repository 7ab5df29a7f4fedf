from pathlib import Path
from typing import Annotated

import typer

from ..errors import OposumError
from ..reviews.records import ReadOptions
from ..writing import new_files
from . import app
from .console import tell
from .flags import Aspects, DeviceFlag, Pipeline
from .reading import Exports, with_reading_flags


@app.command()
@with_reading_flags
def sample(
    exports: Exports,
    options: ReadOptions,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="SHEET", help="A new .xlsx or .csv file.")
    ],
    aspects: Aspects = None,
    codebook: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also check its ten largest complaints.")
    ] = None,
    pipeline: Pipeline = None,
    size: Annotated[int, typer.Option(min=1, help="How many reviews to draw.")] = 200,
    seed: Annotated[int, typer.Option(min=0, help="Another one draws other reviews.")] = 0,
    device: DeviceFlag = "auto",
) -> None:
    """Draw reviews at random into a sheet, with the pipeline's answers for you to correct."""
    from ..analysis import checking
    from ..analysis.aspects import choose_for
    from ..analysis.given import read_given
    from ..analysis.scoring import load_scorer
    from ..findings.matching import Assigner
    from ..pipeline.loading import is_named
    from ..reviews.collection import open_reviews
    from ..training.sheets import writing
    from ..training.sheets.beside import names_beside, write_beside
    from ..training.sheets.cells import MAX_ROWS, counted_signs

    if size > MAX_ROWS:
        raise OposumError(f"--size is at most {MAX_ROWS:,}, not {size:,}.")
    writing.require_new_sheet(output)
    given = read_given(aspects, codebook, None, None, own_pipeline=not is_named(pipeline))
    names, inputs = [output.name, *names_beside(output)], [*exports, aspects, codebook]
    with new_files(output.parent, names, inputs=inputs) as staged:
        scorer = load_scorer(pipeline, device)
        book = given.or_pipelines(scorer.matcher.codebook).codebook
        with open_reviews(exports, options, languages=scorer.languages) as reviews:
            reviews.require_some()
            for line in reviews.describe():
                tell(line)
            if given.seeds:
                scorer.aspects.set_seeds(given.seeds)
            elif not given.own_pipeline:
                choice = choose_for(scorer, reviews)
                scorer.aspects.set_seeds(choice.seeds)
                tell(choice.reason)
            distinct, untaught = checking.drawable(reviews, scorer)
            drawn = checking.draw_reviews(reviews, distinct & untaught, size, seed)
            scored, seeds = scorer.scored(drawn), scorer.aspects.seeds
            signs = counted_signs((review.opinions for review in scored), scorer.labels[:-1])
            columns = writing.review_columns(drawn)
            columns += writing.aspect_columns(scorer.labels[:-1], signs)
            if book:
                assigner = Assigner(book, scorer.matcher)
                points = checking.largest_complaints(reviews, scorer, book, assigner)
                columns += writing.point_columns(points, checking.points_made(assigner, scored))
        writing.write_sheet(staged.path(output.name), columns)
        write_beside(staged.path(output.name), seeds, book and book.with_aspects(seeds))
    if taught := (distinct & ~untaught).sum():
        tell(f"Reviews left out because they taught the pipeline: {taught:,}.")
    tell(f"Wrote {output}, with {len(drawn):,} of {distinct.sum():,} reviews.")
    tell(f"Keep {' and '.join(list(staged.written)[1:])} beside it, for the commands that read it.")
    tell("Correct every row, then pass the sheet to `summarize --checked` or to `teach`.")
