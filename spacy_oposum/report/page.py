"""report.html: one file that needs no network. The sources of its script are in `web/`."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

import jinja2

from ..findings import significance
from . import wording
from .embedded import summaries_element
from .records import Report
from .terminal import terminal_text


def html_chunks(report: Report, reviews: Iterable[str] = ()) -> Iterator[str]:
    """The page in pieces, so that a large one is never held whole.

    `reviews` come from `review_elements`. Without them the page has counts but nothing to open.
    """
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html.j2").generate(
        report=report,
        run=report.run,
        plain=terminal_text(report),
        summaries=summaries_element(report),
        reviews=reviews,
        wording=wording,
        significance=significance,
        built=lambda name: (files(__package__) / "built" / name).read_text("utf-8"),
    )
