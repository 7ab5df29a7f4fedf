"""The figures of all reviews together, and each product's summary."""

from collections.abc import Iterator

import numpy as np

from ..summary.compose import Votes, compose
from ..summary.records import GENERAL, NEGATIVE, POSITIVE, AspectSummary, Counts, Summary
from ..summary.selection import Selection
from .counting import Totals
from .figures import AspectFigures, Figures, Groups, aspect_columns
from .mentions import Mentions
from .stakes import stars_at_stake
from .sums import dense_row, dense_rows, sum_by

_TARGETS = 10


class ProductFigures:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._groups = Groups(mentions, mentions.products.codes, len(mentions.products.places))
        self._stakes = stars_at_stake(mentions)

    def overall(self) -> Figures:
        """A review that stands under several products counts once."""
        mentions, distinct = self._mentions, self._mentions.facts["distinct"]
        figures = Groups(mentions, np.zeros(len(mentions), "int32"), 1, distinct)[0]
        return figures.with_stakes(dense_row(self._stakes, len(mentions.products.places)))

    def __getitem__(self, place: int) -> Figures:
        return self._groups[place].with_stakes(dense_row(self._stakes, place))


class _Months:
    """Each product's reviews by month: all of them, and the `Counts` of each aspect."""

    def __init__(self, mentions: Mentions, aspects: list[str]) -> None:
        self._aspects = aspects
        self._names, times = mentions.months.in_order()
        dated, width = np.flatnonzero(times >= 0), len(self._names) or 1
        pairs = mentions.products.codes[dated].astype("int64") * width + times[dated]
        pairs, codes, self._reviews = np.unique(pairs, return_inverse=True, return_counts=True)
        owners, self._times = np.divmod(pairs, width)
        self._starts = owners.searchsorted(np.arange(len(mentions.products.places) + 1)).tolist()
        columns = [column for a in aspects for column in aspect_columns(mentions.subjects, a)]
        self._counts = sum_by(codes, len(pairs), mentions.table[dated][:, columns])

    def of(self, place: int) -> tuple[dict[str, int], dict[str, dict[str, Counts]]]:
        start, end = self._starts[place : place + 2]
        months = [self._names[time] for time in self._times[start:end].tolist()]
        counts = dense_rows(self._counts, start, end).reshape(end - start, len(self._aspects), 3)
        return dict(zip(months, self._reviews[start:end].tolist(), strict=True)), {
            aspect: {m: Counts(*each) for m, each in zip(months, series, strict=True) if each[0]}
            for aspect, series in zip(self._aspects, counts.swapaxes(0, 1).tolist(), strict=True)
        }


def summaries(
    totals: Totals, figures: ProductFigures, selection: Selection, max_words: int
) -> Iterator[tuple[str | None, Summary]]:
    """Each product with its summary. Its candidate quotes are taken out of `totals`."""
    mentions, evidence = totals.mentions, totals.evidence
    names = [*mentions.subjects.aspects, GENERAL]
    by_month = _Months(mentions, names)
    opinions, unassigned = (
        np.bincount(mentions.products.codes, mentions.facts[name]).astype(int).tolist()
        for name in ("opinions", "unassigned")
    )
    for product, place in mentions.products.places.items():
        own = figures[place]
        points, aspects = own.points(), list(map(own.aspect, names))
        votes = Votes(own.reviews, _kinds(aspects), {point.id: point.reviews for point in points})
        quotes = compose(evidence.candidates.pop(product, []), votes, selection, max_words)
        months, aspect_months = by_month.of(place)
        targets = sorted(evidence.targets.pop(product, {}).items(), key=lambda t: (-t[1], t[0]))
        *specific, general = (
            AspectSummary(
                **each._asdict(),
                pros=quotes.best.get((name, POSITIVE), []),
                cons=quotes.best.get((name, NEGATIVE), []),
                praise=quotes.evidence.get((name, POSITIVE), []),
                complaints=quotes.evidence.get((name, NEGATIVE), []),
                months=aspect_months[name],
                targets=[(text, n) for (aspect, text), n in targets if aspect == name][:_TARGETS],
            )
            for name, each in zip(names, aspects, strict=True)
        )
        clauses = opinions[place], unassigned[place]
        summary = Summary(
            own.reviews, quotes.overview, specific, general, *clauses, months, points, own.stars
        )
        yield product, summary


def _kinds(aspects: list[AspectFigures]) -> dict[tuple[str, str], int]:
    return {
        (each.aspect, sentiment): reviews
        for each in aspects
        for sentiment, reviews in ((POSITIVE, each.positive), (NEGATIVE, each.negative))
        if reviews
    }
