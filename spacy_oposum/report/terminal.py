"""The short form of the report that the command prints."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from ..findings.corrected import LEVEL, Checked, CheckedPoint, CheckedShare
from ..summary.records import COMPLAINT, NEGATIVE, NEUTRAL, POSITIVE, PRAISE, Summary
from . import wording
from .headlines import headlines
from .records import Report

SHOWN_PRODUCTS = 4
WIDTH = 100
_LONGEST_QUOTE = 1000  # characters: a run of emoji is one word
_LONGEST_LABEL = 42  # in a table
_SIGNS = {POSITIVE: "+", NEGATIVE: "-", NEUTRAL: "."}


def terminal_text(report: Report) -> str:
    """What is said most and what changed, the most reviewed products, then what was left out."""
    lines: list[str] = []
    for heading, items in headlines(report):
        lines += _wrapped(heading)
        lines += [line for prefix, item in items for line in _wrapped(item, prefix)]
        lines.append("")
    for product in report.products[:SHOWN_PRODUCTS]:
        reviews = wording.counted(product.summary.reviews, "review")
        mean = product.summary.stars
        stars = "" if mean is None else f", {wording.fixed(mean, 1)} stars"
        lines += _wrapped(f"{report.title_of(product)} ({reviews}{stars})")
        lines += [*_quotes(product.summary), *_counts(product.summary), ""]
    if (others := len(report.products) - SHOWN_PRODUCTS) > 0:
        lines.append(f"The report has {wording.counted(others, 'more product')}.")
    if report.checked:
        lines += [*_corrected(report.checked), ""]
    if report.opinions:
        lines.append(wording.unassigned_share(report))
    if themes := report.themes.commonest:
        lines += _wrapped(f"Their commonest themes: {', '.join(t.name for t in themes)}.")
    lines += _wrapped(wording.rows_read(report.run)) + _wrapped(wording.repeats(report))
    return "\n".join(lines)


def _corrected(checked: Checked) -> Iterator[str]:
    yield f"Shares of all reviews, corrected by {checked.reviews:,} that were checked"
    sides = {POSITIVE: PRAISE, NEGATIVE: COMPLAINT}
    tables: dict[str, list[tuple[str, Any]]] = {
        "aspect": [(f"{each.aspect}, {sides[each.sentiment]}", each) for each in checked.aspects],
        "point": [(_cut(each.label), each) for each in checked.points],
    }
    for name, shares in tables.items():
        head = [name, "counted", "corrected", f"{LEVEL:.0%} interval", "precision", "recall"]
        if shares:
            yield from columns([head, *([label, *_share_cells(each)] for label, each in shares)])


def _share_cells(each: CheckedShare | CheckedPoint) -> list[str]:
    percent = wording.percent
    rates = ["-" if rate is None else percent(rate) for rate in (each.precision, each.recall)]
    interval = f"{percent(each.low)} to {percent(each.high)}"
    return [percent(each.counted), percent(each.share), interval, *rates]


def _cut(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 3]}..."


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name, and then figures."""
    rows = [[_plain(name), *figures] for name, *figures in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *figures in rows:
        yield "  ".join(["", name.ljust(first), *map(str.rjust, figures, widths)]).rstrip()


def _quotes(summary: Summary) -> Iterator[str]:
    for sentiment, sign in _SIGNS.items():
        for quote in wording.quotes_by_aspect(summary, sentiment):
            aspects = f" [{', '.join(quote.aspects)}]" if quote.aspects else ""
            yield from _wrapped(quote.text[:_LONGEST_QUOTE] + aspects, f"  {sign} ")


def _counts(summary: Summary) -> Iterator[str]:
    if aspects := wording.discussed(summary):
        rated = summary.stars is not None
        rows = [["aspect", "praise", "complain", *["stars at stake"] * rated, ""]]
        for aspect in aspects:
            cells = [
                f"{n:,} of {summary.reviews:,} {f'({wording.percent(n / summary.reviews)})':>7}"
                for n in (aspect.positive, aspect.negative)
            ]
            stake = [wording.fixed(aspect.stars_at_stake or 0, 2)] * rated
            rows.append([aspect.aspect, *cells, *stake, "thin evidence" * wording.is_thin(aspect)])
        yield ""
        yield from columns(rows)
    if neutral := wording.only_neutral(summary):
        yield from _wrapped(f"Only neutral: {', '.join(a.aspect for a in neutral)}", "  ")
    if absent := wording.unmentioned(summary):
        yield from _wrapped(f"Not mentioned: {', '.join(absent)}", "  ")


def _wrapped(text: str, prefix: str = "") -> list[str]:
    indent = " " * len(prefix)
    return textwrap.wrap(_plain(text), WIDTH, initial_indent=prefix, subsequent_indent=indent)


def _plain(text: str) -> str:
    """Without control characters, which a terminal would obey. Emoji keep their joiner."""
    return " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())
