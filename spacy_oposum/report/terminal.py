"""The short form of the report that the command prints."""

import textwrap
from collections.abc import Iterator, Sequence

from ..findings.corrected import LEVEL, Checked
from ..summary.records import COMPLAINT, NEGATIVE, NEUTRAL, POSITIVE, PRAISE, Summary
from . import wording
from .headlines import headlines
from .records import Report

SHOWN_PRODUCTS = 4
WIDTH = 100
_LONGEST_QUOTE = 1000  # characters: a run of emoji is one word
_SIGNS = {POSITIVE: "+", NEGATIVE: "-", NEUTRAL: "."}


def terminal_text(report: Report) -> str:
    """What is said most and what changed, the most reviewed products, then what was left out."""
    lines: list[str] = []
    for heading, items in headlines(report):
        lines += [
            *_wrapped(heading),
            *(line for item in items for line in _wrapped(item, "  * ")),
            "",
        ]
    for product in report.products[:SHOWN_PRODUCTS]:
        reviews = wording.counted(product.summary.reviews, "review")
        stars = "" if product.summary.stars is None else f", {product.summary.stars:.1f} stars"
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
    lines += _wrapped(wording.rows_read(report.run))
    return "\n".join(lines)


def teaching_text(reviews: int, scores: Sequence[tuple[str, tuple[float, float]]]) -> str:
    """scores: Each row's name, and its F1 before and after."""
    rows = [[name, *(f"{100 * score:.1f}" for score in pair)] for name, pair in scores]
    heading = f"Cross-validated F1 on {wording.counted(reviews, 'review')}"
    return "\n".join([heading, *_columns([["aspect", "before", "after"], *rows])])


def _corrected(checked: Checked) -> Iterator[str]:
    yield f"Shares of all reviews, corrected by {checked.reviews:,} that were checked"
    rows = [["aspect", "counted", "corrected", f"{LEVEL:.0%} interval", "precision", "recall"]]
    for each in checked.aspects:
        rows.append(
            [
                f"{each.aspect}, {PRAISE if each.sentiment == POSITIVE else COMPLAINT}",
                f"{each.counted:.1%}",
                f"{each.share:.1%}",
                f"{each.low:.1%} to {each.high:.1%}",
                *("-" if rate is None else f"{rate:.0%}" for rate in (each.precision, each.recall)),
            ]
        )
    yield from _columns(rows)


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name, and then figures."""
    rows = [list(map(_plain, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *figures in rows:
        yield "  ".join(["", name.ljust(first), *map(str.rjust, figures, widths)])


def _quotes(summary: Summary) -> Iterator[str]:
    for sentiment, sign in _SIGNS.items():
        for quote in wording.quotes_by_aspect(summary, sentiment):
            aspects = f" [{', '.join(quote.aspects)}]" if quote.aspects else ""
            yield from _wrapped(quote.text[:_LONGEST_QUOTE] + aspects, f"  {sign} ")


def _counts(summary: Summary) -> Iterator[str]:
    if aspects := wording.discussed(summary):
        names = [_plain(aspect.aspect) for aspect in aspects]
        name_width = max(len("aspect"), *map(len, names))
        total = f" of {summary.reviews:,}"
        width = len(f"{summary.reviews:,}{total} 100%")
        rated = "" if summary.stars is None else "  stars at stake"
        yield ""
        yield f"  {'aspect':{name_width}}  {'praise':>{width}}  {'complain':>{width}}{rated}"
        for name, aspect in zip(names, aspects, strict=True):
            cells = [
                f"{n:,}{total} {wording.percent(n, summary.reviews):>4}".rjust(width)
                for n in (aspect.positive, aspect.negative)
            ]
            if aspect.stars_at_stake is not None:
                cells.append(f"{aspect.stars_at_stake:.2f}".rjust(len(rated.strip())))
            thin = "  thin evidence" if wording.is_thin(aspect) else ""
            yield f"  {name:{name_width}}  {'  '.join(cells)}{thin}"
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
