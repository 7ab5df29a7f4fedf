"""The flags of every command that reads an export."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..reviews.records import FORMATS, ReadOptions

Exports = Annotated[
    list[Path],
    typer.Argument(
        metavar="REVIEWS",
        help="CSV, TSV, JSON, JSON Lines, Excel, Parquet, HTML or text; may be zipped; - is stdin.",
        show_default=False,
    ),
]


def _flag(kind: Any, help: str, *names: str, **settings: Any) -> Any:
    return Annotated[kind, typer.Option(*names, help=help, rich_help_panel="Reading", **settings)]


def _column(help: str, kind: Any = str | None) -> Any:
    return _flag(kind, help, metavar="COLUMN")


_FLAGS = {
    "text": _column("The review's text, by name or number. May be repeated.", list[str] | None),
    "liked": _column("What the reviewer liked."),
    "disliked": _column("What the reviewer disliked."),
    "title": _column("The review's title, or 'none'."),
    "rating": _column("The rating, or 'none'."),
    "product": _column("What reviews are grouped by; 'file' for one product a file; or 'none'."),
    "product_name": _column("The name to show for a product."),
    "date": _column("The review's date, or 'none'."),
    "review_id": _column("The id by which a repeated review is known, or 'none'."),
    "keep": _column("Another column to copy into opinions.csv. May be repeated.", list[str] | None),
    "rating_scale": _flag(float | None, "The best possible rating, such as 5 or 10."),
    "day_first": _flag(bool | None, "How to read 03/04/2024.", "--day-first/--month-first"),
    "format": _flag(str | None, f"One of {', '.join(FORMATS)}."),
    "encoding": _flag(str | None, "Of a text file, where the one that is printed is wrong."),
    "sheet": _flag(str | None, "The one sheet of a workbook to read."),
    "keep_boilerplate": _flag(
        bool, "Keep footers and disclosures that stand in many reviews.", "--keep-boilerplate"
    ),
}


def with_reading_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the flags in place of the command's `options: ReadOptions` parameter."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        options = ReadOptions(**{name: arguments.pop(name) for name in _FLAGS})
        command(options=options, **arguments)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=getattr(ReadOptions, name),
            annotation=kind,
        )
        for name, kind in _FLAGS.items()
    ]
    run.__signature__ = inspect.Signature(own + flags)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in own + flags}
    return run
