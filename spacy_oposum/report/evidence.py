"""Quotes highlighted within their reviews. Not a template, as a page has tens of thousands."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

from ..summary.records import AspectSummary, Quote
from . import wording
from .budget import Budget
from .trends import month_name

Owners = Mapping[int, str] | None  # each review's product, where the quotes are of several


@dataclass(frozen=True)
class Evidence:
    budget: Budget
    name_files: bool

    def of_quote(self, quote: Quote) -> Markup:
        return Markup(self._blockquote(quote, None))

    def of_aspect(self, aspect: AspectSummary, name: str, reviews: int, owners: Owners) -> Markup:
        """Both of its counts in words, each above its quotes."""
        parts = []
        for side, sentence, number, quotes in (
            ("pro", wording.praised, aspect.positive, aspect.praise),
            ("con", wording.complained, aspect.negative, aspect.complaints),
        ):
            share = f" ({wording.percent(number, reviews)})" if number else ""
            heading = escape(sentence(number, reviews, name) + share)
            parts.append(f'<div class="{side}"><h3>{heading}</h3>')
            shown = quotes[: self.budget.quotes]
            if len(shown) < number:
                parts.append(
                    f'<p class="note">Showing {len(shown)} of {number:,}; '
                    "all are in <code>opinions.csv</code>.</p>"
                )
            parts += [*(self._blockquote(quote, owners) for quote in shown), "</div>"]
        return Markup(f'<div class="sides evidence">{"".join(parts)}</div>')

    def _blockquote(self, quote: Quote, owners: Owners) -> str:
        return (
            f'<blockquote><p dir="auto">{self._excerpt(quote)}</p>'
            f"<footer>{self._origin(quote, owners)}</footer></blockquote>"
        )

    def _excerpt(self, quote: Quote) -> str:
        text, context = quote.source.text, self.budget.context
        before = text[max(quote.start - context, 0) : quote.start]
        after = text[quote.end : quote.end + context]
        if len(before) < quote.start:
            before = "… " + before.split(" ", 1)[-1]
        if quote.end + len(after) < len(text):
            after = after.rsplit(" ", 1)[0] + " …"
        marked = escape(quote.text, False)
        return f"{escape(before, False)}<mark>{marked}</mark>{escape(after, False)}"

    def _origin(self, quote: Quote, owners: Owners) -> str:
        source = quote.source
        parts = []
        if source.stars is not None:
            parts.append(f"★ {source.stars:.2g}/5")
        if owners:
            name = owners[source.number]
            parts.append(f"<bdi>{escape(name[:50])}{'…' if name[50:] else ''}</bdi>")
        if source.month:
            parts.append(month_name(source.month))
        if self.name_files and source.file:
            parts.append(f"<bdi>{escape(source.file)}</bdi>")
        if source.row:
            parts.append(f"row {source.row}")
        return " · ".join(parts)
