"""What reviews praise and complain about, per product and aspect, for spaCy.

The names here, the factories and the registered functions are the public interface. Everything in
the subpackages may change between releases.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .about import __version__
from .errors import OposumError

if TYPE_CHECKING:
    from .analysis.run import summarize
    from .pipeline.loading import load
    from .report.clauses import render_clauses

__all__ = ["OposumError", "__version__", "load", "render_clauses", "summarize"]

# ONNX Runtime reads this when it is imported. Without it, it keeps an id and queues reports.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# spaCy imports this package whenever it starts, so the rest waits until it is asked for.
_MODULES = {
    "load": ".pipeline.assemble",
    "summarize": ".analysis.run",
    "render_clauses": ".report.clauses",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
