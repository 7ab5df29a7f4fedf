"""The `spacy-oposum` command. Each module here adds its commands to `app`."""

import importlib
import pkgutil
import sys

import typer

from ..errors import OposumError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _describe() -> None:
    """What reviews praise and complain about, per product and aspect."""


def main() -> None:
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    try:
        app(prog_name="spacy-oposum")
    except ModuleNotFoundError as error:
        sys.exit(
            f"Error: This needs {error.name}, which an extra installs. In a clone of "
            "spacy-oposum: pip install '.[train,transformer]'"
        )
    except (OposumError, OSError) as error:
        # A message may quote the user's file, so control characters must not reach the terminal.
        message = "".join(c if c.isprintable() or c == "\n" else " " for c in str(error))
        sys.exit(f"Error: {message}")
