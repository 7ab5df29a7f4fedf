"""One spelling for a cell, whichever format or library it came from."""

import ast
import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ..limits import MAX_RECORD_CHARS
from .phrases import WORDS

BAD_BYTE = re.compile("[\udc80-\udcff]")  # as "surrogateescape" keeps it
_STRING = r"""(?:'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|\d++(?:\.\d+)?)"""
_QUOTE = "['\"‘’“”]"
_LIST = re.compile(rf"\[\s*+(?:{_STRING}\s*+(?:,\s*+|(?=\])))*+\]")


def cell_text(value: Any) -> str:
    """The cell as stripped text; empty where it is missing."""
    if type(value) is not str:
        value = _spell(value)
    text = value.strip()
    if text.startswith("[") and len(text) < MAX_RECORD_CHARS:
        text = _read_list(text)
    return "" if len(text) < 10 and text.lower() in WORDS["missing"] else text


def encodable(name: Any) -> Any:
    """A column's name may hold a bad byte or half an emoji, and is written to the outputs."""
    if isinstance(name, str):
        return name.encode(errors="replace").decode()
    return tuple(map(encodable, name)) if isinstance(name, tuple) else name


def _read_list(text: str) -> str:
    """A scraper's list of paragraphs, saved as JSON or as Python prints it."""
    for parse in (json.loads, ast.literal_eval) if _LIST.fullmatch(text) else ():
        with suppress(ValueError, SyntaxError):
            return _spell(parse(text)).strip()
    curled = re.fullmatch(rf"\[{_QUOTE}([^\[\]]*){_QUOTE}\]", text)  # as an editor leaves it
    return re.sub(f"{_QUOTE},? {_QUOTE}", "\n", curled[1]).strip() if curled else text


def _spell(value: Any) -> str:
    if type(value) is int:  # the commonest by far
        return str(value)
    if value is None or isinstance(value, dict):
        return ""
    if isinstance(value, float | Decimal) and float(value).is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if getattr(value, "ndim", 0):
        value = value.tolist()
    if isinstance(value, list | tuple):  # paragraphs, or a list of pros
        kinds = str | int | float | Decimal if len(value) == 1 else str
        return "\n".join(_spell(item) for item in value if isinstance(item, kinds))
    return str(value)
