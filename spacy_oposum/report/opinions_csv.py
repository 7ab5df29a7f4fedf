"""opinions.csv: one row a clause."""

import csv
import io
from collections.abc import Sequence

from ..summary.records import GENERAL, Opinion, Source

# Excel reads a CSV file as UTF-8 only after a byte order mark.
CSV_HEADER = (
    "\ufeff"
    "file,row,product,stars,month,start,end,text,aspects,sentiment,polarity,salience,targets\n"
)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_rows(product: str | None, source: Source, opinions: Sequence[Opinion]) -> str:
    """The lines of one review. Those of many reviews can simply be joined."""
    stars = "" if source.stars is None else f"{source.stars:.3g}"
    review = (_as_text(source.file), source.row, _as_text(product), stars, source.month)
    lines = io.StringIO()
    csv.writer(lines, lineterminator="\n").writerows(
        (
            *review,
            opinion.start,
            opinion.end,
            _as_text(source.text[opinion.start : opinion.end]),
            _as_text("|".join(opinion.aspects) or GENERAL),
            opinion.sentiment,
            f"{opinion.polarity:z.3f}",
            f"{opinion.salience:z.3f}",
            _as_text("|".join(opinion.targets)),
        )
        for opinion in opinions
    )
    return lines.getvalue()


def _as_text(value: str | None) -> str:
    """A cell of one line that no spreadsheet takes for a formula."""
    if not value:
        return ""
    if not value.isprintable():
        value = " ".join(value.split())
    return "'" + value if value.lstrip().startswith(_FORMULA_STARTS) else value
