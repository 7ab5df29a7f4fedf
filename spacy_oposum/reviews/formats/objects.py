"""From nested objects, as JSON, Parquet and Python have them, to flat records."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from ..limits import MAX_JSON_DEPTH
from ..records import Record
from ..values.names import OPINION, PRODUCT, meaning, says_only

TOO_DEEP = f"is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
_SCALARS = frozenset({str, int, float, Decimal, bool, type(None)})
_LIST_NAME = re.compile("review|data|result|item|entries|record", re.I)
_NO_PRODUCT = re.compile(rf"{_LIST_NAME.pattern}|^page|^\d{{1,3}}$|@|user", re.I)


def object_records(line: int, value: Any) -> Iterator[Record]:
    """The record that a value is, or those that it lists if it is a product with its reviews."""
    if type(value) is dict and _SCALARS.issuperset(map(type, value.values())):
        yield Record(line, value)
    elif isinstance(value, str | float | None):  # a missing text in a pandas column is NaN
        yield Record(line, {"text": value} if isinstance(value, str) else {})
    elif not isinstance(value, Mapping):
        yield Record(line, {}, "is neither an object nor a text")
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
    nested = (each for each in inside if isinstance(each, dict | list))
    return not levels or any(_is_deeper(each, levels - 1) for each in nested)


def unwrap(value: Any, depth: int = 0) -> list[Any]:
    """The records within an object such as `{"page": 1, "results": [...]}`, if it is one."""
    if not isinstance(value, dict) or not value or depth > MAX_JSON_DEPTH:
        return []
    if isinstance(entries := value.get("entry"), dict | list):  # a feed that was XML
        entries = entries if isinstance(entries, list) else [entries]
        # The App Store's opens with the app itself.
        return [entry for entry in entries if not (type(entry) is dict and "im:name" in entry)]
    lists = {key: cell for key, cell in value.items() if isinstance(cell, list) and cell}
    if any(key.lower() == "reviews" for key in lists):
        return [value]  # a product with its reviews
    if {"columns", "data"} <= lists.keys() and all(type(row) is list for row in value["data"]):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    if _has_text(value) and not any(map(_LIST_NAME.search, lists)):
        return []  # a review
    tables = {key: items for key, items in lists.items() if isinstance(items[0], dict)}
    named = {key: items for key, items in tables.items() if _LIST_NAME.search(key)}
    return (
        _from_keys(named or tables)
        or _from_columns(value)
        or _from_keys({key: unwrap(cell, depth + 1) for key, cell in value.items()})
        or (list(value.values()) if sum(map(_has_text, value.values())) > 1 else [])  # by their ids
    )


def _has_text(value: Any) -> bool:
    cells = value.items() if isinstance(value, dict) else ()
    return any(meaning(key) & OPINION and isinstance(cell, str) for key, cell in cells)


def _from_keys(found: dict[str, list[Any]]) -> list[Any]:
    """Where several keys each lead to reviews, they are products, unless they number pages."""
    with_text = {key: items for key, items in found.items() if any(map(_has_text, items))}
    if len(with_text) > 1 and not any(map(_NO_PRODUCT.search, with_text)):
        return [{"product": key, "reviews": items} for key, items in with_text.items()]
    return [item for items in (with_text or found).values() for item in items]


def _from_columns(value: dict[str, Any]) -> list[Any]:
    """A list of cells for each column, or pandas' mapping from row number to cell."""
    columns = [dict(enumerate(c)) if isinstance(c, list) else c for c in value.values()]
    numbered = all(isinstance(c, dict) and all(str(row).isdigit() for row in c) for c in columns)
    if not numbered or not any(meaning(key) & OPINION for key in value):
        return []
    rows = dict.fromkeys(row for column in columns for row in column)
    return [dict(zip(value, (c.get(row) for c in columns), strict=True)) for row in rows]
