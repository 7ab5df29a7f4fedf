"""opinions.csv: one row a clause."""

from collections.abc import Sequence
from functools import lru_cache

from ..summary.records import GENERAL, Opinion, Source

# Excel reads a CSV file as UTF-8 only after a byte order mark.
CSV_HEADER = (
    "\ufeff"
    "file,row,product,stars,month,start,end,text,aspects,sentiment,polarity,salience,targets\n"
)
_FORMULA_STARTS = frozenset("=+-@＝＋－＠")


def csv_rows(product: str | None, source: Source, opinions: Sequence[Opinion]) -> str:
    """The lines of one review. Those of many reviews can simply be joined."""
    # Formatted directly: the csv module would go through the review's cells again for each clause.
    stars = "" if source.stars is None else f"{source.stars:.3g}"
    review = (
        f"{_cell(source.file)},{source.row or ''},{_cell(product)},{stars},{source.month or ''}"
    )
    return "".join(
        f"{review},{o.start},{o.end},{_cell(source.text[o.start : o.end])},"
        f"{_list_cell(o.aspects) or GENERAL},{o.sentiment},{o.polarity:z.3f},{o.salience:z.3f},"
        f"{_list_cell(o.targets)}\n"
        for o in opinions
    )


def as_text(value: str) -> str:
    """A cell's value that no spreadsheet takes for a formula."""
    return "'" + value if value.lstrip()[:1] in _FORMULA_STARTS else value


@lru_cache(maxsize=1024)
def _list_cell(values: tuple[str, ...]) -> str:
    return _cell("|".join(values))


def _cell(text: str | None) -> str:
    """Quoted, and on one line."""
    if not text:
        return ""
    if not text.isprintable():
        text = " ".join(text.split())
    return '"' + as_text(text).replace('"', '""') + '"'
