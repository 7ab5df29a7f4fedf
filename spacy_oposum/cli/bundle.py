from pathlib import Path
from typing import Annotated, Literal

import typer

from ..devices import use_device
from ..errors import OposumError
from ..training.files import DEFAULT_DATA
from . import app
from .evaluate import DeviceFlag


@app.command()
def bundle(
    data: Annotated[Path, typer.Option(help="The folder of corpora.")] = DEFAULT_DATA,
    cache: Annotated[Path, typer.Option(help="Keeps the teachers' answers.")] = Path("cache"),
    part: Annotated[list[str] | None, typer.Option(help="Rebuild only this part.")] = None,
    without: Annotated[
        Literal["A", "B", "C"] | None,
        typer.Option(help="Instead, train without this fold's domains, into CACHE/without-FOLD."),
    ] = None,
    device: DeviceFlag = "auto",
) -> None:
    """For maintainers: rebuild the bundled English weights in place."""
    from ..research.bundle.build import OTHER_NAMES, PARTS, build
    from ..research.opinion_model.recipe import pipeline_with, train_opinions

    parts = {OTHER_NAMES.get(name, name) for name in part or PARTS}
    if unknown := parts.difference(PARTS):
        raise OposumError(f"{min(unknown)!r} has no recipe. The parts are {', '.join(PARTS)}.")
    if not (data / "reviews").is_dir():
        raise OposumError(f"{data} has no `reviews` folder. The model card lists the corpora.")
    use_device(device)
    if without:
        trained = train_opinions(data, cache, without)
        pipeline_with(trained, without).to_disk(cache / f"without-{without}")
        return
    for name in PARTS:
        if name in parts:
            typer.echo(f"Building {name}", err=True)
            build(name, data, cache)
