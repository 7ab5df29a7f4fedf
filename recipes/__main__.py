"""`python -m recipes --part NAME`, which `project.yml` runs for each part in turn."""

import ctypes
import platform
import sys
from pathlib import Path
from typing import Annotated

import typer

from spacy_oposum.devices import Device, use_device
from spacy_oposum.models.encoder.bundled import READY
from spacy_oposum.training.files import DEFAULT_DATA

_M_MMAP_THRESHOLD = -3  # of glibc's malloc.h


def bundle(
    part: Annotated[list[str], typer.Option(help="A command of project.yml. May be repeated.")],
    data: Annotated[Path, typer.Option(help="The folder of corpora.")] = DEFAULT_DATA,
    cache: Annotated[Path, typer.Option(help="Keeps the teachers' answers.")] = Path("cache"),
    device: Device = "auto",
) -> None:
    """Rebuild bundled weights in place."""
    from recipes.build import PARTS, build

    if unknown := set(part).difference(PARTS):
        raise typer.BadParameter(f"{min(unknown)!r} has no recipe. Name {', '.join(PARTS)}.")
    if not (data / "reviews").is_dir():
        raise typer.BadParameter(
            f"{data} has no `reviews` folder. The model card lists the corpora."
        )
    use_device(device)
    for name in filter(part.__contains__, PARTS):
        if name in READY:
            _return_freed_memory()
        build(name, data, cache)


def _return_freed_memory() -> None:
    """Each step's tensors have other sizes. On glibc's heap, they would leave gigabytes of gaps."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])  # a project runs in its own folder
    typer.run(bundle)
