"""One spelling for a cell, whichever format or library it came from."""

import ast
import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ..limits import MAX_RECORD_CHARS

BAD_BYTE = re.compile("[\udc80-\udcff]")  # as "surrogateescape" keeps it
_MISSING = frozenset(
    {"null", "nan", "nat", "<na>", "n/a", "\\n", "undefined", "#n/a", "#value!", "#ref!"}
    | {"#name?", "#div/0!", "#num!", "#null!", "#error!"}
)
_STRING = r"""(?:'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|\d++(?:\.\d+)?)"""
# The same after an editor has curled its quotes, or with apostrophes that nothing escapes.
_QUOTE = "['\"‘’“”]"
_LOOSE_LIST = re.compile(rf"\[{_QUOTE}([^\[\]]*){_QUOTE}\]")
_BETWEEN_ITEMS = re.compile(rf"{_QUOTE},? {_QUOTE}")
_PADDED = re.compile(r"\D{0,9}0\d{1,6}")  # "R0001"
_LIST = re.compile(rf"\[\s*+(?:{_STRING}\s*+(?:,\s*+|(?=\])))*+\]")


def cell_text(value: Any) -> str:
    """The cell as stripped text; empty where it is missing."""
    if type(value) is not str:
        value = _spell(value)
    text = value.strip()
    if text.startswith("[") and len(text) < MAX_RECORD_CHARS:
        text = _read_list(text)
    return "" if len(text) < 10 and text.lower() in _MISSING else text


def encodable(name: Any) -> Any:
    """A column's name may hold a bad byte or half an emoji, and is written to the outputs."""
    if isinstance(name, tuple):
        return tuple(map(encodable, name))
    return name.encode(errors="replace").decode() if isinstance(name, str) else name


def is_row_number(cell: str) -> bool:
    """Whether an id is so short that another export may use it for another review."""
    return len(cell) < (8 if cell.isdecimal() else 5) or _PADDED.fullmatch(cell) is not None


def _read_list(text: str) -> str:
    """A scraper's list of paragraphs, saved as JSON or as Python prints it."""
    for parse in (json.loads, ast.literal_eval) if _LIST.fullmatch(text) else ():
        with suppress(ValueError, SyntaxError):
            return _spell(parse(text)).strip()
    loose = _LOOSE_LIST.fullmatch(text)
    return _BETWEEN_ITEMS.sub("\n", loose[1]).strip() if loose else text


def _spell(value: Any) -> str:
    if value is None or isinstance(value, dict):
        return ""
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if getattr(value, "ndim", 0):
        value = value.tolist()
    if isinstance(value, list | tuple):  # paragraphs, or a list of pros
        if len(value) == 1 and isinstance(value[0], int | float | Decimal):
            return _spell(value[0])
        return "\n".join(item for item in value if isinstance(item, str))
    return str(value)
