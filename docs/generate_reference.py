"""Rewrites the end of reference.md from the entry points, docstrings and commands."""

import inspect
import json
import pkgutil
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from importlib.metadata import EntryPoint, distribution
from pathlib import Path, PurePath
from typing import Any, Literal, get_args, get_origin, get_type_hints

import typer
from spacy.language import Language

import spacy_oposum
from spacy_oposum import cli
from spacy_oposum.findings.changes import Change
from spacy_oposum.findings.corrected import Checked, CheckedShare
from spacy_oposum.findings.figures import AspectFigures, Month
from spacy_oposum.findings.segments import Segment
from spacy_oposum.report.records import Note, Product, Report, Run
from spacy_oposum.seeds import load_seeds, preset_names
from spacy_oposum.summary.records import AspectSummary, Point, Quote, Summary

PAGE = Path(__file__).with_name("reference.md")
MARK = "<!-- The rest is written by docs/generate_reference.py. -->"
_METHODS = {
    "mate_aspects": ["set_seeds", "labels"],
    "opinion_points": ["labels"],
    "opinion_summarizer": ["summarize", "rank"],
}
_RESULTS = {
    Report: "the result of `spacy_oposum.summarize`",
    Run: "`report.run`",
    Product: "`report.products`, the most reviewed first",
    Summary: "`product.summary`, or the result of the summarizer's `summarize`",
    AspectSummary: "`summary.aspects`, and `summary.general` for clauses that fit none",
    Quote: "`summary.quotes`, and an aspect's `pros`, `cons`, `praise` and `complaints`",
    Point: "`report.points` and `summary.points`, the most frequent first",
    AspectFigures: "`report.aspects`, with `general` last",
    Month: "`report.months`",
    Note: "`report.notes`",
    Change: "`report.changes`",
    Segment: "`report.segments`",
    Checked: "`report.checked`, which is `None` without a [sheet](checking.md)",
    CheckedShare: "`report.checked.aspects`",
}
_INTERNAL = ("clauses",)
_READING = "Reading"  # the panel of the flags that several commands share
_PARAMETER = re.compile(r"^(\w+): (.*(?:\n +.*)*)", re.M)


def reference_page() -> str:
    written = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    parts = [factories, presets, functions, results, commands, registered_functions]
    blocks = [block for part in parts for block in part() if block]
    return written + "\n\n".join([MARK, *blocks]) + "\n"


def factories() -> Iterator[str]:
    yield "## Factories"
    for entry in _entry_points()["spacy_factories"]:
        factory = entry.load()
        meta = Language.get_factory_meta(entry.name)
        described = factory if factory.__doc__ else inspect.signature(factory).return_annotation
        yield f"### `{entry.name}`"
        yield from _describe(described, meta.default_config)
        for name in _METHODS.get(entry.name, ()):
            member = getattr(factory, name)
            call = "" if isinstance(member, property) else _arguments(member)
            yield f"`.{name}{call}`: {_one_line(inspect.getdoc(member))}"


def presets() -> Iterator[str]:
    yield "## Presets"
    yield "Their seeds are model-written, and English unless the name ends in a language's code."
    rows = [(f"`{name}`", ", ".join(load_seeds(name))) for name in preset_names()]
    yield _table(["preset", "aspects"], rows)


def functions() -> Iterator[str]:
    yield "## Functions"
    for name in spacy_oposum.__all__:
        if inspect.isfunction(member := getattr(spacy_oposum, name)):
            yield f"### `spacy_oposum.{name}`"
            yield from _describe(member, _defaults(member))
    yield f"`spacy_oposum.OposumError`: {inspect.getdoc(spacy_oposum.OposumError)}"
    classes = (n for n in spacy_oposum.__all__ if inspect.isclass(getattr(spacy_oposum, n)))
    yield "For type annotations: " + ", ".join(f"`spacy_oposum.{name}`" for name in classes) + "."


def results() -> Iterator[str]:
    yield "## Results"
    yield (
        "The fields mean what they do in [summaries.json](report.md). `summary.text` has one quote "
        "a line, and `quote.review` is the index of its review."
    )
    rows = []
    for record, place in _RESULTS.items():
        properties = inspect.getmembers(record, lambda member: isinstance(member, property))
        names = [*inspect.signature(record).parameters, *dict(properties)]
        shown = ", ".join(f"`{name}`" for name in names if name not in _INTERNAL)
        rows.append((f"`{record.__name__}`", place, shown))
    yield _table(["record", "found in", "fields"], rows)
    for method in (Report.to_frame, Report.to_dict):
        yield f"`report.{method.__name__}{_arguments(method)}`: {_one_line(inspect.getdoc(method))}"


