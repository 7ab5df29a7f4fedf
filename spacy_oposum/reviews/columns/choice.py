"""Which column is which: the user's flags first, then the one candidate for each role."""

from collections.abc import Callable, Sequence
from typing import Any

from ...errors import OposumError
from ..records import Columns, ReadOptions
from ..values import names
from ..values.cells import cell_text
from ..values.profiles import Profile
from . import roles

SAMPLE_RECORDS = 1000
_NO_COLUMN = "none"
_OPTIONAL_ROLES = ("liked", "disliked", "title", "rating", "product", "product_name", "date")
_PLAIN: dict[str, list[set[str]]] = {
    "rating": [{"rating"}, {"star"}, {"score"}, {"overall"}, {"star", "rating"}],
    "date": [{"date"}],
    "product": [{noun, *id} for noun in names.PRODUCT for id in ([], ["id"], ["name"])],
    "product_name": [],
    "title": [{"title"}, {"headline"}],
}
_JUDGED_COLUMNS = 500  # by their values; later ones need a well-known name or a flag


def choose_columns(sample: Sequence[dict[str, Any]], options: ReadOptions) -> Columns:
    """The columns of an export, from its first records. Raises where it would have to guess."""
    header = list(dict.fromkeys(name for cells in sample for name in cells))
    chosen = {
        role: find_column(given, header, role)
        for role in _OPTIONAL_ROLES
        if (given := getattr(options, role)) is not None
    }
    text = _find_columns(options.text, header, "text")
    given_text = bool(text)
    wanted = {*header[:_JUDGED_COLUMNS], *text, *chosen.values()}
    judged = [name for name in header if name in wanted or names.is_heading(name)]
    profiles = {n: Profile(n, [cell_text(cells.get(n)) for cells in sample]) for n in judged}

    def free() -> list[Profile]:
        taken = {*text, *chosen.values()}
        return [profile for name, profile in profiles.items() if name not in taken]

    def choose(role: str, find: Callable[[list[Profile]], list[Profile]]) -> None:
        if role not in chosen:
            found = find([p for p in free() if p.values])
            # A column that is empty so far may fill later, so its name alone must do.
            empty = [p for p in free() if not p.values and p.words - names.REVIEW in _PLAIN[role]]
            chosen[role] = _only(found or empty[:1], role)

    for role, words in (("liked", names.LIKED), ("disliked", names.DISLIKED)):
        if role not in chosen:
            answers = roles.answers(free(), words)
            if given_text:  # the user's list is complete; its columns may still take a side
                answers = roles.answers([profiles[name] for name in text], words)
            chosen[role] = _only(answers, role)
    sides = [name for name in (chosen["liked"], chosen["disliked"]) if name]
    if not given_text and (body := _only(roles.texts(free(), needed=not sides), "text")):
        text.append(body)
    text = list(dict.fromkeys(text + sides))
    if not text:
        raise OposumError(
            f"No column seems to hold the reviews' text. The columns are {_listed(header)}. "
            "Name it with --text."
        )
    choose("rating", roles.ratings)
    choose("date", roles.dates)
    choose("product", roles.products)
    if product := chosen["product"]:
        choose("product_name", lambda rest: roles.product_names(rest, profiles[product]))
    choose("title", lambda rest: roles.titles(rest, profiles[text[0]]))
    title, body = chosen["title"], text[0]
    guessed = options.title is None and not given_text and not sides
    if title and guessed and profiles[title].length > 3 * max(profiles[body].length, 3):
        text[0], chosen["title"] = title, body  # some sites call the long one "summary"
    return Columns(
        text=tuple(text), keep=tuple(_find_columns(options.keep, header, "keep")), **chosen
    )


def find_column(given: str, header: Sequence[str], role: str) -> str | None:
    """The column that a user means by a name, in any letter case, or by a number from 1."""
    given = str(given)
    if given in header:
        return given
    if given.lower() == _NO_COLUMN:
        return None
    alike = [name for name in header if name.casefold() == given.strip().casefold()]
    if len(alike) == 1:
        return alike[0]
    if given.isdecimal() and 1 <= int(given) <= len(header):
        return header[int(given) - 1]
    raise OposumError(
        f"There is no column {given!r} for {_flag(role)}. The columns are {_listed(header)}."
    )


def _find_columns(given: str | Sequence[str] | None, header: Sequence[str], role: str) -> list[str]:
    several = [given] if isinstance(given, str | int) else given or []
    return [column for each in several if (column := find_column(each, header, role))]


def _only(candidates: list[Profile], role: str) -> str | None:
    if any(other.cells != candidates[0].cells for other in candidates[1:]):
        leave_out = "" if role == "text" else f", or pass {_flag(role)} {_NO_COLUMN}"
        raise OposumError(
            f"The {role} column could be {_listed([p.name for p in candidates], 'or')}. "
            f"Choose with {_flag(role)}{leave_out}."
        )
    return candidates[0].name if candidates else None


def _flag(role: str) -> str:
    return "--" + role.replace("_", "-")


def _listed(columns: Sequence[str], conjunction: str = "and") -> str:
    shown = [repr(name[:60]) for name in columns[:40]] + ["more"] * (len(columns) > 40)
    return f" {conjunction} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]])) or "none"
