"""The `spacy-oposum` command. Each module here adds its commands to `app`."""

import gc
import importlib
import io
import pkgutil
import re
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from ..errors import OposumError
from ..extras import missing_module
from ..writing import interruptible
from .console import printable

_PANELS = {
    "Reviews": ["summarize", "suggest", "sample", "teach"],
    "Training": [
        "project",
        "seeds",
        "prepare",
        "vectors",
        "train",
        "scores",
        "evaluate",
        "opinions",
    ],
    "Research": ["reproduce", "topics", "best-worst"],
}
_QUOTED = re.compile(r'^"([^"]*)"$')
_OVERRIDE = re.compile(r"--\w+\.")  # of a config; spaCy reads its value as JSON, quotes and all


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """On Windows, `spacy project run` passes on the quotes around an argument."""
        plain = [
            arg if _OVERRIDE.match(before) else _QUOTED.sub(r"\1", arg)
            for before, arg in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, plain)

    def list_commands(self, ctx: Any) -> list[str]:
        """In the order of `_PANELS`. One that it leaves out is listed above them."""
        listed = []
        for panel, names in _PANELS.items():
            for name in filter(self.commands.__contains__, names):
                self.commands[name].rich_help_panel = panel  # type: ignore[attr-defined]
                listed.append(name)
        return listed + [name for name in self.commands if name not in listed]


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.callback()
def _start() -> None:
    """What reviews praise and complain about, per product and aspect."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the console's encoding may lack an emoji


def main() -> None:
    # Importing spaCy and PyTorch makes a million lasting objects, which each collection would walk.
    gc.set_threshold(50_000)
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    try:
        with interruptible():
            app(prog_name="spacy-oposum")
    except ModuleNotFoundError as error:
        sys.exit(f"Error: {missing_module(error.name) if error.name else error}")
    except (OposumError, OSError) as error:
        sys.exit("\n".join(map(printable, f"Error: {error}".split("\n"))))
    finally:
        gc.freeze()  # or the interpreter walks them again as it exits
