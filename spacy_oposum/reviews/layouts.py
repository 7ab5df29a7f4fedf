"""How a file was understood, once all of it has been seen."""

from typing import NamedTuple

from .periods import Period, settle_period
from .records import Columns, ReadOptions
from .scales import Scale, settle_scale
from .staging import Staged
from .values.cells import encodable

_SHOWN = (
    *("text", "liked", "disliked", "title", "rating", "product", "product_name", "date"),
    *("review_id", "keep"),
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
        roles["encoding"] = self.encoding
        found = [f"{role.replace('_', ' ')} = {name}" for role, name in roles.items() if name]
        missing = [role for role in ("title", "rating", "product", "date") if not roles[role]]
        line = "; ".join(found + [f"no {', '.join(missing)}"] * bool(missing))
        return f"{self.file}: {line}" if self.file else line


def settle_layout(staged: Staged, options: ReadOptions) -> FileLayout:
    scale, doubts = settle_scale(staged.ratings, staged.columns, options.rating_scale)
    ratings = staged.ratings.items()
    off_scale = sum(n for r, n in ratings if scale.top and r.value and scale.stars(r) is None)
    if unrated := staged.unread["rating"] + off_scale:
        doubts.append(
            f"Ratings left out as unreadable or off the scale: {unrated:,}. "
            "See --rating and --rating-scale."
        )
    period, undated = settle_period(staged.dates, staged.unread["date"], options.day_first)
    notes = [*staged.origin.notes, *staged.columns.notes, *doubts, *undated]
    notes = [encodable(f"{staged.file}: {note}" if staged.file else note) for note in notes]
    columns = Columns(**{role: encodable(name) for role, name in vars(staged.columns).items()})
    return FileLayout(staged.file, columns, scale, period, staged.origin.encoding, notes)
