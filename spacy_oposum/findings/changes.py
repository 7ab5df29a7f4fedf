"""Points and aspects whose share of the reviews rose, fell or spiked, and when."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .mentions import Mentions, Subject, month_of
from .periods import Series, Shift
from .significance import FALSE_DISCOVERY_RATE, FEWEST_A_SIDE, Contrast, cutoff

RISE, FALL, SPIKE = "rise", "fall", "spike"


class Change(NamedTuple):
    """`after` is the share from `since` to `until`, and `before` that in the baseline's others."""

    product: str | None  # None for all reviews together
    point: str | None
    aspect: str | None
    kind: str
    since: str
    before: float
    after: float
    shape: str  # RISE, FALL or SPIKE
    until: str
    baseline_from: str
    baseline_to: str  # before `since`, or for a spike after `until`


class Changes(NamedTuple):
    found: list[Change]  # the latest first, and of one month the strongest
    tested: set[str | None]  # the products in which anything could be; None for all together


class _Scope(NamedTuple):
    """All reviews or one product's, with the p-value of each subject's likeliest change."""

    product: str | None
    rows: np.ndarray
    columns: np.ndarray
    p_values: np.ndarray


def find_changes(mentions: Mentions) -> Changes:
    """Benjamini and Hochberg's procedure picks the subjects that changed at all, and its cutoff
    then holds for each of their changes (Benjamini and Bogomolov 2014).
    """
    ordinals = mentions.facts["month"]
    if np.count_nonzero(ordinals >= 0) < 2 * FEWEST_A_SIDE:
        return Changes([], set())
    reviews = mentions.compared()
    scopes = []
    for product, rows in _dated_rows(mentions, ordinals >= 0):
        own = reviews.rows(rows)
        columns, series = own.often_said(), Series(own, ordinals[rows])
        if columns and (shifts := series.candidates(0, len(series.months))):
            _, p_values, contrast = series.best(columns, shifts)
            if contrast.variance.any():
                scopes.append(_Scope(product, rows, np.array(columns), p_values))

    # The tests of many small products would drown those of all reviews, so each has half the rate.
    families = [[s for s in scopes if (s.product is None) == whole] for whole in (True, False)]
    ranked: list[tuple[Change, float]] = []
    for family in filter(None, families):
        rate = FALSE_DISCOVERY_RATE / sum(map(bool, families))
        level = cutoff(np.concatenate([scope.p_values for scope in family]), rate)
        for product, rows, subjects, p_values in family:
            if changed := subjects[p_values <= level].tolist():
                series = Series(reviews.rows(rows), ordinals[rows])
                for column in changed:
                    subject = mentions.subjects.all[mentions.subjects.reported[column]]
                    ranked += _changes(product, subject, series, series.shifts(column, level))
    ranked.sort(key=lambda pair: (pair[0].since, pair[1]), reverse=True)
    tested = {scope.product for scope in scopes}
    if None in tested and len(mentions.products.places) == 1:
        tested.update(mentions.products.places)
    return Changes([change for change, _ in ranked], tested)


def _dated_rows(mentions: Mentions, dated: np.ndarray) -> Iterator[tuple[str | None, np.ndarray]]:
    """The distinct reviews, and then those of each product that has enough."""
    yield None, np.flatnonzero(dated & mentions.facts["distinct"])
    codes = mentions.products.codes[dated]
    ends = np.bincount(codes).cumsum()
    by_product = np.split(np.flatnonzero(dated)[codes.argsort(kind="stable")], ends[:-1])
    for product, rows in zip(mentions.products.places, by_product, strict=False):
        if product is not None and 2 * FEWEST_A_SIDE <= len(rows) < len(codes):
            yield product, rows


def _changes(
    product: str | None, subject: Subject, series: Series, shifts: list[tuple[Shift, Contrast]]
) -> Iterator[tuple[Change, float]]:
    """Each with its strength."""
    months = list(map(month_of, series.months.tolist()))
    for shift, contrast in shifts:
        before, after = float(contrast.others), float(contrast.share)
        shape = SPIKE if shift.is_spike else RISE if after > before else FALL
        baseline = months[shift.first], months[(shift.last if shift.is_spike else shift.start) - 1]
        since, until = months[shift.start], months[shift.end - 1]
        change = Change(product, *subject, since, before, after, shape, until, *baseline)
        yield change, float(contrast.strength())
