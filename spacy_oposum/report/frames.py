"""A report's tables as pandas DataFrames."""

from typing import TYPE_CHECKING

from ..errors import OposumError
from ..findings.changes import Change
from ..findings.figures import AspectFigures
from ..summary.records import Point
from .records import Report
from .summaries_json import preamble_data, product_data

if TYPE_CHECKING:
    from pandas import DataFrame

_ASPECT_COLUMNS = (
    *("product", "name", "reviews"),
    *AspectFigures._fields,
    *("positive_share", "negative_share", "thin"),
)


def to_frame(report: Report, table: str) -> "DataFrame":
    try:
        from pandas import DataFrame
    except ImportError:
        raise OposumError("to_frame needs pandas: pip install pandas") from None
    if table == "opinions":
        return report.clauses.to_frame()
    if table == "points":
        points = [{"new": False} | point for point in preamble_data(report)["points"]]
        return DataFrame(points, columns=Point._fields)
    if table == "changes":
        return DataFrame(preamble_data(report)["changes"], columns=Change._fields)
    if table == "aspects":
        products = map(product_data, report.products)
        rows = [product | aspect for product in products for aspect in product["aspects"]]
        return DataFrame(rows, columns=_ASPECT_COLUMNS)
    raise OposumError(f"The tables are opinions, points, aspects and changes, not {table!r}.")
