"""What several commands print."""

from collections.abc import Iterable

import typer


def printable(line: str) -> str:
    """A line may quote the user's file, whose control characters must not reach the terminal."""
    return "".join(c if c.isprintable() else " " for c in line)


def tell(line: str) -> None:
    typer.echo(printable(line), err=True)


def print_figures(header: list[str], rows: Iterable[list[str]]) -> None:
    from ..report.terminal import columns

    typer.echo("\n".join(columns([header, *rows])))


def print_gains(heading: str, scores: Iterable[tuple[str, tuple[float, float]]]) -> None:
    rows = ([name, *(f"{100 * score:.1f}" for score in pair)] for name, pair in scores)
    print_figures([heading, "before", "after"], rows)
