"""The reading flags as keywords of `summarize`, and the command that repeats a call."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from ..reviews.collection import Export, export_paths

Names = str | Sequence[str] | None


class ReadingFlags(TypedDict, total=False):
    """The fields of `ReadOptions`, for type checkers."""

    text: Names
    liked: str | None
    disliked: str | None
    title: str | None
    rating: str | None
    product: str | None
    product_name: str | None
    date: str | None
    review_id: str | None
    keep: Names
    keep_boilerplate: bool
    rating_scale: float | None
    day_first: bool | None
    format: str | None
    encoding: str | None
    sheet: str | None


def command_line(export: Export, pipeline: object, flags: Mapping[str, Any]) -> list[str] | None:
    """None if the reviews or the pipeline are in memory. `flags` that are None are left out."""
    paths = export_paths(export)
    if paths is None or not isinstance(pipeline, str | Path | None):
        return None
    named = {"pipeline": pipeline and _shown(pipeline), **flags}
    options = (word for name, value in named.items() for word in _option(name, value))
    return ["spacy-oposum", "summarize", *map(_shown, paths), *options]


def _shown(path: str | Path) -> str:
    """A report is passed on, so it names no folder outside the one that the command ran in."""
    path = Path(path)
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    shown = path.name if path.is_absolute() else path.as_posix()
    return shown.encode(errors="replace").decode()


def _option(name: str, value: Any) -> Iterator[str]:
    flag = f"--{name.replace('_', '-')}"
    if name == "day_first" and value is not None:
        yield "--day-first" if value else "--month-first"
    elif isinstance(value, bool):
        yield from [flag] * value
    elif value is not None:
        for each in value if isinstance(value, list | tuple) else [value]:
            yield from (flag, str(each))
