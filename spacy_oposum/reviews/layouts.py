"""How a file was understood, once all of it has been seen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .periods import DAY_FIRST, MONTH_FIRST, Period, believed_months, count_months, find_order
from .records import Columns, ReadOptions
from .scales import Dated, Scale, settle_scale
from .staging import Staged
from .values.cells import encodable
from .values.dates import Readings
from .values.ratings import Rating

_SHOWN = (
    *("text", "liked", "disliked", "translation", "title", "rating", "product"),
    *("product_name", "date", "review_id", "keep"),
)


class FileLayout(NamedTuple):
    file: str | None
    columns: Columns
    scale: Scale
    period: Period
    encoding: str | None  # unless it is UTF-8
    notes: list[str]  # on what was left out, and on what is in doubt

    @property
    def scale_text(self) -> str | None:
        return self.scale.describe()

    def describe(self) -> str:
        """One line, such as `a.csv: text = body; rating = stars (1 to 5); no product`."""
        roles = {role: getattr(self.columns, role) for role in _SHOWN}
        roles = {
            r: " + ".join(name) if isinstance(name, tuple) else name for r, name in roles.items()
        }
        if self.columns.rating and self.scale_text:
            by = f", by {self.columns.site}" if self.scale.by_site else ""
            roles["rating"] += f" ({self.scale_text}{by})"
        if self.columns.file_product:
            roles["product"] = "the file's name"
        roles["encoding"] = self.encoding
        found = [f"{role.replace('_', ' ')} = {name}" for role, name in roles.items() if name]
        missing = [role for role in ("title", "rating", "product", "date") if not roles[role]]
        line = "; ".join(found + [f"no {', '.join(missing)}"] * bool(missing))
        return f"{self.file}: {line}" if self.file else line


def settle_layouts(files: Sequence[Staged], options: ReadOptions) -> list[FileLayout]:
    """Files with the same columns share a rating scale, and an order of dates where in doubt."""
    ratings: dict[frozenset[str], Counter[Rating]] = defaultdict(Counter)
    dates: dict[frozenset[str], set[Readings]] = defaultdict(set)
    for staged in files:
        for (rating, _), count in staged.ratings.items():
            ratings[staged.columns.header][rating] += count
        dates[staged.columns.header].update(staged.dates)
    given = {True: DAY_FIRST, False: MONTH_FIRST, None: None}[options.day_first]
    shared = {header: find_order(pooled) for header, pooled in dates.items()}
    orders = [given or find_order(each.dates) or shared[each.columns.header] for each in files]
    months = list(map(count_months, (staged.dates for staged in files), orders))
    first, last = believed_months(sum(months, Counter()))

    layouts = []
    for staged, order, counts in zip(files, orders, months, strict=True):
        period = Period(order, first, last)
        dated: Dated = Counter()
        for (rating, readings), count in staged.ratings.items():
            if readings and (date := period.date(readings)):
                dated[date, rating] += count
        pooled = ratings[staged.columns.header]
        scale, doubts = settle_scale(pooled, dated, staged.columns, options.rating_scale)
        notes = [*staged.origin.notes, *staged.columns.notes, *doubts]
        notes += _left_out(staged, scale, period, counts)
        notes = [encodable(f"{staged.file}: {note}" if staged.file else note) for note in notes]
        columns = Columns(**{role: encodable(name) for role, name in vars(staged.columns).items()})
        layouts.append(
            FileLayout(staged.file, columns, scale, period, staged.origin.encoding, notes)
        )
    return layouts


def _left_out(staged: Staged, scale: Scale, period: Period, months: Counter[str]) -> list[str]:
    ratings = staged.ratings.items()
    off_scale = sum(n for (r, _), n in ratings if scale.top and r.value and scale.stars(r) is None)
    strays = sorted(month for month in months if month and not period.first <= month <= period.last)
    in_doubt = 0 if period.order else months[""]
    counts = {
        "Ratings left out as unreadable or off the scale: {:,}. See --rating and --rating-scale.": (
            staged.unread["rating"] + off_scale
        ),
        "Dates left out because the day or the month could be first: {:,}. "
        "Pass --day-first or --month-first.": in_doubt,
        'Dates left out as relative, like "3 weeks ago": {:,}.': staged.unread["relative date"],
        "Dates left out as unreadable: {:,}. See --date.": (
            staged.unread["date"] + months[""] - in_doubt
        ),
        "Dates left out as in the future or far from the rest: {:,}, such as one in "
        f"{max(strays, default='')}.": sum(months[month] for month in strays),
    }
    return [note.format(count) for note, count in counts.items() if count]
