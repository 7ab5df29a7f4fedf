"""`spacy-oposum reproduce`: the paper's Tables 4 and 5, from systems trained on the spot."""

from pathlib import Path
from typing import Annotated

import typer

from ..devices import use_device
from ..training.files import DEFAULT_DATA
from ..training.project import CONFIGS
from . import app
from .console import tell
from .evaluate import Data, Domains, Results, checked_domains, show_tables
from .flags import DeviceFlag


@app.command()
def reproduce(
    config: Annotated[
        Path, typer.Argument(help="The `paper` config.", show_default="configs/paper.cfg")
    ] = CONFIGS / "paper.cfg",
    data: Data = DEFAULT_DATA,
    work: Annotated[
        Path, typer.Option(help="Keeps corpora, vectors and MILNET. Delete it to make them anew.")
    ] = Path("cache/reproduce"),
    domains: Domains = None,
    runs: Annotated[int, typer.Option(min=1, help="Random seeds for each aspect model.")] = 5,
    quick: Annotated[
        bool, typer.Option("--quick/--full", help="A short schedule, or the config's own.")
    ] = True,
    output: Results = None,
    device: DeviceFlag = "auto",
) -> None:
    """Train the OPOSUM paper's systems, and rebuild its Tables 4 and 5."""
    from ..evaluation.paper.replicas import Replicas
    from ..evaluation.paper.reproduction import Reproduction

    use_device(device)
    domains = checked_domains(domains)
    reproduction = Reproduction(Replicas(config, data, work, quick, tell), runs)
    show_tables(reproduction.tables(domains), output, [config])
