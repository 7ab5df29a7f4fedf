"""The columns that the user names, and how messages name columns and flags."""

import re
from collections.abc import Sequence

from ...errors import OposumError
from ..records import SINGLE_ROLES, Origin, ReadOptions

_SHELL_SAFE = re.compile(r"[\w ?¿.,:()/'-]+")  # within double quotes, on any system


class NoReviews(OposumError):
    """The table holds no text, or lacks a column that was named."""


def given_columns(options: ReadOptions, header: list[str], origin: Origin) -> dict[str, list[str]]:
    """The columns of each role that has a flag; none for "none"."""
    known = {code.casefold(): name for code, name in origin.aliases.items() if code not in header}
    given = {}
    for role in ("text", "liked", "disliked", "by", "keep", *SINGLE_ROLES):
        if (value := getattr(options, role)) is not None:
            names = map(str, [value] if isinstance(value, str | int) else value)
            found = (_find(known.get(name.casefold(), name), header, role) for name in names)
            given[role] = list(dict.fromkeys(name for name in found if name is not None))
    return given


def _find(given: str, header: Sequence[str], role: str) -> str | None:
    """By its name, in any letter case, or by its number from 1."""
    if given in header:
        return given
    if given.lower() == "none":
        return None
    alike = [name for name in header if name.casefold() == given.strip().casefold()]
    if len(alike) == 1:
        return alike[0]
    if given.isdecimal() and 1 <= int(given) <= len(header):
        return header[int(given) - 1]
    flag = role.replace("_", "-")
    raise NoReviews(f"There is no column {given!r} for --{flag}. The columns are {listed(header)}.")


def flags_for(role: str, names: Sequence[str], header: Sequence[str]) -> str:
    """Ready to be pasted into a shell."""
    spelt = (f'"{n}"' if _SHELL_SAFE.fullmatch(n) else header.index(n) + 1 for n in names)
    return " ".join(f"--{role} {name}" for name in spelt)


def listed(columns: Sequence[str], conjunction: str = "and") -> str:
    shown = [repr(name[:60]) for name in columns[:40]] + ["more"] * (len(columns) > 40)
    return f" {conjunction} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]])) or "none"
