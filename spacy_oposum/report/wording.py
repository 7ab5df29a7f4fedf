"""How counts are put into words, the same on the page and in the terminal."""

from ..summary.records import AspectSummary, Quote, Summary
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


def percent(part: int, whole: int) -> str:
    """A share that is never rounded to none or to all."""
    share = 100 * part / whole if whole else 0
    if 0 < share < 1:
        return "<1%"
    return ">99%" if 99 < share < 100 else f"{share:.0f}%"


def month_name(month: str) -> str:
    year, number = month.split("-")
    return f"{_MONTH_NAMES[int(number) - 1]} {year}"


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


def unassigned_share(report: Report) -> str:
    unassigned, opinions = report.unassigned, report.opinions
    return (
        f"{unassigned:,} of {counted(opinions, 'opinion')} ({percent(unassigned, opinions)}) "
        f"{'fits' if unassigned == 1 else 'fit'} none of the aspects."
    )
