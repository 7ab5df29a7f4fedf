"""Keeps commands from writing over what a user would miss."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import OposumError


def checked_output(output: Path | None, inputs: Iterable[Path], default: Path) -> Path:
    """The default may be written only while it holds nothing."""
    if output is None and default.exists() and default.stat().st_size:
        raise OposumError(
            f"{default} exists, and may hold your edits. "
            "Name the file to write or replace with --output."
        )
    output = output or default
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise OposumError(f"{output} is the input itself. Name another file to write.")
    return output
