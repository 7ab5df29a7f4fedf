"""One spelling for a cell, whichever format or library it came from."""

from typing import Any

_MISSING = frozenset(
    {"null", "nan", "nat", "<na>", "n/a", "\\n", "undefined", "#n/a", "#value!", "#ref!"}
    | {"#name?", "#div/0!", "#num!", "#null!", "#error!"}
)


def cell_text(value: Any) -> str:
    """The cell as stripped text; empty where it is missing."""
    if type(value) is not str:
        value = _spell(value)
    text = value.strip()
    return "" if len(text) < 10 and text.lower() in _MISSING else text


def encodable(name: Any) -> Any:
    """A column's name may hold a bad byte or half an emoji, and is written to the outputs."""
    if isinstance(name, tuple):
        return tuple(map(encodable, name))
    return name and name.encode(errors="replace").decode()


def _spell(value: Any) -> str:
    if value is None or isinstance(value, dict):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if getattr(value, "ndim", 0):
        value = value.tolist()
    if isinstance(value, list | tuple):  # paragraphs, or a list of pros
        return "\n".join(item for item in value if isinstance(item, str))
    return str(value)
