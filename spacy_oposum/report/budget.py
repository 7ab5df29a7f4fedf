"""How much evidence a page can hold and still open quickly. Counts are never cut."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..summary.records import Quote, Summary

MAX_PRODUCTS = 10_000
_PAGE_QUOTES = 25_000
_PAGE_CHARACTERS = 5_000_000  # of review text around the quotes
_PAGE_MONTH_CELLS = 100_000


class Excerpt(NamedTuple):
    """A quote within its review. An ellipsis stands where the review is cut."""

    before: str
    quote: str
    after: str


@dataclass(frozen=True)
class Budget:
    quotes: int  # under one count
    context: int  # characters of its review on each side of a quote
    months: int  # the latest so many are charted

    @classmethod
    def fitting(cls, summaries: Sequence[Summary]) -> "Budget":
        lengths = Counter(
            len(evidence)
            for summary in summaries
            for aspect in (*summary.aspects, summary.general)
            for evidence in (aspect.praise, aspect.complaints)
        )
        for quotes in (20, 10, 5, 3, 2, 1):
            total = sum(min(length, quotes) * times for length, times in lengths.items())
            if total <= _PAGE_QUOTES:
                break
        total += sum(len(summary.quotes) for summary in summaries)
        charts = sum(len(summary.aspects) for summary in summaries if len(summary.months) > 1)
        return cls(
            quotes=quotes,
            context=min(max(_PAGE_CHARACTERS // max(2 * total, 1), 80), 1000),
            months=min(max(_PAGE_MONTH_CELLS // max(charts, 1), 12), 120),
        )

    def excerpt(self, quote: Quote) -> Excerpt:
        text = quote.source.text
        before = text[max(quote.start - self.context, 0) : quote.start]
        after = text[quote.end : quote.end + self.context]
        if len(before) < quote.start:
            before = "… " + before.split(" ", 1)[-1]
        if quote.end + len(after) < len(text):
            after = after.rsplit(" ", 1)[0] + " …"
        return Excerpt(before, quote.text, after)
