"""`spacy-oposum evaluate`: a pipeline's scores on the benchmarks, or on a user's own labels."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..devices import use_device
from ..errors import OposumError
from ..training.files import DEFAULT_DATA
from ..writing import Inputs, new_file
from . import app
from .flags import DeviceFlag, Encoding

if TYPE_CHECKING:
    from ..evaluation.experiment import Experiment
    from ..evaluation.tables import Table

# Each task's module in `evaluation`, and its function. They are named, since importing is slow.
TASKS = {
    "counts": "counts:count_tables",
    "coded-aspects": "counts:coded_aspect_tables",
    "found": "coded_points:found_tables",
    "given": "coded_points:given_tables",
    "cases": "coded_points:case_tables",
    "languages": "counts:language_tables",
    "requests": "counts:request_tables",
    "segmentation": "segmentation:segmentation_tables",
    "aspects": "aspects:aspect_tables",
    "proposals": "proposals:proposal_tables",
    "points": "points:points_tables",
    "intervals": "checking:interval_tables",
    "teaching": "checking:teaching_tables",
    "polarity": "polarity:polarity_tables",
    "spot": "polarity:spot_tables",
    "opinions": "opinion_polarity:opinion_polarity_tables",
    "spans": "spans:span_tables",
    "summaries": "summaries:summary_tables",
    "space": "summaries:space_tables",
    "speed": "speed:speed_tables",
}
_WITHOUT_DEV = ("spot", "summaries")
# These measure a command more than the pipeline, or suit one pipeline alone.
_ON_REQUEST = "found given cases languages spans proposals points intervals teaching".split()
# By default these run only where their folder is, so that OPOSUM's corpora alone are enough.
_OPTIONAL = {"counts": "labelled", "requests": "labelled", "coded-aspects": "coded"}

Data = Annotated[Path, typer.Option(help="The folder of corpora; see docs/results.md.")]
Domains = Annotated[
    list[str] | None, typer.Option("--domain", help="Of OPOSUM; may be repeated. All by default.")
]
Results = Annotated[Path | None, typer.Option(help="Also write the tables to this JSON file.")]


@app.command()
def evaluate(
    tasks: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TASK...",
            help=f"Of {', '.join(TASKS)}. All but {', '.join(_ON_REQUEST)} by default.",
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

    if unknown := [task for task in tasks or () if task not in TASKS]:
        raise OposumError(f"There is no task {unknown[0]!r}; there are {', '.join(TASKS)}.")
    if labels and (tasks or domains):
        raise OposumError("A task and --domain choose benchmarks, and do not go with --labels.")
    if aspects and not labels:
        raise OposumError("--aspects goes with --labels. The benchmarks set their own seeds.")
    use_device(device)
    experiment = Experiment(pipeline, data, checked_domains(domains), split)
    if labels:
        tables = _on_labels(experiment, labels, aspects, encoding)
    else:
        chosen = dict.fromkeys(tasks or _default_tasks(experiment))
        tables = (table for task in chosen for table in benchmark(task)(experiment))
    show_tables(tables, output, [labels, aspects], pipeline=experiment.name)


def benchmark(task: str) -> Callable[["Experiment"], Iterator["Table"]]:
    return resolve_name(f"spacy_oposum.evaluation.{TASKS[task]}")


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


def _default_tasks(experiment: "Experiment") -> list[str]:
    left_out = {task for task, name in _OPTIONAL.items() if not (experiment.data / name).is_dir()}
    left_out.update(_ON_REQUEST, _WITHOUT_DEV if experiment.split == "dev" else ())
    if experiment.nlp.lang == "en":
        left_out.add("opinions")
    return [task for task in TASKS if task not in left_out]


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
