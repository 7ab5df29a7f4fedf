import pkgutil
from importlib import import_module

import pytest
import typer

from spacy_oposum import cli


@pytest.fixture(scope="session")
def commands():
    """Each command that runs, by its words: ("opinions", "convert")."""
    for module in pkgutil.iter_modules(cli.__path__, f"{cli.__name__}."):
        import_module(module.name)
    found = {}
    for name, command in typer.main.get_command(cli.app).commands.items():
        children = getattr(command, "commands", None)
        found |= {(name, n): c for n, c in children.items()} if children else {(name,): command}
    return found
