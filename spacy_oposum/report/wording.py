"""How counts are put into words, the same on the page and in the terminal."""

from decimal import ROUND_HALF_UP, Decimal

from ..summary.records import PRAISE, AspectSummary, Quote, Summary
from .records import Report, Run

ENOUGH_REVIEWS = 5  # a finding that rests on fewer is marked as thin evidence

_MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_SKIP_REASONS = {"duplicate": "repeated", "language": "in another language"}


def is_thin(aspect: AspectSummary) -> bool:
    """Whether there is praise or complaint, but from too few reviews to rely on."""
    return 0 < min(aspect.mentions, aspect.positive + aspect.negative) < ENOUGH_REVIEWS


def discussed(summary: Summary) -> list[AspectSummary]:
    """The aspects that are praised or complained about, the most discussed first."""
    judged = [aspect for aspect in summary.aspects if aspect.positive or aspect.negative]
    return sorted(judged, key=lambda aspect: -(aspect.positive + aspect.negative))


def only_neutral(summary: Summary) -> list[AspectSummary]:
    return [a for a in summary.aspects if a.mentions and not (a.positive or a.negative)]


def unmentioned(summary: Summary) -> list[str]:
    return [aspect.aspect for aspect in summary.aspects if not aspect.mentions]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def fixed(number: float, decimals: int) -> str:
    """Halves round up, as on the page; Python's own format takes them to the even digit."""
    return str(Decimal(number + 0.0).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))


def percent(share: float) -> str:
    """Never rounded to none or to all."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{fixed(100 * share, 1 if 0 < share < 0.0995 else 0)}%"


def month_name(month: str) -> str:
    year, number = month.split("-")
    return f"{_MONTH_NAMES[int(number) - 1]} {year}"


def aspect_subject(aspect: str | None, kind: str) -> str:
    return f"{'praise for' if kind == PRAISE else 'complaints about'} {aspect}"


def quotes_by_aspect(summary: Summary, sentiment: str) -> list[Quote]:
    """The summary's quotes of one sentiment, grouped under the most discussed aspects first."""
    places = {aspect.aspect: place for place, aspect in enumerate(discussed(summary))}
    return sorted(
        (quote for quote in summary.quotes if quote.sentiment == sentiment),
        key=lambda quote: places.get(next(iter(quote.aspects), ""), len(places)),
    )


def rows_read(run: Run) -> str:
    """Accounts for every row of the input."""
    skipped = ", ".join(
        f"{number:,} {_SKIP_REASONS.get(reason, reason.replace('_', ' '))}"
        for reason, number in sorted(run.skipped.items())
        if number
    )
    analysed = f"Analysed {run.analysed:,} of {counted(run.rows, 'row')}"
    return f"{analysed}; skipped {skipped}." if skipped else f"{analysed}."


def repeats(report: Report) -> str:
    """Empty where no review stands under several products."""
    if (copies := report.run.analysed - report.reviews) <= 0:
        return ""
    return (
        f"Copies of another product's reviews: {copies:,}. Figures for all products count each "
        f"review once, and are of {report.reviews:,}."
    )


def unassigned_share(report: Report) -> str:
    unassigned, opinions = report.unassigned, report.opinions
    share = percent(unassigned / max(opinions, 1))
    return (
        f"{unassigned:,} of {counted(opinions, 'opinion')} ({share}) "
        f"{'fits' if unassigned == 1 else 'fit'} none of the aspects."
    )
