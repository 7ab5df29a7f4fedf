"""How a file was understood, once all of it has been seen."""

from typing import NamedTuple

from .records import Columns, ReadOptions
from .staging import Staged
from .values.cells import encodable
from .values.ratings import find_scale, to_stars


class FileLayout(NamedTuple):
    file: str | None
    columns: Columns
    scale: float | None  # the best possible rating
    day_first: bool | None  # None where the dates don't say
    notes: list[str]  # on ratings and dates that were left out

    @property
    def scale_text(self) -> str | None:
        if self.scale is None:
            return None
        lowest = 10 if self.scale == 50 else int(self.scale > 1)
        return f"{lowest} to {self.scale:g}"

    def describe(self) -> str:
        """One line, such as `a.csv: text = body; rating = stars (1 to 5); no product`."""
        roles = vars(self.columns) | {
            "text": " + ".join(self.columns.text),
            "keep": ", ".join(self.columns.keep),
        }
        if self.columns.rating and self.scale:
            roles["rating"] = f"{self.columns.rating} ({self.scale_text})"
        found = [f"{role.replace('_', ' ')} = {name}" for role, name in roles.items() if name]
        missing = [role for role in ("title", "rating", "product", "date") if not roles[role]]
        line = "; ".join(found + [f"no {', '.join(missing)}"] * bool(missing))
        return f"{self.file}: {line}" if self.file else line


def settle_layout(staged: Staged, options: ReadOptions) -> FileLayout:
    notes = []
    scale = options.rating_scale or find_scale(staged.ratings)
    values = {rating.value for rating in staged.ratings if not rating.out_of}
    signed = staged.unread["rating"] and values in ({1}, {0, 1, 2})  # "-1" is unread
    if (values == {0, 1} or signed) and not options.rating_scale:
        scale = None
        notes.append("Ratings left out: they look like thumbs up and down, not stars.")
    ratings = staged.ratings.items()
    off_scale = sum(n for r, n in ratings if scale and r.value and to_stars(r, scale) is None)
    if unrated := staged.unread["rating"] + off_scale:
        notes.append(
            f"Ratings left out as unreadable or off the scale: {unrated:,}. "
            "See --rating and --rating-scale."
        )
    orders, day_first = staged.date_orders, options.day_first
    if day_first is None and bool(orders[True]) != bool(orders[False]):
        day_first = bool(orders[True])
    undated = staged.unread["date"]
    if day_first is not None:
        undated += orders[not day_first]
    elif orders.total():
        notes.append(
            f"Dates left out because the day or the month could be first: {orders.total():,}. "
            "Pass --day-first or --month-first."
        )
    if undated:
        notes.append(f"Dates left out as unreadable: {undated:,}. See --date.")
    notes = [f"{staged.file}: {note}" if staged.file else note for note in notes]
    spelt = {role: encodable(name) for role, name in vars(staged.columns).items()}
    return FileLayout(staged.file, Columns(**spelt), scale, day_first, notes)
