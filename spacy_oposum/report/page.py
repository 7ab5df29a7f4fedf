"""report.html: one file that needs no network, and reads in full without its script."""

from collections.abc import Iterator
from functools import cache

import jinja2

from . import wording
from .budget import MAX_PRODUCTS, TREND_REVIEWS, Budget
from .evidence import Evidence
from .overall import overall
from .records import Report
from .trends import Trend, month_name

PRODUCTS_A_PAGE = 20


def html_chunks(report: Report) -> Iterator[str]:
    """The page in pieces, so that a large one is never held whole."""
    products = report.products[:MAX_PRODUCTS]
    summaries = [product.summary for product in report.products]
    owners = {
        quote.source.number: title
        for title, summary in zip(map(report.title_of, report.products), summaries, strict=True)
        for aspect in (*summary.aspects, summary.general)
        for quote in (*aspect.praise, *aspect.complaints)
    }
    budget = Budget.fitting(summaries[:MAX_PRODUCTS])
    return _template().generate(
        report=report,
        run=report.run,
        products=products,
        total=overall(summaries) if summaries else None,
        owners=owners,
        budget=budget,
        evidence=Evidence(budget, name_files=len(report.run.files) > 1),
        page_size=PRODUCTS_A_PAGE,
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(wording=wording, Trend=Trend, TREND_REVIEWS=TREND_REVIEWS)
    environment.filters.update(
        number="{:,}".format,
        counted=wording.counted,
        percent=wording.percent,
        month=month_name,
    )
    return environment.get_template("page.html.j2")
