from pathlib import Path
from typing import Annotated, Literal

import typer

from spacy_oposum.cli.evaluate import DeviceFlag
from spacy_oposum.devices import use_device
from spacy_oposum.errors import OposumError
from spacy_oposum.training.files import DEFAULT_DATA


def bundle(
    data: Annotated[Path, typer.Option(help="The folder of corpora.")] = DEFAULT_DATA,
    cache: Annotated[Path, typer.Option(help="Keeps the teachers' answers.")] = Path("cache"),
    part: Annotated[
        list[str] | None,
        typer.Option(help="By default, those of `fast`. Also: transformer, multilingual."),
    ] = None,
    without: Annotated[
        Literal["A", "B", "C"] | None,
        typer.Option(help="Instead, train without this fold's domains, into CACHE/without-FOLD."),
    ] = None,
    device: DeviceFlag = "auto",
) -> None:
    """For maintainers: rebuild the bundled weights in place."""
    from .build import FAST_PARTS, PARTS, build, build_without

    parts = set(part or FAST_PARTS)
    if unknown := parts.difference(PARTS):
        raise OposumError(f"{min(unknown)!r} has no recipe. The parts are {', '.join(PARTS)}.")
    if not (data / "reviews").is_dir():
        raise OposumError(f"{data} has no `reviews` folder. The model card lists the corpora.")
    use_device(device)
    if without:
        build_without(without, parts, data, cache).to_disk(cache / f"without-{without}")
        return
    for name in PARTS:
        if name in parts:
            typer.echo(f"Building {name}", err=True)
            build(name, data, cache)


typer.run(bundle)
