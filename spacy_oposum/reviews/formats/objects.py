"""From nested objects, as JSON, Parquet and Python have them, to flat records."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from ..limits import MAX_JSON_DEPTH
from ..records import Record
from ..values.names import PRODUCT, meaning, says_only

TOO_DEEP = f"is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
_SCALARS = frozenset({str, int, float, Decimal, bool, type(None)})


def object_records(line: int, value: Any) -> Iterator[Record]:
    """The record that a value is, or those that it lists if it is a product with its reviews."""
    if isinstance(value, str | float | None):  # a missing text in a pandas column is NaN
        yield Record(line, {"text": value} if isinstance(value, str) else {})
    elif not isinstance(value, Mapping):
        yield Record(line, {}, "is neither an object nor a text")
    elif type(value) is dict and _SCALARS.issuperset(map(type, value.values())):
        yield Record(line, value)
    elif _is_deeper(value, MAX_JSON_DEPTH):
        yield Record(line, {}, TOO_DEEP)
    else:
        cells = dict(_flatten(value, ""))
        keys = [key for key, cell in cells.items() if type(cell) is list and names_reviews(key)]
        if not keys:
            yield Record(line, cells)
            return
        # "top_reviews" are mostly among the "reviews" too.
        reviews, *others = sorted(map(cells.pop, keys), key=len, reverse=True)
        seen = set(map(repr, reviews)) if others else set()
        reviews = reviews + [each for other in others for each in other if repr(each) not in seen]
        # The prefix keeps the product's own title and rating apart from its reviews'.
        shared = {k if meaning(k) & PRODUCT else f"product.{k}": v for k, v in cells.items()}
        for review in reviews:
            for record in object_records(line, review):
                yield record if record.fault else record._replace(cells=shared | record.cells)


def numbered_records(values: Iterable[Any]) -> Iterator[Record]:
    """Records of a source that has no lines; each is given its own number for one."""
    for number, value in enumerate(values, 1):
        value = value._asdict() if hasattr(value, "_asdict") else value
        if isinstance(value, Mapping):
            value = {str(key): cell for key, cell in value.items()}
        yield from object_records(number, value)


def names_reviews(key: str) -> bool:
    """Whether a list under this name is one of reviews."""
    name = re.sub(r"(?i)^(?:top|all|recent|latest|featured)", "", key.rpartition(".")[2])
    plain = "review" in meaning(name) and says_only(name, {"review", "person", "product"})
    return plain and name.lower().endswith(("s", "en", "i"))


def _flatten(value: Mapping[Any, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, cell in value.items():
        if isinstance(cell, Mapping):
            yield from _flatten(cell, f"{prefix}{key}.")
        elif _is_tagged(cell) and not names_reviews(str(key)):
            for item in cell:
                yield from _flatten(item, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", cell


def _is_tagged(cell: Any) -> bool:
    """Whether it is like `[{"userComment": {...}}, {"developerComment": {...}}]`."""
    items = [i for i in cell if type(i) is dict and len(i) == 1] if type(cell) is list else []
    tags = {tag for item in items for tag, inner in item.items() if type(inner) is dict}
    return bool(tags) and len(tags) == len(cell)


def _is_deeper(value: Any, levels: int) -> bool:
    inside = value.values() if isinstance(value, Mapping) else value
    return not levels or any(
        _is_deeper(v, levels - 1) for v in inside if isinstance(v, dict | list)
    )
