"""report.html: one file that needs no network, and reads in full without its script."""

from collections.abc import Iterator
from functools import cache

import jinja2

from . import wording
from .budget import MAX_PRODUCTS, Budget
from .overall import overall
from .records import Report
from .trends import Trend, month_name

PRODUCTS_A_PAGE = 20


def html_chunks(report: Report) -> Iterator[str]:
    """The page in pieces, so that a large one is never held whole."""
    products = report.products[:MAX_PRODUCTS]
    summaries = [product.summary for product in report.products]
    owners = {
        quote.source.number: report.title_of(product)
        for product in report.products
        for aspect in (*product.summary.aspects, product.summary.general)
        for quote in (*aspect.praise, *aspect.complaints)
    }
    return _template().generate(
        report=report,
        run=report.run,
        products=products,
        total=overall(summaries) if summaries else None,
        owners=owners,
        budget=Budget.fitting(summaries[:MAX_PRODUCTS]),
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
    environment.globals.update(wording=wording, Trend=Trend)
    environment.filters.update(
        number="{:,}".format,
        stars="{:.2g}".format,
        counted=wording.counted,
        percent=wording.percent,
        month=month_name,
    )
    return environment.get_template("page.html.j2")
