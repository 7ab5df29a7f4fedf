"""A summary as a notebook shows it."""

from pathlib import Path


def render_html(summary: object) -> str:
    """A `Summary`'s quotes and commonest points, then its praise and complaints per aspect."""
    from jinja2 import StrictUndefined, Template  # spaCy imports this module whenever it starts

    source = Path(__file__).with_name("notebook.html.j2").read_text("utf-8")
    return Template(source, autoescape=True, undefined=StrictUndefined).render(summary=summary)
