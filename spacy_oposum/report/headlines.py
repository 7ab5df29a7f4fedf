"""The few findings that a reader wants first, as sentences."""

from collections.abc import Iterator

from ..findings.changes import Change
from ..findings.segments import Difference
from ..summary.records import COMPLAINT, PRAISE, REQUEST, Point
from .records import Report
from .wording import counted, month_name

_POINTS = {COMPLAINT: ("complaints", 5), REQUEST: ("requests", 3), PRAISE: ("praise", 3)}
_CHANGES = _DIFFERENCES = 5


def headlines(report: Report) -> Iterator[tuple[str, list[str]]]:
    """Headings with their sentences; none without any."""
    labels = {point.id: point.label for point in report.points}
    names = {product.key: report.title_of(product) for product in report.products}
    changes = [
        ("" if c.product is None else f"{names[c.product]}: ")
        + f"{_subject(c, labels)} {'rose' if c.after > c.before else 'fell'} from "
        + f"{_share(c.before)} to {_share(c.after)} of reviews, since {month_name(c.since)}"
        for c in report.changes[:_CHANGES]
    ]
    differences = [
        f"{segment.column} {segment.value or '(empty)'}: {_subject(d, labels)} in "
        f"{_share(d.share)} of reviews, against {_share(d.others)} of the others"
        for segment in report.segments
        for d in [d for d in segment.differences if d.share > d.others][:1]
    ]
    sections = [
        _top_points(report, COMPLAINT),
        _top_points(report, REQUEST),
        ("What changed", changes),
        ("Who says it more", differences[:_DIFFERENCES]),
        _top_points(report, PRAISE),
    ]
    return (section for section in sections if section[1])


def _top_points(report: Report, kind: str) -> tuple[str, list[str]]:
    plural, count = _POINTS[kind]
    points = [point for point in report.points if point.kind == kind][:count]
    return f"Top {plural}, in {counted(report.run.analysed, 'review')}", list(map(_point, points))


def _point(point: Point) -> str:
    figures = [f"{counted(point.reviews, 'review')} ({_share(point.share)})"]
    if point.stars is not None:
        figures.append(f"rated {point.stars:.1f}")
    if point.stars_at_stake is not None:
        figures.append(f"{point.stars_at_stake:.2f} stars at stake")
    return f'"{point.label}": {", ".join(figures)}'


def _subject(finding: Change | Difference, labels: dict[str, str]) -> str:
    if finding.point:
        return f'the {finding.kind} "{labels[finding.point]}"'
    return f"{'praise for' if finding.kind == PRAISE else 'complaints about'} {finding.aspect}"


def _share(share: float) -> str:
    return "<0.1%" if 0 < share < 0.001 else f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"