def commands() -> Iterator[str]:
    for module in pkgutil.iter_modules(cli.__path__, f"{cli.__name__}."):
        import_module(module.name)
    yield "## Commands"
    shared = ""
    for name, command in _leaves("spacy-oposum", typer.main.get_command(cli.app)):
        reading = [p for p in command.params if p.rich_help_panel == _READING]
        shared = _flags(reading, command.callback) if reading else shared
        yield f"### `{name}`"
        yield command.help + (" It takes the [reading flags](#reading-flags)." if reading else "")
        yield _flags([p for p in command.params if p not in reading], command.callback)
    yield "### Reading flags"
    yield "Each overrides what is [found in the export](reading.md)."
    yield shared


def registered_functions() -> Iterator[str]:
    yield "## Registered functions"
    yield "Equations are numbered as in [the paper](training.md#the-default-model-and-the-paper)."
    for group, entries in _entry_points().items():
        if group not in ("console_scripts", "spacy_factories"):
            yield f"### `@{group.partition('_')[2]}`"
            for entry in entries:
                yield f"#### `{entry.name}`"
                yield from _describe(function := entry.load(), _defaults(function))


def _entry_points() -> dict[str, list[EntryPoint]]:
    groups: dict[str, list[EntryPoint]] = {}
    for entry in sorted(distribution("spacy-oposum").entry_points, key=lambda e: (e.group, e.name)):
        groups.setdefault(entry.group, []).append(entry)
    return groups


def _describe(described: Any, defaults: Mapping[str, Any]) -> Iterator[str]:
    """Its docstring, whose `name: meaning` lines become a table with the defaults."""
    if not (docstring := inspect.cleandoc(described.__doc__ or "")):
        raise ValueError(f"{described.__module__}.{described.__name__} needs a docstring.")
    meanings = dict(_PARAMETER.findall(docstring))
    if unknown := meanings.keys() - defaults.keys():
        raise ValueError(f"{described.__name__} describes {min(unknown)}, which it does not take.")
    yield _PARAMETER.sub("", docstring).strip()
    rows = [(f"`{name}`", default, meanings.get(name, "")) for name, default in _shown(defaults)]
    if meanings:
        yield _table(["setting", "default", "meaning"], rows)
    elif rows:
        yield "Settings: " + ", ".join(f"{name} ({default})" for name, default, _ in rows) + "."


def _defaults(function: Callable) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters.values()
    return {p.name: {} if p.kind is p.VAR_KEYWORD else p.default for p in parameters}


def _shown(defaults: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in defaults.items():
        if value is inspect.Parameter.empty:
            yield name, "required"
        elif isinstance(value, Mapping):  # a block of the config, shown by its function
            yield name, "".join(f"`{value[key]}`" for key in value if key.startswith("@"))
        else:
            yield name, f"`{json.dumps(value) if isinstance(value, str) else value}`"


def _arguments(method: Callable) -> str:
    _, *parameters = inspect.signature(method).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def _leaves(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield name, command
        return
    for child in command.list_commands(None):
        yield from _leaves(f"{name} {child}", command.commands[child])


def _flags(parameters: Iterable[Any], function: Callable) -> str:
    rows, types = [], get_type_hints(function)
    for flag in parameters:
        if flag.param_type_name == "argument":
            usage = f"`{flag.metavar or flag.name.upper()}`"
        else:
            usage = ", ".join(f"`{name}`" for name in (*flag.opts, *flag.secondary_opts))
            value = flag.metavar or "|".join(_choices(types[flag.name]))
            usage += f" `{value}`" if value else ""
        rows.append((usage, _default_of(flag), flag.help or ""))
    return _table(["argument", "default", "meaning"], rows)


def _choices(kind: Any) -> list[str]:
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [choice for inner in get_args(kind) for choice in _choices(inner)]


def _default_of(flag: Any) -> str:
    if flag.required:
        return "required"
    value = flag.show_default if isinstance(flag.show_default, str) else flag.default
    if isinstance(value, bool):
        return f"`{flag.opts[0]}`" if value else ""
    if isinstance(value, PurePath):
        value = value.as_posix()
    return "" if value in (None, "") else f"`{value}`"


def _table(header: list[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = [[_one_line(cell).replace("|", r"\|") for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |".replace("|  |", "| |") for line in cells)


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


if __name__ == "__main__":
    PAGE.write_text(reference_page(), encoding="utf-8", newline="\n")
