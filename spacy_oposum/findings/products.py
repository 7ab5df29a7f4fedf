"""Each product's summary."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ..codebook import Codebook
from ..summary.compose import Votes, compose
from ..summary.records import (
    GENERAL,
    NEGATIVE,
    POSITIVE,
    AspectSummary,
    Counts,
    ScoredReview,
    Summary,
)
from ..summary.selection import Selection
from ..writing import scratch_folder
from .counting import Counting, Totals, choose_points, count_here
from .figures import group_figures
from .matching import Matcher
from .mentions import Mentions, Subjects, month_of
from .stakes import stars_at_stake
from .sums import dense_rows, sum_by
from .table import table_of

_TARGETS = 10


def summaries(
    totals: Totals, selection: Selection, max_words: int, stakes: csr_array
) -> Iterator[tuple[str | None, Summary]]:
    """Each product with its summary. Its candidate quotes are taken out of `totals`."""
    mentions, products = totals.mentions, totals.mentions.products
    names = [*mentions.subjects.aspects, GENERAL]
    figures = group_figures(mentions, products.codes, stakes=stakes)
    by_product = zip(products.places, figures, _by_month(mentions, names), strict=True)
    for product, own, (months, aspect_months) in by_product:
        points, aspects = own.points(), list(map(own.aspect, names))
        kinds = {(a.aspect, POSITIVE): a.positive for a in aspects if a.positive}
        kinds |= {(a.aspect, NEGATIVE): a.negative for a in aspects if a.negative}
        votes = Votes(own.reviews, kinds, {point.id: point.reviews for point in points})
        quotes = compose(totals.candidates.pop(product, []), votes, selection, max_words)
        *specific, general = (
            AspectSummary(
                **each._asdict(),
                pros=quotes.best.get((name, POSITIVE), []),
                cons=quotes.best.get((name, NEGATIVE), []),
                praise=quotes.evidence.get((name, POSITIVE), []),
                complaints=quotes.evidence.get((name, NEGATIVE), []),
                months=aspect_months[name],
                targets=_commonest(totals.targets.pop((product, name), {})),
            )
            for name, each in zip(names, aspects, strict=True)
        )
        rest = own.opinions, own.unassigned, months, points, own.stars
        yield product, Summary(own.reviews, quotes.overview, specific, general, *rest)


def summary_of(
    reviews: Iterable[ScoredReview],
    aspects: Sequence[str],
    selection: Selection,
    max_words: int,
    matcher: Matcher | None = None,
    given: Codebook | None = None,
) -> Summary:
    """Of one product's reviews, in this process. With a matcher, it has points."""
    labels = list(dict.fromkeys([*aspects, GENERAL]))
    with scratch_folder() as folder:
        table = table_of(reviews, labels, folder)
        if not len(table):
            general = AspectSummary(GENERAL, 0, 0, 0, [], [], [], [], {}, [])
            return Summary(0, [], [], general, 0, 0, {})
        codebook, assigner = choose_points(table, matcher, given) if matcher else (Codebook(), None)
        subjects = Subjects(codebook, labels, given.points if given else None)
        totals = count_here(table, Counting(assigner, subjects, selection.whole_quotes))
    [(_, summary)] = summaries(totals, selection, max_words, stars_at_stake(totals.mentions))
    return summary


def _commonest(targets: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(targets.items(), key=lambda pair: (-pair[1], pair[0]))[:_TARGETS]


def _by_month(
    mentions: Mentions, aspects: list[str]
) -> Iterator[tuple[dict[str, int], dict[str, dict[str, Counts]]]]:
    """Each product's reviews by month: all of them, and the `Counts` of each aspect."""
    dated = np.flatnonzero(mentions.facts["month"] >= 0)
    pairs = mentions.products.codes[dated].astype("int64") << 32 | mentions.facts["month"][dated]
    pairs, codes, reviews = np.unique(pairs, return_inverse=True, return_counts=True)
    owners, ordinals = np.divmod(pairs, 1 << 32)
    columns = [column for aspect in aspects for column in mentions.subjects.count_columns(aspect)]
    table = sum_by(codes, len(pairs), mentions.table[dated][:, columns], np.ones_like(codes))
    for start, end in pairwise(owners.searchsorted(np.arange(len(mentions.products.places) + 1))):
        months = list(map(month_of, ordinals[start:end].tolist()))
        counts = dense_rows(table, start, end).reshape(end - start, len(aspects), 3)
        by_aspect = {
            aspect: {m: Counts(*each) for m, each in zip(months, series, strict=True) if each[0]}
            for aspect, series in zip(aspects, counts.swapaxes(0, 1).tolist(), strict=True)
        }
        yield dict(zip(months, reviews[start:end].tolist(), strict=True)), by_aspect
