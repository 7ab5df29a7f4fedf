"""The records within a JSON object such as `{"page": 1, "results": [...]}`."""

import re
from typing import Any

from ..limits import MAX_JSON_DEPTH
from ..values.names import OPINION, meaning

_LIST_NAME = re.compile("review|data|result|item|entries|record", re.I)
_NO_PRODUCT = re.compile(rf"{_LIST_NAME.pattern}|^page|^\d{{1,3}}$|@|user", re.I)


def is_page(value: Any) -> bool:
    """Whether a line of JSON Lines is a whole reply of an API."""
    return isinstance(value, dict) and bool({"feed", "results"} & {*value}) and not _has_text(value)


def unwrap(value: Any, depth: int = 0) -> list[Any]:
    """Empty if the value is no wrapper."""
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
    return (
        _from_keys(
            {key: items for key, items in tables.items() if _LIST_NAME.search(key)} or tables
        )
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
