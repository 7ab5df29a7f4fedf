"""What a reader is told, and what it gives back."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import OposumError

FORMATS = ("csv", "json", "jsonl", "xlsx", "parquet", "html", "text")
TABLE_SUFFIXES = (*(f".{name}" for name in FORMATS), ".tsv", ".ndjson", ".xls", ".ods", ".gz")
Languages = Collection[str] | None  # those that the pipeline covers; None for all
Sample = Sequence[dict[str, Any]]  # the cells of some records
SINGLE_ROLES = ("title", "rating", "product", "product_name", "date", "review_id")


def bare_name(file: str) -> str:
    """Without ".csv" or ".jsonl.gz"."""
    return re.sub(r"(?i)(?<=.)(?:\.[a-z]{2,7})?(?:\.gz)?$", "", file, count=1)


class Part(NamedTuple):
    """The lines of a review's text that came from one column."""

    start: int
    end: int
    column: str
    side: int = 0  # 1 for what was liked, -1 for what was not


class Review(NamedTuple):
    """One cleaned review. Its title, if it has one worth keeping, is the first line of `text`."""

    number: int  # its record's place among those of all the files, from 0
    text: str
    product: str | None
    stars: float | None  # from 1 to 5
    date: str | None  # "2024-03-09", or "2024-03" where the export gives no day
    file: str | None
    row: int  # its record's place in its file, from 1
    parts: tuple[Part, ...] = ()
    kept: tuple[str, ...] = ()  # the cells of the columns that the user asked to keep
    review_id: str | None = None  # the export's own
    repeat_of: int | None = None  # the `number` of the same review under an earlier product

    @property
    def month(self) -> str | None:
        return self.date and self.date[:7]


class Record(NamedTuple):
    """One raw record. A broken one has no cells, and says why."""

    line: int
    cells: dict[str, Any]
    fault: str | None = None


@dataclass
class Origin:
    """What was learnt in opening a table. It is complete once the first record has been read."""

    encoding: str | None = None  # unless it is UTF-8
    sheet: str | None = None  # if it is one of several
    is_slight: bool = False  # as an empty sheet or a cover page is
    label: str | None = None  # the file as a product
    aliases: dict[str, str] = field(default_factory=dict)  # the question that "Q2" stands for
    notes: list[str] = field(default_factory=list)  # on what was left out beside it


@dataclass(frozen=True)
class Table:
    """An export's records, to be read once. `name` is None for records held in memory."""

    name: str | None
    records: Iterator[Record]
    origin: Origin = field(default_factory=Origin)


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """What the user says about an export. Whatever is left out is worked out from the file.

    A column is given by its name, or its number from 1; "none" says that there is no such column.
    `product="file"` makes each file a product, unless it has a column of that name.
    """

    text: str | Sequence[str] | None = None
    liked: str | None = None
    disliked: str | None = None
    title: str | None = None
    rating: str | None = None
    product: str | None = None
    product_name: str | None = None
    date: str | None = None
    review_id: str | None = None
    by: str | Sequence[str] | None = None  # columns to compare by
    keep: str | Sequence[str] | None = None  # other columns to pass on
    rating_scale: float | None = None  # the best possible rating
    day_first: bool | None = None  # whether 03/04/2024 is in April
    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    keep_boilerplate: bool = False  # footers and disclosures that stand in many reviews

    def __post_init__(self) -> None:
        if self.format not in (None, *FORMATS):
            raise OposumError(f"--format is one of {', '.join(FORMATS)}, not {self.format!r}.")
        if self.rating_scale is not None and not 1 <= self.rating_scale < 1000:
            raise OposumError("--rating-scale is the best possible rating, such as 5 or 10.")


@dataclass(frozen=True)
class Columns:
    """The columns that are read. No other leaves the reader."""

    header: frozenset[str] = frozenset()  # all the names, in lower case
    text: tuple[str, ...] = ()  # all that hold the review's words, `liked` and `disliked` too
    liked: tuple[str, ...] = ()
    disliked: tuple[str, ...] = ()
    translation: str | None = None  # of the text, for reviews in a language that is not covered
    title: str | None = None
    rating: str | None = None
    product: str | None = None
    product_name: str | None = None
    date: str | None = None
    review_id: str | None = None
    reviewer: str | None = None  # only tells people with the same words apart, and is not stored
    site: str | None = None  # where each review was posted, which may decide its rating's scale
    by: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # those of `by` first
    opens_with_rating: str | None = None  # as in "5Terrific purchase"
    file_product: str | None = None  # the product of every record, for `product="file"`
    boilerplate: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()  # on what is left out or in doubt

    def extended(self, later: "Columns") -> "Columns":
        """With the columns that were found in later records too. A filled role stays as it is."""
        fields: dict[str, Any] = {}
        for name, own in vars(self).items():
            other = getattr(later, name)
            fields[name] = tuple(dict.fromkeys(own + other)) if type(own) is tuple else own or other
        return Columns(**fields)
