"""The few findings that a reader wants first, as sentences."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..findings.changes import FALL, SPIKE, Change
from ..findings.mentions import ordinal_of
from ..findings.segments import Difference
from ..summary.records import COMPLAINT, GENERAL, PRAISE, REQUEST, Point
from .records import Report
from .wording import aspect_subject, counted, fixed, month_name, percent

Line = tuple[str, str]  # its indent and bullet, and its text

_POINTS = {COMPLAINT: 5, REQUEST: 3, PRAISE: 3}
_CHANGES = _DIFFERENCES = _NEW = 5
_NEW_SHARE, _NEW_REVIEWS = 0.02, 3  # from which a new point matters, even if it has not risen
_SAME_TIME = 6  # months between the starts of two changes
_ITEM, _SUBITEM, _PLAIN = "  * ", "    * ", "  "


def headlines(report: Report) -> Iterator[tuple[str, list[Line]]]:
    """Headings with their lines; none without any."""
    entries = report.codebook.points
    named = [point for point in report.points if point.id in entries and entries[point.id].alone]
    new = [point for point in report.points if point not in named and _is_news(point, report)]
    of_all = f"in {counted(report.reviews, 'review')}"
    sections = [
        ("New points, which the codebook lacked", _items(map(_with_kind, new[:_NEW]))),
        (f"The points that you named, {of_all}", _items(map(_with_kind, named))),
        (f"Top complaints, {of_all}", _complaints(report)),
        (f"Top requests, {of_all}", _items(map(_point, _top(report, REQUEST)))),
        ("What changed", _changes(report)),
        ("Who says it more", _differences(report)),
        (f"Top praise, {of_all}", _items(map(_point, _top(report, PRAISE)))),
    ]
    return (section for section in sections if section[1])


def _items(texts: Iterable[str], prefix: str = _ITEM) -> list[Line]:
    return [(prefix, text) for text in texts]


def _top(report: Report, kind: str) -> list[Point]:
    return [p for p in report.points if p.kind == kind and p.reviews][: _POINTS[kind]]


def _is_news(point: Point, report: Report) -> bool:
    if not point.new or point.kind == PRAISE or point.reviews < _NEW_REVIEWS:
        return False
    rose = any(change.point == point.id and change.shape != FALL for change in report.changes)
    return rose or point.share >= _NEW_SHARE or point in _top(report, point.kind)


def _complaints(report: Report) -> list[Line]:
    """The top points under their aspects, with the aspect that gets the most complaints."""
    counts = {each.aspect: each.negative for each in report.aspects if each.aspect != GENERAL}
    groups: dict[str | None, list[Point]] = {}
    for point in _top(report, COMPLAINT):
        groups.setdefault(next(iter(point.aspects), None), []).append(point)
    if groups and counts and (worst := max(counts, key=counts.__getitem__)) not in groups:
        own = [p for p in report.points if p.kind == COMPLAINT and worst in p.aspects and p.reviews]
        groups |= {worst: own[:1]} if counts[worst] else {}

    def size(aspect: str | None) -> int:
        return counts[aspect] if aspect in counts else groups[aspect][0].reviews

    lines: list[Line] = []
    for aspect in sorted(groups, key=size, reverse=True):
        share = f"{counted(size(aspect), 'review')} ({percent(size(aspect) / report.reviews)})"
        lines.append((_PLAIN, f"{aspect}: complaints in {share}" if aspect else "anything else"))
        lines += _items(map(_point, groups[aspect]), _SUBITEM)
    return lines


def _point(point: Point) -> str:
    figures = [f"{counted(point.reviews, 'review')} ({percent(point.share)})"]
    if point.stars is not None:
        figures.append(f"rated {fixed(point.stars, 1)}")
    if point.stars_at_stake is not None and point.reviews:
        figures.append(f"{fixed(point.stars_at_stake, 2)} stars at stake")
    return f'"{point.label}": {", ".join(figures)}'


def _with_kind(point: Point) -> str:
    return f"{point.kind} {_point(point)}"


def _changes(report: Report) -> list[Line]:
    """A product's change is left out where all the reviews show it too."""
    names = {product.key: report.title_of(product) for product in report.products}
    common = [change for change in report.changes if change.product is None]
    changes = (c for c in report.changes if c in common or not any(_same(c, o) for o in common))
    lines = _items(
        ("" if change.product is None else f"{names[change.product]}: ") + _change(change, report)
        for change in islice(changes, _CHANGES)
    )
    if report.changes_tested and not lines:
        lines.append((_PLAIN, "No share rose or fell beyond chance."))
    return lines + _items((note.text for note in report.notes if note.on == "changes"), _PLAIN)


def _same(own: Change, common: Change) -> bool:
    """A product's rise this year is news, though all the reviews rose five years ago."""
    subjects = {(c.point, c.aspect, c.kind, c.shape) for c in (own, common)}
    apart = abs(ordinal_of(own.since) - ordinal_of(common.since))
    return len(subjects) == 1 and apart <= _SAME_TIME


def _change(change: Change, report: Report) -> str:
    subject, since = _subject(change, report), month_name(change.since)
    before, after = percent(change.before), percent(change.after)
    until = "" if change.until == change.since else f" to {month_name(change.until)}"
    if change.shape == SPIKE:
        return (
            f"{subject} spiked to {after} of reviews in {since}{until}, against {before} around it"
        )
    verb = "fell" if change.shape == FALL else "rose"
    when = f"since {since}" if change.until == report.months[-1].month else f"in {since}{until}"
    return f"{subject} {verb} from {before} to {after} of reviews, {when}"


def _differences(report: Report) -> list[Line]:
    lines = _items(
        f"{segment.column} {segment.value or '(empty)'}: {_subject(d, report)} in "
        f"{percent(d.share)} of reviews, against {percent(d.others)} of the others"
        for segment in report.segments
        for d in [d for d in segment.differences if d.share > d.others][:1]
    )
    notes = (note.text for note in report.notes if note.on == "segments")
    return lines[:_DIFFERENCES] + _items(notes, _PLAIN)


def _subject(finding: Change | Difference, report: Report) -> str:
    if finding.point:
        return f'the {finding.kind} "{report.codebook.points[finding.point].label}"'
    return aspect_subject(finding.aspect, finding.kind)
