from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..reviews.records import ReadOptions
from . import app
from .console import tell
from .flags import Aspects, DeviceFlag, Pipeline
from .reading import Exports, with_reading_flags

_INTERRUPTED = 130


@app.command()
@with_reading_flags
def summarize(
    exports: Exports,
    options: ReadOptions,
    aspects: Aspects = None,
    codebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Count its points and aspects, and find what is new."),
    ] = None,
    point: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT",
            help='Count this complaint, or "praise: TEXT" or "request: TEXT". May be repeated.',
        ),
    ] = None,
    pipeline: Pipeline = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where the files go.")
    ] = Path("out"),
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Count and compare its values. May be repeated."),
    ] = None,
    checked: Annotated[
        Path | None,
        typer.Option(metavar="SHEET", help="From `sample`, corrected: gives corrected shares."),
    ] = None,
    max_words: Annotated[int, typer.Option(help="The length of a product's summary.")] = 100,
    workers: Annotated[int, typer.Option(help="Processes on this machine.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    device: DeviceFlag = "auto",
) -> None:
    """Say what reviews praise, complain about and ask for, per product and aspect."""
    try:
        from ..analysis import outputs, run
        from ..report.terminal import terminal_text

        report = run.summarize(
            exports,
            aspects=aspects,
            codebook=codebook,
            point=point,
            pipeline=pipeline,
            output=output,
            checked=checked,
            max_words=max_words,
            workers=workers,
            scheduler=scheduler,
            device=device,
            log=tell,
            **vars(replace(options, by=by)),
        )
    except KeyboardInterrupt:
        tell(f"Interrupted. Any earlier outputs in {output} are whole.")
        raise typer.Exit(_INTERRUPTED) from None
    typer.echo(terminal_text(report))
    page, *others, saved = (report.written[name] for name in outputs.FILES)
    typer.echo(f"Wrote {page}, with {', '.join(path.name for path in others)} and {saved.name}.")
    if saved.name != outputs.CODEBOOK:
        typer.echo(f"{output / outputs.CODEBOOK} is left as you have it. Next time, pass {saved}.")
