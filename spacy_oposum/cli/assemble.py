from pathlib import Path
from typing import Annotated, Literal

import typer

from ..devices import use_device
from ..errors import OposumError
from ..reviews.records import ReadOptions
from . import app
from .evaluate import DeviceFlag
from .reading import tell, with_reading_flags

_MOST_REVIEWS = 20_000  # at 30 tokens or more each, about what the default schedule reads


@app.command()
@with_reading_flags
def assemble(
    options: ReadOptions,
    output: Annotated[Path, typer.Option("--output", "-o", help="The pipeline's folder.")],
    exports: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[REVIEWS]...", help="English reviews to learn from."),
    ] = None,
    config: Annotated[
        Literal["transformer", "multilingual"], typer.Option(help="English, or four languages.")
    ] = "transformer",
    data: Annotated[Path | None, typer.Option(help="The folder of public corpora.")] = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|PATH", help="A hub model, or its folder.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="By default, the config's.")] = None,
    cache: Annotated[Path, typer.Option(help="Keeps the teachers' answers.")] = Path("cache"),
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say how long.")] = False,
    device: DeviceFlag = "auto",
) -> None:
    """Train a transformer pipeline from your reviews, the public corpora, or both."""
    from recipes.assembled.assembly import Assembly

    from ..reviews.collection import open_reviews

    if config == "multilingual" and (exports or not data):
        raise OposumError(
            "The multilingual config learns from the public corpora alone: give --data and no "
            "reviews. docs/training.md lists them."
        )
    if not exports and not data:
        raise OposumError("Give a file of reviews to learn from, --data, or both.")
    if output.exists() and not (output / "meta.json").is_file() and not _is_empty(output):
        raise OposumError(f"{output} exists and is not a pipeline. Choose another --output.")
    use_device(device)
    rated = []
    if exports:
        with open_reviews(exports, options, languages=("en",)) as reviews:
            for line in reviews.describe():
                tell(line)
            reviews.require_some()
            rated = [(review.text, review.stars) for review in reviews.sample(_MOST_REVIEWS)]
    assembly = Assembly(config, reviews=rated, data=data, encoder=encoder, steps=steps)
    tell(assembly.forecast())
    if not dry_run:
        output.mkdir(parents=True, exist_ok=True)  # a path that cannot be written fails now
        assembly.train(cache).to_disk(output)
        tell(f"Wrote {output}. Use it with `spacy-oposum summarize REVIEWS --pipeline {output}`.")


def _is_empty(folder: Path) -> bool:
    return folder.is_dir() and not any(folder.iterdir())
