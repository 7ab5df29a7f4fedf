"""The counts of all products together."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, zip_longest

from ..summary.records import AspectSummary, Counts, Quote, Summary

QUOTES = 20


def overall(summaries: Sequence[Summary]) -> Summary:
    """A review belongs to one product, so counts of distinct reviews simply add up."""
    months: Counter[str] = Counter()
    by_name: dict[str, list[AspectSummary]] = {}
    for summary in summaries:
        months.update(summary.months)
        for aspect in summary.aspects:
            by_name.setdefault(aspect.aspect, []).append(aspect)
    return Summary(
        reviews=sum(summary.reviews for summary in summaries),
        quotes=[],
        aspects=[_added(same) for same in by_name.values()],
        general=_added([summary.general for summary in summaries]),
        opinions=sum(summary.opinions for summary in summaries),
        unassigned=sum(summary.unassigned for summary in summaries),
        months=dict(months),
    )


def _added(aspects: Sequence[AspectSummary]) -> AspectSummary:
    months: dict[str, list[Counts]] = {}
    for aspect in aspects:
        for month, counts in aspect.months.items():
            months.setdefault(month, []).append(counts)
    return AspectSummary(
        aspect=aspects[0].aspect,
        mentions=sum(aspect.mentions for aspect in aspects),
        positive=sum(aspect.positive for aspect in aspects),
        negative=sum(aspect.negative for aspect in aspects),
        pros=[],
        cons=[],
        praise=_in_turn([aspect.praise for aspect in aspects]),
        complaints=_in_turn([aspect.complaints for aspect in aspects]),
        months={m: Counts(*map(sum, zip(*parts, strict=True))) for m, parts in months.items()},
        targets=[],  # each product keeps only its commonest, so their sums would be too low
    )


def _in_turn(evidence: list[list[Quote]]) -> list[Quote]:
    """Each product's best quote, then each one's second best, and so on."""
    turns = chain.from_iterable(zip_longest(*filter(None, evidence)))
    return list(islice(filter(None, turns), QUOTES))
