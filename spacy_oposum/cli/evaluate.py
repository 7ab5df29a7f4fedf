"""`spacy-oposum evaluate`: a pipeline's scores on the benchmarks, or on a user's own labels."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..devices import Device, use_device
from ..errors import OposumError
from ..training.files import DEFAULT_DATA
from ..writing import Inputs, new_file
from . import app

if TYPE_CHECKING:
    from ..evaluation.experiment import Experiment
    from ..evaluation.tables import Table


class Task(StrEnum):
    COUNTS = "counts"
    CODED_ASPECTS = "coded-aspects"
    FOUND = "found"
    GIVEN = "given"
    CASES = "cases"
    LANGUAGES = "languages"
    REQUESTS = "requests"
    SEGMENTATION = "segmentation"
    ASPECTS = "aspects"
    PROPOSALS = "proposals"
    POINTS = "points"
    INTERVALS = "intervals"
    TEACHING = "teaching"
    POLARITY = "polarity"
    SPOT = "spot"
    OPINIONS = "opinions"
    SPANS = "spans"
    SUMMARIES = "summaries"
    SPACE = "space"
    SPEED = "speed"


_WITHOUT_DEV = (Task.SPOT, Task.SUMMARIES)
# These measure a command more than the pipeline, or suit one pipeline alone.
_ON_REQUEST = (
    Task.FOUND,
    Task.GIVEN,
    Task.CASES,
    Task.LANGUAGES,
    Task.SPANS,
    Task.PROPOSALS,
    Task.POINTS,
    Task.INTERVALS,
    Task.TEACHING,
)
# By default these run only where their folder is, so that OPOSUM's corpora alone are enough.
_OPTIONAL = {Task.COUNTS: "labelled", Task.REQUESTS: "labelled", Task.CODED_ASPECTS: "coded"}

Data = Annotated[Path, typer.Option(help="The folder of corpora; see docs/results.md.")]
Domains = Annotated[
    list[str] | None, typer.Option("--domain", help="Of OPOSUM; may be repeated. All by default.")
]
Results = Annotated[Path | None, typer.Option(help="Also write the tables to this JSON file.")]
DeviceFlag = Annotated[Device, typer.Option(help="auto is a GPU where there is one.")]
Encoding = Annotated[
    str | None, typer.Option(help="Of a file that is not UTF-8, UTF-16 or cp1252.")
]


@app.command()
def evaluate(
    tasks: Annotated[
        list[Task] | None,
        typer.Argument(
            metavar="TASK...",
            help=f"Of {', '.join(Task)}. All but {', '.join(_ON_REQUEST)} by default.",
        ),
    ] = None,
    pipeline: Annotated[
        str | None, typer.Option(help="A name or path. The bundled pipeline by default.")
    ] = None,
    data: Data = DEFAULT_DATA,
    split: Annotated[Literal["dev", "test"], typer.Option(help="Tune on dev only.")] = "test",
    domains: Domains = None,
    labels: Annotated[
        Path | None,
        typer.Option(help="Score on your table of `text`, and `aspect` or `sentiment`."),
    ] = None,
    aspects: Annotated[
        str | None, typer.Option(help="With --labels: a preset or a seed file.")
    ] = None,
    encoding: Encoding = None,
    output: Results = None,
    device: DeviceFlag = "auto",
) -> None:
    """Score a pipeline on the public benchmarks, or on your own labelled clauses."""
    from ..evaluation.experiment import Experiment

    if labels and (tasks or domains):
        raise OposumError("A task and --domain choose benchmarks, and do not go with --labels.")
    if aspects and not labels:
        raise OposumError("--aspects goes with --labels. The benchmarks set their own seeds.")
    use_device(device)
    experiment = Experiment(pipeline, data, checked_domains(domains), split)
    if labels:
        tables = _on_labels(experiment, labels, aspects, encoding)
    else:
        default = [task for task in Task if split == "test" or task not in _WITHOUT_DEV]
        default = [task for task in default if task not in _ON_REQUEST]
        if experiment.nlp.lang == "en":
            default.remove(Task.OPINIONS)
        default = [
            task for task in default if task not in _OPTIONAL or (data / _OPTIONAL[task]).is_dir()
        ]
        tables = _on_benchmarks(experiment, dict.fromkeys(tasks or default))
    show_tables(tables, output, [labels, aspects], pipeline=experiment.name)


def checked_domains(domains: list[str] | None) -> list[str]:
    from ..evaluation.corpora.oposum import DOMAINS

    if unknown := sorted(set(domains or ()) - set(DOMAINS)):
        raise OposumError(f"OPOSUM has no domain {unknown[0]!r}; it has {', '.join(DOMAINS)}.")
    return list(dict.fromkeys(domains or DOMAINS))


def show_tables(
    tables: Iterable["Table"], output: Path | None, inputs: Inputs, **about: object
) -> None:
    """Print each table as soon as it is ready."""
    from ..evaluation.tables import tables_json

    with new_file(output, inputs=inputs) if output else nullcontext() as file:
        done = []
        for table in tables:
            typer.echo(table.markdown())
            done.append(table)
        if file:
            file.write_text(tables_json(done, **about), encoding="utf-8")


def _on_benchmarks(experiment: "Experiment", tasks: Iterable[Task]) -> Iterator["Table"]:
    from ..evaluation import (
        aspects,
        checking,
        coded_points,
        counts,
        opinion_polarity,
        points,
        polarity,
        proposals,
        segmentation,
        spans,
        speed,
        summaries,
    )

    benchmarks = {
        Task.COUNTS: counts.count_tables,
        Task.CODED_ASPECTS: counts.coded_aspect_tables,
        Task.FOUND: coded_points.found_tables,
        Task.GIVEN: coded_points.given_tables,
        Task.CASES: coded_points.case_tables,
        Task.LANGUAGES: counts.language_tables,
        Task.REQUESTS: counts.request_tables,
        Task.SEGMENTATION: segmentation.segmentation_tables,
        Task.ASPECTS: aspects.aspect_tables,
        Task.PROPOSALS: proposals.proposal_tables,
        Task.POINTS: points.points_tables,
        Task.INTERVALS: checking.interval_tables,
        Task.TEACHING: checking.teaching_tables,
        Task.POLARITY: polarity.polarity_tables,
        Task.SPOT: polarity.spot_tables,
        Task.OPINIONS: opinion_polarity.opinion_polarity_tables,
        Task.SPANS: spans.span_tables,
        Task.SUMMARIES: summaries.summary_tables,
        Task.SPACE: summaries.space_tables,
        Task.SPEED: speed.speed_tables,
    }
    for task in tasks:
        yield from benchmarks[task](experiment)


def _on_labels(
    experiment: "Experiment", path: Path, seeds: str | None, encoding: str | None
) -> Iterator["Table"]:
    from ..evaluation.aspects import labelled_tables
    from ..evaluation.experiment import component
    from ..training.labelled import read_labelled

    aspects = component(experiment.nlp, "mate_aspects")
    if seeds:
        aspects.set_seeds(seeds)
    docs = read_labelled(experiment.nlp, path, aspects.labels, encoding, sentiments=True)
    return labelled_tables(experiment.nlp, experiment.name, docs)
