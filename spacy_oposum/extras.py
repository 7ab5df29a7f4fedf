"""How to install an extra, for this copy of the package."""

import os
import re
import shlex
import sys
from collections.abc import Collection
from importlib.metadata import distribution
from importlib.util import find_spec

from .errors import OposumError

_NAME = "spacy-oposum"
_OF_EXTRA = re.compile(r"""(.+?)\s*;\s*extra == ["'](\w+)["']""")
_USERS_EXTRAS = ("train", "transformer", "dask")
_DISTRIBUTIONS = {"distributed": "dask", "pycrfsuite": "python-crfsuite"}  # by module


def require_modules(*modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise OposumError(missing_module(module))


def missing_module(module: str) -> str:
    top = module.partition(".")[0]
    name = _DISTRIBUTIONS.get(top, top.replace("_", "-"))
    for extra in _USERS_EXTRAS:
        if any(re.match(rf"{re.escape(name)}(?![\w-])", r) for r in _requirements([extra])):
            return f"This needs {top}, which the {extra} extra has: {install_command(extra)}"
    return f"This needs the module {module}, which is not installed."


def install_command(*extras: str) -> str:
    """No index has the package, so an extra is advised as its requirements, not by name."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    # An environment that uv made has no pip.
    by_uv = (distribution(_NAME).read_text("INSTALLER") or "").strip() == "uv"
    command = f"uv pip install --python {python}" if by_uv else f"{python} -m pip install"
    quote = '"{}"'.format if os.name == "nt" else shlex.quote
    return " ".join([command, *map(quote, _requirements(extras))])


def _requirements(extras: Collection[str]) -> list[str]:
    matches = map(_OF_EXTRA.fullmatch, distribution(_NAME).requires or ())
    return [match[1] for match in matches if match and match[2] in extras]
