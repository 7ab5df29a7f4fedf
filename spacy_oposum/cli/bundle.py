from pathlib import Path
from typing import Annotated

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
    device: DeviceFlag = "auto",
) -> None:
    """For maintainers: rebuild the bundled English weights in place."""
    from ..research.bundle.build import RECIPES, build

    if unknown := set(part or ()) - RECIPES.keys():
        raise OposumError(f"{min(unknown)!r} has no recipe. The parts are {', '.join(RECIPES)}.")
    if not (data / "reviews").is_dir():
        raise OposumError(f"{data} has no `reviews` folder. The model card lists the corpora.")
    use_device(device)
    for name in RECIPES:
        if not part or name in part:
            typer.echo(f"Building {name}", err=True)
            build(name, data, cache)
