"""summaries.json: every count, for programs."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..findings.figures import DECIMALS
from ..findings.segments import Segment
from ..summary.records import AspectSummary, Point, Quote
from .records import Product, Report
from .wording import is_thin

FORMAT = 1


def json_chunks(report: Report) -> Iterator[str]:
    """The file in pieces, one product a line."""
    yield "{"
    for key, value in preamble_data(report).items():
        yield f"{_dump(key)}: {_dump(value)},\n "
    yield '"products": ['
    for index, product in enumerate(report.products):
        yield f"{',' if index else ''}\n  {_dump(product_data(product))}"
    yield "\n ]}\n"


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def preamble_data(report: Report) -> dict[str, Any]:
    run = report.run
    return {
        "format": FORMAT,
        "pipeline": {
            "name": run.pipeline_name,
            "version": run.pipeline_version,
            "precision": run.precision,
        },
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
            "commonest": [_theme(*theme) for theme in report.themes.commonest],
        },
        "reviews": report.reviews,
        "stars": report.stars,
        "aspects": _records(report.aspects),
        "points": [_point(point) for point in report.points],
        "changes_tested": report.changes_tested,
        "notes": _records(report.notes),
        "changes": _records(report.changes),
        "segments": [_segment(segment) for segment in report.segments],
        "checked": report.checked and _checked(*report.checked),
    }


def _rounded(fields: dict[str, Any]) -> dict[str, Any]:
    return {k: round(v, DECIMALS) if isinstance(v, float) else v for k, v in fields.items()}


def _records(records: Iterable[Any]) -> list[dict[str, Any]]:
    return [_rounded(record._asdict()) for record in records]


def _theme(name: str, positive: int, negative: int, examples: Iterable[str]) -> dict[str, Any]:
    return {"theme": name, "positive": positive, "negative": negative, "examples": list(examples)}


def _checked(reviews: int, aspects: Iterable[Any], points: Iterable[Any]) -> dict[str, Any]:
    return {"reviews": reviews, "aspects": _records(aspects), "points": _records(points)}


def _point(point: Point) -> dict[str, Any]:
    lists = {"aspects": list(point.aspects), "quotes": [_quote(quote) for quote in point.quotes]}
    fields = _rounded(point._asdict()) | lists
    if not point.new:
        del fields["new"]
    return fields


def _point_figures(point: Point) -> dict[str, Any]:
    """Without what the list of all points already says."""
    names = ("id", "reviews", "share", "stars", "stars_at_stake")
    return _rounded({name: getattr(point, name) for name in names})


def _segment(segment: Segment) -> dict[str, Any]:
    return segment._asdict() | {
        "aspects": [{"aspect": name, **c._asdict()} for name, c in segment.aspects.items()],
        "points": [_point_figures(point) for point in segment.points],
        "differences": _records(segment.differences),
    }


def product_data(product: Product) -> dict[str, Any]:
    summary = product.summary
    return {
        "product": product.key,
        "name": product.name,
        "reviews": summary.reviews,
        "summary": [_quote(quote) for quote in summary.quotes],
        "aspects": [_aspect(aspect, summary.reviews) for aspect in summary.aspects],
        "general": _aspect(summary.general, summary.reviews),
        "opinions": summary.opinions,
        "unassigned": summary.unassigned,
        "months": dict(sorted(summary.months.items())),
        "changes_tested": product.changes_tested,
        "stars": summary.stars,
        "points": [_point_figures(point) for point in summary.points],
    }


def _aspect(aspect: AspectSummary, reviews: int) -> dict[str, Any]:
    return {
        "aspect": aspect.aspect,
        "mentions": aspect.mentions,
        "positive": aspect.positive,
        "negative": aspect.negative,
        "positive_share": round(aspect.positive / reviews, DECIMALS),
        "negative_share": round(aspect.negative / reviews, DECIMALS),
        "positive_stars": aspect.positive_stars,
        "negative_stars": aspect.negative_stars,
        "stars_at_stake": aspect.stars_at_stake,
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
