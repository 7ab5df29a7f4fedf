"""opinions.csv: one row a clause."""

from collections.abc import Sequence
from functools import lru_cache

from ..summary.records import GENERAL, Opinion, Source

_COLUMNS = (
    "file,row,product,stars,month,start,end,text,aspects,sentiment,polarity,salience,targets,"
    "sentiments,request,point,source"
)
# Excel reads a CSV file as UTF-8 only after a byte order mark.
CSV_HEADER = f"\ufeff{_COLUMNS}\n"
_FORMULA_STARTS = frozenset("=+-@＝＋－＠")


def csv_header(kept_columns: Sequence[str]) -> str:
    """A kept column whose name is taken, such as "source", becomes "source (input)"."""
    taken, cells = set(_COLUMNS.split(",")), ""
    for name in kept_columns:
        while name in taken:
            name += " (input)"
        taken.add(name)
        cells += f",{_cell(name)}"
    return f"{CSV_HEADER.rstrip()}{cells}\n"


def csv_rows(
    product: str | None,
    source: Source,
    opinions: Sequence[Opinion],
    points: Sequence[str] = (),
    kept: Sequence[str] = (),
) -> str:
    """The lines of one review, with the id of each clause's point. Those of many can be joined."""
    # Formatted directly: the csv module would go through the review's cells again for each clause.
    stars = "" if source.stars is None else f"{source.stars:.3g}"
    review = (
        f"{_cell(source.file)},{source.row or ''},{_cell(product)},{stars},{source.month or ''}"
    )
    last = "".join(f",{_cell(cell)}" for cell in kept)
    return "".join(
        f"{review},{o.start},{o.end},{_cell(source.text[o.start : o.end])},"
        f"{_list_cell(o.aspects) or GENERAL},{o.sentiment},{o.polarity:z.3f},{o.salience:z.3f},"
        f"{_list_cell(o.targets)},{'|'.join(o.sentiments or [sign for _, sign in o.signs()])},"
        f"{'true' if o.request else 'false'},{point},{_list_cell((o.source,))}{last}\n"
        for o, point in zip(opinions, points or [""] * len(opinions), strict=True)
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
