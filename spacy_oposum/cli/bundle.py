from pathlib import Path
from typing import Annotated

import typer

from ..errors import OposumError
from ..training.files import DEFAULT_DATA
from . import app


@app.command(hidden=True)
def bundle(
    data: Annotated[Path, typer.Option(help="The folder of corpora.")] = DEFAULT_DATA,
    cache: Annotated[Path, typer.Option(help="Keeps the teachers' answers.")] = Path("cache"),
    part: Annotated[list[str] | None, typer.Option(help="Rebuild only this part.")] = None,
) -> None:
    """For maintainers: rebuild the bundled English weights in place."""
    from ..research.bundle.build import PARTS, Bundle

    if unknown := set(part or ()) - set(PARTS):
        raise OposumError(f"There is no part {min(unknown)!r}. The parts are {', '.join(PARTS)}.")
    if not (data / "reviews").is_dir():
        raise OposumError(f"{data} has no `reviews` folder. The model card lists the corpora.")
    builder = Bundle(data, cache)
    for name in PARTS:
        if not part or name in part:
            typer.echo(f"Building {name}", err=True)
            builder.build(name)
