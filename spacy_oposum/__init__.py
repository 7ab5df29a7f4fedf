"""What reviews praise and complain about, per product and aspect, for spaCy.

The names here, the factories and the registered functions are the public interface. Everything in
the subpackages may change between releases.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .about import __version__
from .errors import OposumError

# ONNX Runtime reads this when it is imported. Without it, it keeps an id and queues reports.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# spaCy imports this package whenever it starts, so the rest waits until it is asked for.
_MODULES = {
    "analysis.run": "summarize",
    "codebook": "Codebook load_codebook",
    "findings.changes": "Change",
    "findings.figures": "AspectFigures",
    "findings.segments": "Difference Segment",
    "pipeline.aspects": "MateAspects",
    "pipeline.loading": "load",
    "pipeline.opinion_spans": "OpinionSpans",
    "pipeline.opinion_tuples": "OpinionTuple",
    "pipeline.points": "OpinionPoints",
    "pipeline.polarity": "MilnetPolarity",
    "pipeline.segmenter": "EduSegmenter",
    "pipeline.summarizer": "OpinionSummarizer",
    "report.clauses": "render_clauses",
    "report.records": "Note Product Report Run",
    "summary.records": "AspectSummary Opinion Point Quote Summary",
}

if TYPE_CHECKING:
    from .analysis.run import summarize
    from .codebook import Codebook, load_codebook
    from .findings.changes import Change
    from .findings.figures import AspectFigures
    from .findings.segments import Difference, Segment
    from .pipeline.aspects import MateAspects
    from .pipeline.loading import load
    from .pipeline.opinion_spans import OpinionSpans
    from .pipeline.opinion_tuples import OpinionTuple
    from .pipeline.points import OpinionPoints
    from .pipeline.polarity import MilnetPolarity
    from .pipeline.segmenter import EduSegmenter
    from .pipeline.summarizer import OpinionSummarizer
    from .report.clauses import render_clauses
    from .report.records import Note, Product, Report, Run
    from .summary.records import AspectSummary, Opinion, Point, Quote, Summary
else:  # a type checker that saw this would accept any name

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "AspectFigures",
    "AspectSummary",
    "Change",
    "Codebook",
    "Difference",
    "EduSegmenter",
    "MateAspects",
    "MilnetPolarity",
    "Note",
    "Opinion",
    "OpinionPoints",
    "OpinionSpans",
    "OpinionSummarizer",
    "OpinionTuple",
    "OposumError",
    "Point",
    "Product",
    "Quote",
    "Report",
    "Run",
    "Segment",
    "Summary",
    "__version__",
    "load",
    "load_codebook",
    "render_clauses",
    "summarize",
]
