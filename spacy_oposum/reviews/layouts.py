"""How a file was understood, once all of it has been seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .periods import Period, believed_months, count_months, find_order
from .records import Columns, ReadOptions
from .scales import Ratings, Scale, settle_scale
from .staging import Staged
from .values.cells import encodable

_SHOWN = "text liked disliked translation title rating product product_name date review_id keep"


class FileLayout(NamedTuple):
    file: str | None
    columns: Columns
    scale: Scale
    period: Period
    scale_text: str | None
    encoding: str | None  # unless it is UTF-8
    notes: list[str]  # on what was left out, and on what is in doubt

    def describe(self) -> str:
        """One line, such as `a.csv: text = body; rating = stars (1 to 5); no product`."""
        names = {role: getattr(self.columns, role) or () for role in _SHOWN.split()}
        roles = {role: n if isinstance(n, str) else " + ".join(n) for role, n in names.items()}
        if self.columns.rating and self.scale_text:
            by = f", by {self.columns.site}" if self.scale.by_site else ""
            roles["rating"] += f" ({self.scale_text}{by})"
        roles["encoding"] = self.encoding or ""
        found = [f"{role.replace('_', ' ')} = {name}" for role, name in roles.items() if name]
        missing = [role for role in ("title", "rating", "product", "date") if not roles[role]]
        line = "; ".join(found + [f"no {', '.join(missing)}"] * bool(missing))
        return f"{self.file}: {line}" if self.file else line


def settle_layouts(files: Sequence[Staged], options: ReadOptions) -> Iterator[FileLayout]:
    """Files with the same columns share a rating scale, and an order of dates where in doubt."""
    alike: dict[frozenset[str], Staged] = defaultdict(lambda: Staged(None))
    for staged in files:
        alike[staged.columns.header].extend(staged)
    given = {True: "day_first", False: "month_first", None: None}[options.day_first]
    shared = {header: given or find_order(pooled.dates) for header, pooled in alike.items()}
    orders = [given or find_order(each.dates) or shared[each.columns.header] for each in files]
    months = list(map(count_months, (staged.dates for staged in files), orders))
    believed = believed_months(sum(months, Counter()))
    scales = {}
    for header, pooled in alike.items():
        period, dated = Period(shared[header], *believed), Ratings()
        for (rating, readings), count in pooled.ratings.items():
            dated[rating, period.date(readings) if readings else None] += count
        scales[header] = settle_scale(dated, pooled.columns.rating or "", options.rating_scale)

    for staged, order, counts in zip(files, orders, months, strict=True):
        (scale, doubt), period = scales[staged.columns.header], Period(order, *believed)
        found = [*staged.origin.notes, *staged.columns.notes, doubt]
        found += _left_out(staged, scale, period, counts)
        notes = [encodable(f"{staged.file}: {n}" if staged.file else n) for n in found if n]
        columns = Columns(**{role: encodable(name) for role, name in vars(staged.columns).items()})
        described = scale.describe(), staged.origin.encoding, notes
        yield FileLayout(staged.file, columns, scale, period, *described)


def _left_out(staged: Staged, scale: Scale, period: Period, months: Counter[str]) -> Iterator[str]:
    off_scale = (n for (r, _), n in staged.ratings.items() if r.value and not scale.stars(r, None))
    if count := staged.unread["rating"] + (sum(off_scale) if scale.top else 0):
        yield f"Ratings left out as unreadable or off the scale: {count:,}. See --rating-scale."
    if count := 0 if period.order else months[""]:
        yield f"Dates left out as ambiguous: {count:,}. Pass --day-first or --month-first."
    if count := staged.unread["date"] + months[""] - count:
        yield f"Dates left out as unreadable: {count:,}. See --date."
    if count := staged.unread["relative date"]:
        yield f'Dates left out as relative, like "3 weeks ago": {count:,}.'
    if strays := sorted(m for m in months if m and not period.first <= m <= period.last):
        count = sum(months[month] for month in strays)
        yield f"Dates left out as future or far from the rest: {count:,}, such as {strays[-1]}."
