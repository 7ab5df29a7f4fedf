"""summaries.json: every count, for programs."""

import json
from collections.abc import Iterator
from typing import Any

from ..summary.records import AspectSummary, Quote
from .records import Product, Report
from .wording import is_thin

FORMAT = 1


def json_chunks(report: Report) -> Iterator[str]:
    """The file in pieces, one product a line."""
    yield "{"
    for key, value in _preamble(report).items():
        yield f"{_dump(key)}: {_dump(value)},\n "
    yield '"products": ['
    for index, product in enumerate(report.products):
        yield f"{',' if index else ''}\n  {_dump(_product(product))}"
    yield "\n ]}\n"


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _preamble(report: Report) -> dict[str, Any]:
    run = report.run
    return {
        "format": FORMAT,
        "pipeline": {"name": run.pipeline_name, "version": run.pipeline_version},
        "input": {
            "rows": run.rows,
            "analysed": run.analysed,
            "skipped": dict(sorted(run.skipped.items())),
            "columns": dict(run.columns),
            "files": list(run.files),
            "rating_scale": run.rating_scale,
            "problems": list(run.problems),
        },
        "aspects_origin": run.aspects_origin,
        "opinions": report.opinions,
        "unassigned": report.unassigned,
        "themes": {
            "sampled": report.themes.sampled,
            "commonest": [
                {
                    "theme": theme.name,
                    "positive": theme.positive,
                    "negative": theme.negative,
                    "examples": list(theme.examples),
                }
                for theme in report.themes.commonest
            ],
        },
    }


def _product(product: Product) -> dict[str, Any]:
    summary = product.summary
    return {
        "product": product.key,
        "name": product.name,
        "reviews": summary.reviews,
        "summary": [_quote(quote) for quote in summary.quotes],
        "aspects": [_aspect(aspect) for aspect in summary.aspects],
        "general": _aspect(summary.general),
        "opinions": summary.opinions,
        "unassigned": summary.unassigned,
        "months": dict(sorted(summary.months.items())),
    }


def _aspect(aspect: AspectSummary) -> dict[str, Any]:
    return {
        "aspect": aspect.aspect,
        "mentions": aspect.mentions,
        "positive": aspect.positive,
        "negative": aspect.negative,
        "thin": is_thin(aspect),
        "pros": [_quote(quote) for quote in aspect.pros],
        "cons": [_quote(quote) for quote in aspect.cons],
        "targets": dict(aspect.targets),
        "months": {month: counts._asdict() for month, counts in sorted(aspect.months.items())},
    }


def _quote(quote: Quote) -> dict[str, Any]:
    return {
        "text": quote.text,
        "aspects": list(quote.aspects),
        "polarity": round(quote.polarity, 3),
        "file": quote.source.file,
        "row": quote.source.row,
        "start": quote.start,
        "end": quote.end,
        "sentiment": quote.sentiment,
        "stars": quote.source.stars,
    }
