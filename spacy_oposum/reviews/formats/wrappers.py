"""The records within a JSON object such as `{"page": 1, "results": [...]}`."""

import re
from typing import Any

from ..limits import MAX_JSON_DEPTH
from ..values.names import OPINION, meaning

_LIST_NAME = re.compile("review|data|result|item|entries|record", re.I)
_NO_PRODUCT = re.compile(rf"{_LIST_NAME.pattern}|^page|^\d{{1,3}}$|@|user", re.I)
_PAGE_KEYS = frozenset({"feed", "results"})


def is_page(value: Any) -> bool:
    """Whether a line of JSON Lines is a whole reply of an API."""
    return isinstance(value, dict) and not _PAGE_KEYS.isdisjoint(value) and not _has_text(value)


def unwrap(value: Any, depth: int = 0) -> list[Any]:
    """Empty if the value is no wrapper."""
    if not isinstance(value, dict) or not value or depth > MAX_JSON_DEPTH:
        return []
    if isinstance(entries := value.get("entry"), dict | list):  # a feed that was XML
        # The App Store's opens with the app itself.
        entries = entries if isinstance(entries, list) else [entries]
        return [entry for entry in entries if not (type(entry) is dict and "im:name" in entry)]
    lists = {key: cell for key, cell in value.items() if isinstance(cell, list) and cell}
    if any(key.lower() == "reviews" for key in lists):
        return [value]  # a product with its reviews
    if {"columns", "data"} <= lists.keys() and all(type(row) is list for row in value["data"]):
        names = list(map(str, value["columns"]))  # pandas' "split"
        return [dict(zip(names, row, strict=False)) for row in value["data"]]
    if _has_text(value) and not any(_LIST_NAME.search(key) for key in lists):
        return []  # a review
    return (
        _from_lists(lists)
        or _from_columns(value)
        or _from_inner({key: unwrap(cell, depth + 1) for key, cell in value.items()})
        or _from_ids(value)
    )


def _from_inner(found: dict[str, list[Any]]) -> list[Any]:
    """Where several keys each lead to reviews, they are products, unless they number pages."""
    with_text = {key: items for key, items in found.items() if any(map(_has_text, items))}
    if len(with_text) > 1 and not any(map(_NO_PRODUCT.search, with_text)):
        return [{"product": key, "reviews": items} for key, items in with_text.items()]
    return [item for items in (with_text or found).values() for item in items]


def _has_text(value: Any) -> bool:
    cells = value.items() if isinstance(value, dict) else ()
    return any(meaning(key) & OPINION and isinstance(cell, str) for key, cell in cells)


def _from_lists(lists: dict[str, list[Any]]) -> list[Any]:
    """A list of reviews under each product's name, or one list beside others such as errors."""
    tables = {key: items for key, items in lists.items() if isinstance(items[0], dict)}
    named = {key: items for key, items in tables.items() if _LIST_NAME.search(key)}
    return _from_inner(named or tables)


def _from_columns(value: dict[str, Any]) -> list[Any]:
    """A list of cells for each column, or pandas' mapping from row number to cell."""
    columns = [dict(enumerate(c)) if isinstance(c, list) else c for c in value.values()]
    numbered = all(isinstance(c, dict) and all(str(row).isdigit() for row in c) for c in columns)
    if not numbered or not any(meaning(key) & OPINION for key in value):
        return []
    rows = dict.fromkeys(row for column in columns for row in column)
    return [dict(zip(value, (c.get(row) for c in columns), strict=True)) for row in rows]


def _from_ids(value: dict[str, Any]) -> list[Any]:
    """Reviews under their ids."""
    cells = list(value.values())
    by_id = all(isinstance(cell, dict) for cell in cells) and sum(map(_has_text, cells)) > 1
    return cells if by_id else []
