"""How much evidence a page can hold and still open quickly. Counts are never cut."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..summary.records import Summary

MAX_PRODUCTS = 10_000
TREND_REVIEWS = 20  # one of several products needs as many for trends of its own
_PAGE_QUOTES = 25_000
_PAGE_CHARACTERS = 5_000_000  # of review text around the quotes
_PAGE_MONTH_CELLS = 100_000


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
        charts = sum(len(s.aspects) for s in summaries if s.months and s.reviews >= TREND_REVIEWS)
        return cls(
            quotes=quotes,
            context=min(max(_PAGE_CHARACTERS // max(2 * total, 1), 80), 1000),
            months=min(max(_PAGE_MONTH_CELLS // max(charts, 1), 12), 120),
        )
