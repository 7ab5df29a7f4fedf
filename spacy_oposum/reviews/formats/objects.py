"""From nested objects, as JSON, Parquet and Python have them, to flat records."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..limits import MAX_JSON_DEPTH
from ..records import Record
from ..values.names import PRODUCT, REVIEW, name_words

TOO_DEEP = f"is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
_SCALARS = frozenset({str, int, float, bool, type(None)})


def object_records(line: int, value: Any) -> Iterator[Record]:
    """The record that a value is, or those that it lists if it is a product with its reviews."""
    if isinstance(value, str | float | None):  # a missing text in a pandas column is NaN
        yield Record(line, {"text": value} if isinstance(value, str) else {})
    elif not isinstance(value, Mapping):
        yield Record(line, {}, "is neither an object nor a text")
    elif type(value) is dict and _SCALARS.issuperset(map(type, value.values())):
        yield Record(line, value)
    elif _is_too_deep(value):
        yield Record(line, {}, TOO_DEEP)
    else:
        cells = dict(_flatten(value, ""))
        key = next((key for key, cell in cells.items() if _lists_reviews(key, cell)), None)
        if key is None:
            yield Record(line, cells)
            return
        reviews = cells.pop(key)
        # The prefix keeps the product's own title and rating apart from its reviews'.
        shared = {k if name_words(k) & PRODUCT else f"product.{k}": v for k, v in cells.items()}
        for review in reviews:
            for record in object_records(line, review):
                yield record if record.fault else record._replace(cells=shared | record.cells)


def numbered_records(values: Iterable[Any]) -> Iterator[Record]:
    """Records of a source that has no lines; each is given its own number for one."""
    for number, value in enumerate(values, 1):
        if hasattr(value, "_asdict"):
            value = value._asdict()
        if isinstance(value, Mapping):
            value = {str(key): cell for key, cell in value.items()}
        yield from object_records(number, value)


def _lists_reviews(key: str, cell: Any) -> bool:
    if not isinstance(cell, list) or not key.lower().endswith("s"):
        return False
    words = name_words(key.rpartition(".")[2])
    return bool(words & REVIEW) and words <= REVIEW | {"customer", "user", "product", "top", "all"}


def _flatten(value: Mapping[Any, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, cell in value.items():
        if isinstance(cell, Mapping):
            yield from _flatten(cell, f"{prefix}{key}.")
        elif _is_tagged(cell) and not _lists_reviews(str(key), cell):
            for item in cell:
                yield from _flatten(item, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", cell


def _is_tagged(cell: Any) -> bool:
    """Whether it is like `[{"userComment": {...}}, {"developerComment": {...}}]`."""
    if type(cell) is not list or not all(type(item) is dict and len(item) == 1 for item in cell):
        return False
    tags = {tag for item in cell for tag, inner in item.items() if type(inner) is dict}
    return len(tags) == len(cell) > 0


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        inside = (item.values() if isinstance(item, Mapping) else item for item in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
        if not level:
            return False
    return True
