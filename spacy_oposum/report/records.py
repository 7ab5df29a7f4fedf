"""What a report is made from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..codebook import Codebook
from ..errors import OposumError
from ..findings.changes import Change
from ..findings.corrected import Checked
from ..findings.figures import AspectFigures, Month
from ..findings.segments import Segment
from ..summary.records import Point, Summary, Themes
from .opinions_csv import OpinionsCsv

if TYPE_CHECKING:
    from pandas import DataFrame

_ASPECT_COLUMNS = (
    *("product", "name", "reviews"),
    *AspectFigures._fields,
    *("positive_share", "negative_share", "thin"),
)


@dataclass(frozen=True)
class Run:
    """What was read, and what read it."""

    pipeline_name: str
    pipeline_version: str
    files: Sequence[str]
    analysed: int
    skipped: Mapping[str, int]  # rows by reason
    columns: Mapping[str, Any]  # role -> the column or columns that filled it
    rating_scale: str | None = None
    aspects_origin: str = ""  # one sentence
    problems: Sequence[str] = ()  # the first broken records, each with its place
    kept: Sequence[str] = ()  # the columns of --by, then those of --keep
    by: Sequence[str] = ()
    command: Sequence[str] | None = None  # repeats the run, once a codebook is added to it
    precision: str | None = None  # of the pipeline's arithmetic

    @property
    def rows(self) -> int:
        return self.analysed + sum(self.skipped.values())


@dataclass(frozen=True)
class Product:
    """One product's summary. `key` is None for reviews that name no product."""

    key: str | None
    summary: Summary
    name: str | None = None  # the title to show, where the key is only an id
    changes_tested: bool = False


class Note(NamedTuple):
    """What a reader must know about the tests."""

    on: Literal["changes", "segments"]
    text: str


@dataclass(eq=False, repr=False)
class Report:
    """The result of a run, with its products in order: most reviewed first.

    Its other figures are of all reviews together, where one that stands under several products
    counts once.
    """

    run: Run
    products: list[Product]
    themes: Themes = field(default_factory=Themes)
    _: KW_ONLY
    reviews: int = 0
    opinions: int = 0
    unassigned: int = 0
    stars: float | None = None
    points: list[Point] = field(default_factory=list)
    aspects: list[AspectFigures] = field(default_factory=list)  # "general" comes last
    months: list[Month] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    changes_tested: bool = False
    segments: list[Segment] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    checked: Checked | None = None  # with a sheet that a person has corrected
    codebook: Codebook = field(default_factory=Codebook)
    clauses: OpinionsCsv = field(default_factory=OpinionsCsv)
    written: dict[str, Path] = field(default_factory=dict)  # where each output file went

    def __post_init__(self) -> None:
        self.products = sorted(self.products, key=lambda p: (-p.summary.reviews, p.key or ""))

    def to_dict(self) -> dict[str, Any]:
        """What summaries.json holds."""
        from .summaries_json import preamble_data, product_data

        return preamble_data(self) | {"products": list(map(product_data, self.products))}

    def to_frame(
        self, table: Literal["opinions", "points", "aspects", "changes"] = "opinions"
    ) -> "DataFrame":
        """A pandas DataFrame, with the columns of opinions.csv or the keys of summaries.json.

        "opinions" has a row for each clause, under its review's index if the reviews came in a
        DataFrame. "aspects" has a row for each product and aspect.
        """
        try:
            from pandas import DataFrame
        except ImportError:
            raise OposumError("to_frame needs pandas: pip install pandas") from None
        from .summaries_json import preamble_data, product_data

        if table == "opinions":
            return self.clauses.to_frame()
        if table == "points":
            points = [{"new": False} | point for point in preamble_data(self)["points"]]
            return DataFrame(points, columns=Point._fields)
        if table == "changes":
            return DataFrame(preamble_data(self)["changes"], columns=Change._fields)
        if table == "aspects":
            products = map(product_data, self.products)
            rows = [product | aspect for product in products for aspect in product["aspects"]]
            return DataFrame(rows, columns=_ASPECT_COLUMNS)
        raise OposumError(f"The tables are opinions, points, aspects and changes, not {table!r}.")

    def title_of(self, product: Product) -> str:
        """With its id, where another product has the same name."""
        if product.key is None:
            return "All reviews" if len(self.products) == 1 else "No product given"
        if product.name and self._names[product.name.casefold()] > 1:
            return f"{product.name} ({product.key})"
        return product.name or product.key

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter((each.name or each.key or "").casefold() for each in self.products)
