"""What a report is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..findings.changes import Change
from ..findings.corrected import Checked
from ..findings.segments import Segment
from ..summary.records import Point, Summary, Themes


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

    @property
    def rows(self) -> int:
        return self.analysed + sum(self.skipped.values())


@dataclass(frozen=True)
class Product:
    """One product's summary. `key` is None for reviews that name no product."""

    key: str | None
    summary: Summary
    name: str | None = None  # the title to show, where the key is only an id


class Report:
    """The result of a run, with its products in order: most reviewed first.

    `stars` and `points` are those of all the reviews together.
    """

    def __init__(
        self,
        run: Run,
        products: Sequence[Product],
        themes: Themes | None = None,
        *,
        stars: float | None = None,
        points: Sequence[Point] = (),
        changes: Sequence[Change] = (),
        segments: Sequence[Segment] = (),
    ):
        self.run = run
        self.products = sorted(products, key=lambda p: (-p.summary.reviews, p.key or ""))
        self.themes = themes or Themes()
        self.stars = stars
        self.points = list(points)
        self.changes = list(changes)
        self.segments = list(segments)
        self.checked: Checked | None = None  # with a sheet that a person has corrected

    @property
    def opinions(self) -> int:
        return sum(product.summary.opinions for product in self.products)

    @property
    def unassigned(self) -> int:
        return sum(product.summary.unassigned for product in self.products)

    def title_of(self, product: Product) -> str:
        unnamed = "All reviews" if len(self.products) == 1 else "No product given"
        return product.name or product.key or unnamed
