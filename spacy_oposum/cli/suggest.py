from pathlib import Path
from typing import Annotated

import typer

from ..errors import OposumError
from ..reviews.records import ReadOptions
from . import app
from .reading import Exports, tell, with_reading_flags
from .writing import checked_output

_DEFAULT_OUTPUT = Path("aspects.yml")


@app.command()
@with_reading_flags
def suggest(
    exports: Exports,
    options: ReadOptions,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            dir_okay=False,
            help="The seed file to write.",
            show_default=str(_DEFAULT_OUTPUT),
        ),
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=50, help="The most aspects to propose.")] = 12,
) -> None:
    """Propose aspects for English reviews, as a file to edit and pass to --aspects."""
    output = checked_output(output, exports, _DEFAULT_OUTPUT)

    from ..findings.proposals import SAMPLE_SIZE, propose_aspects, seeds_of
    from ..reviews.collection import open_reviews
    from ..seeds import write_seeds

    with open_reviews(exports, options, languages=("en",)) as reviews:
        for line in reviews.describe():
            tell(line)
        reviews.require_some()
        texts = [review.text for review in reviews.sample(SAMPLE_SIZE)]
    proposals = propose_aspects(texts, count)
    if not proposals:
        raise OposumError(
            "No topic comes up in two or more of these reviews. "
            "Bring more reviews, or pass a preset to `summarize --aspects`."
        )
    comments = {
        proposal.name: [
            f"in {proposal.reviews:,} of {len(texts):,} reviews read",
            *(f'"{example}"' for example in proposal.examples),
        ]
        for proposal in proposals
    }
    output.parent.mkdir(parents=True, exist_ok=True)
    write_seeds(seeds_of(proposals), output, comments)
    typer.echo(output.read_text(encoding="utf-8"), nl=False)
    tell(f"Wrote {output}. Edit it, then pass it to `summarize --aspects`.")
