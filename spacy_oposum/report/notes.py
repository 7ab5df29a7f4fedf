"""What the tests allowed for, and what could not be tested, as sentences."""

from collections.abc import Iterator, Sequence

from ..findings.drift import Drift
from ..findings.significance import FEWEST_A_SIDE
from .records import Note
from .wording import counted, month_name

_MANY_UNDATED = 0.2


def notes_on(
    reviews: int, drift: Drift, has_dates: bool, tested: bool, untested_columns: Sequence[str]
) -> list[Note]:
    """An export without a column of dates gets no note on changes."""
    on_changes = _on_changes(reviews, drift, tested) if has_dates or drift.dated else ()
    on_segments = (
        f"Nothing could be tested for {column}: too few reviews of one product and of like length "
        "differ in it."
        for column in untested_columns
    )
    return [Note("changes", t) for t in on_changes] + [Note("segments", t) for t in on_segments]


def _on_changes(reviews: int, drift: Drift, tested: bool) -> Iterator[str]:
    dated = f"{drift.dated:,} of {counted(reviews, 'review')}"
    many_undated = reviews - drift.dated >= _MANY_UNDATED * reviews
    if not tested:
        yield f"Nothing could be tested: {_obstacle(drift, dated, many_undated)}."
    elif many_undated:
        yield f"Only {dated} have a date, and nothing could be tested for the undated ones."
    if drift.since and drift.lengths:
        before, after = drift.lengths
        yield (
            f"Reviews grew {'longer' if after > before else 'shorter'}, from about {before:,} "
            f"characters to {after:,} since {month_name(drift.since)}. Like lengths are compared."
        )
    if drift.since and drift.mix_moved:
        yield (
            f"The mix of products moved around {month_name(drift.since)}. "
            "Each product is compared with itself."
        )


def _obstacle(drift: Drift, dated: str, many_undated: bool) -> str:
    if many_undated:
        return f"only {dated} have a date"
    if drift.months == 1:
        return "the period is too short, since all the reviews are of one month"
    if drift.since is None:
        return f"the period is too short for {FEWEST_A_SIDE} reviews before a month and after it"
    return "too few reviews of one product and of like length say the same thing over time"
