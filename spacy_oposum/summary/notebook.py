"""A summary as a notebook shows it. Styles are inline, since notebooks strip style sheets."""

from html import escape

from .records import AspectSummary, Quote, Summary

_PRAISE, _COMPLAINT = "#2a9d93", "#e3763f"
_CELL = 'style="text-align:left;vertical-align:top"'


def render_html(summary: Summary) -> str:
    """The summary's quotes, then a table of praise and complaint per aspect."""
    quotes = "".join(f"<li>{escape(quote.text)}</li>" for quote in summary.quotes)
    heads = "".join(f"<th {_CELL}>{head}</th>" for head in ("Aspect", "Praise", "Complaints"))
    rows = "".join(
        f"<tr><th {_CELL}>{escape(aspect.aspect)}</th>{_cells(aspect, summary.reviews)}</tr>"
        for aspect in summary.aspects
    )
    # These two classes keep MathJax from reading "$20 or $30" as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<b>Summary of {summary.reviews:,} review{'' if summary.reviews == 1 else 's'}</b>"
        f"<ul>{quotes}</ul><table><tr>{heads}</tr>{rows}</table></div>"
    )


def _cells(aspect: AspectSummary, reviews: int) -> str:
    if aspect.positive or aspect.negative:
        praise = _side(aspect.positive, reviews, aspect.pros, _PRAISE)
        return praise + _side(aspect.negative, reviews, aspect.cons, _COMPLAINT)
    state = "only neutral mentions" if aspect.mentions else "not mentioned"
    return f'<td colspan="2" {_CELL}><i>{state}</i></td>'


def _side(number: int, reviews: int, quotes: list[Quote], colour: str) -> str:
    size = f"width:{10 * number / reviews:.2f}em;height:.8em"
    bar = f'<span style="display:inline-block;{size};background:{colour}"></span>'
    lines = "".join(f"<br>“{escape(quote.text)}”" for quote in quotes)
    return f"<td {_CELL}>{bar} <b>{number:,} of {reviews:,}</b>{lines}</td>"
