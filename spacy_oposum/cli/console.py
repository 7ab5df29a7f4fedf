"""Printing users' text on whatever console there is."""

import sys

import typer


def echo(text: str) -> None:
    """A character that the console lacks, as cp1252 lacks emoji, becomes a question mark."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    typer.echo(text.encode(encoding, "replace").decode(encoding))
