from pathlib import Path
from typing import Annotated

import typer

from ..errors import OposumError
from ..reviews.records import ReadOptions
from ..writing import new_file
from . import app
from .console import tell
from .reading import Exports, with_reading_flags


@app.command()
@with_reading_flags
def suggest(
    exports: Exports,
    options: ReadOptions,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", dir_okay=False, help="The seed file to write."
        ),
    ] = Path("aspects.yml"),
    count: Annotated[
        int | None,
        typer.Option(min=1, max=50, help="Keep only so many aspects, the most discussed."),
    ] = None,
) -> None:
    """Write the aspects that summarize would choose for English reviews, as a file to edit."""
    from ..analysis.aspects import choose_aspects
    from ..reviews.collection import open_reviews
    from ..seeds import write_seeds

    with new_file(output, inputs=exports) as draft:
        with open_reviews(exports, options, languages=("en",)) as reviews:
            for line in reviews.describe():
                tell(line)
            reviews.require_some()
            choice = choose_aspects(reviews, count)
        if all(aspect.reviews < 2 for aspect in choice.aspects):
            raise OposumError(
                "No topic comes up in two or more of these reviews. "
                "Bring more reviews, or pass a preset to `summarize --aspects`."
            )
        tell(choice.reason)
        comments = {
            aspect.name: [
                f"in {aspect.reviews:,} of {choice.reviews:,} reviews read",
                *(f'"{example}"' for example in aspect.examples),
            ]
            for aspect in choice.aspects
        }
        write_seeds(choice.seeds, draft, comments)
    typer.echo(output.read_text(encoding="utf-8").rstrip("\n"))
    tell(f"Wrote {output}. Edit it, then pass it to `summarize --aspects`.")
