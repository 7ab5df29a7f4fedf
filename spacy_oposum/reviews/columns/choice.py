"""Which column is which: the user's flags first, then the one candidate for each role."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ...errors import OposumError
from ..limits import SAMPLE_RECORDS
from ..records import Columns, ReadOptions
from ..values import names
from ..values.cells import cell_text
from ..values.profiles import Profile
from . import details, products, ratings, texts

__all__ = ["SAMPLE_RECORDS", "NoText", "choose_columns"]

_NO_COLUMN = "none"
_SINGLE_ROLES = ("title", "rating", "product", "product_name", "date", "review_id")
_PLAIN: dict[str, list[set[str]]] = {
    "rating": [{"rating"}, {"star"}, {"score"}, {"overall"}, {"star", "rating"}],
    "date": [{"date"}],
    "product": [{noun, *id} for noun in names.PRODUCT for id in ([], ["id"], ["name"])],
    "title": [{"title"}, {"headline"}],
}
_SHELL_SAFE = re.compile(r"[\w ?.,:()/'-]+")  # within double quotes, on any system
_JUDGED_COLUMNS = 500  # by their values; later ones need a well-known name or a flag


class NoText(OposumError):
    """No column holds reviews."""


def choose_columns(
    sample: Sequence[dict[str, Any]],
    options: ReadOptions,
    aliases: Mapping[str, str] | None = None,
    label: str | None = None,
) -> Columns:
    """The columns of an export, from its first records. Raises where it would have to guess."""
    header = list(dict.fromkeys(name for cells in sample for name in cells))
    known = frozenset(name.casefold() for name in header)
    by_file = str(options.product).casefold() == "file" and "file" not in known
    if by_file and label is None:
        raise OposumError('product="file" needs files, or a column of that name.')
    options = replace(options, product=_NO_COLUMN) if by_file else options
    given = {
        role: _find_columns(value, header, aliases or {}, role)
        for role in ("text", "liked", "disliked", "by", "keep", *_SINGLE_ROLES)
        if (value := getattr(options, role)) is not None
    }
    wanted = {*header[:_JUDGED_COLUMNS], *(name for found in given.values() for name in found)}
    judged = [name for name in header if name in wanted or names.is_heading(name)]
    profiles = {n: Profile(n, [cell_text(cells.get(n)) for cells in sample]) for n in judged}
    chosen = {role: next(iter(given[role]), None) for role in _SINGLE_ROLES if role in given}
    text, sides = _choose_text([p for n, p in profiles.items() if n not in chosen.values()], given)
    if not text:
        raise NoText(
            f"No column seems to hold the reviews' text. The columns are {_listed(header)}. "
            "Name it with --text."
        )

    def free() -> list[Profile]:
        taken = {*text, *chosen.values()}
        return [profile for name, profile in profiles.items() if name not in taken]

    def choose(role: str, find: Callable[[list[Profile]], list[Profile]]) -> Profile | None:
        if role not in chosen:
            found = find([p for p in free() if p.values])
            # A column that is empty so far may fill later, so its name alone must do.
            plain = _PLAIN.get(role, [])
            empty = [p for p in free() if not p.values and p.words - names.REVIEW in plain]
            chosen[role] = _only(found or empty[:1], role)
        return profiles[name] if (name := chosen[role]) is not None else None

    body = profiles[text[0]]
    rivals = ratings.rating_questions([p for p in free() if p.values])
    rating = choose("rating", ratings.ratings)
    choose("date", details.dates)
    choose("review_id", lambda rest: details.review_ids(rest, body))
    if product := choose("product", products.products):
        choose("product_name", lambda rest: products.product_names(rest, product))
    title = choose("title", lambda rest: details.titles(rest, body, product))
    guessed = "title" not in given and not given.get("text") and not sides and not text[1:]
    if title and guessed and title.length > 3 * max(body.length, 3):
        text[0], chosen["title"] = title.name, body.name  # some sites call the long one "summary"
    glued = next((p.name for p in (title, body) if p and details.opens_with_rating(p)), None)
    if glued and not rating and "rating" not in given:
        chosen["rating"] = glued
    site = _only(ratings.sites(free(), rating), "site") if rating else None

    unread = [p for p in free() if p.name not in given.get("keep", ())]
    notes = _unread_prose(unread, product, text, header)
    if rating in rivals[:1] and rivals[1:] and "rating" not in given:
        notes.append(
            f"The rating is the first of {len(rivals)} questions with a scale. See --rating."
        )
    if product and products.looks_unmerged(product):
        notes.append(
            f"Most records have nothing in {product.name!r}. If its cells were once merged, "
            "fill them down, or pass the workbook itself."
        )
    if by_file:
        chosen["product"] = "file"
    return Columns(
        header=known,
        file_product=label if by_file else None,
        text=tuple(text),
        liked=tuple(name for name in text if sides.get(name) == 1),
        disliked=tuple(name for name in text if sides.get(name) == -1),
        site=site,
        by=tuple(dict.fromkeys(given.get("by", ()))),
        keep=tuple(dict.fromkeys(given.get("by", []) + given.get("keep", []))),
        opens_with_rating=glued,
        notes=tuple(notes),
        **chosen,
    )


def _choose_text(
    profiles: list[Profile], given: dict[str, list[str]]
) -> tuple[list[str], dict[str, int]]:
    """The columns in the order that they are joined, and the sides that they take."""
    named = given.get("text")  # the user's list is complete; its columns may still take a side
    sides = texts.sides([p for p in profiles if not named or p.name in named])
    for role, side in (("liked", 1), ("disliked", -1)):
        if role in given:
            sides = {n: s for n, s in sides.items() if s != side} | dict.fromkeys(given[role], side)
    answers = sorted(sides, key=lambda name: -sides[name])
    if named:
        return list(dict.fromkeys(named + answers)), sides
    refused = [side for role, side in (("liked", 1), ("disliked", -1)) if given.get(role) == []]
    left_out = {name for name, side in texts.sides(profiles).items() if side in refused}
    rest = [p for p in profiles if p.name not in sides and p.name not in left_out]
    asked = texts.open_questions(rest)
    if not sides and not asked:
        body = _only(texts.bodies(rest, needed=True), "text")
        return ([] if body is None else [body]), sides
    bodies = texts.bodies([p for p in rest if not p.asks], needed=False)[:1]
    read = bodies + asked + [p for p in profiles if p.name in sides]
    further = asked + texts.further_answers(rest, read)
    before = takewhile(lambda p: p.name not in sides, profiles)
    opening = bodies + [p for p in before if p in further]
    closing = [p.name for p in rest if p in further]
    return list(dict.fromkeys([p.name for p in opening] + answers + closing)), sides


def _unread_prose(
    rest: list[Profile], product: Profile | None, text: list[str], header: list[str]
) -> list[str]:
    prose = texts.other_prose(rest)
    # What is the same for every review of a product describes the product.
    unread = [p.name for p in prose if not (product and p.variety <= 0.5 and p.follows(product))]
    if not unread:
        return []
    flags = " ".join(
        f'--text "{name}"' if _SHELL_SAFE.fullmatch(name) else f"--text {header.index(name) + 1}"
        for name in text + unread[:10]
    )
    return [f"Prose in {_listed(unread)} was not analysed. To add it, pass {flags}"]


def _find_column(given: str, header: Sequence[str], role: str) -> str | None:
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


def _find_columns(
    given: str | Sequence[str], header: Sequence[str], aliases: Mapping[str, str], role: str
) -> list[str]:
    several = [given] if isinstance(given, str | int) else given
    known = {alias.casefold(): name for alias, name in aliases.items() if alias not in header}
    found = (_find_column(known.get(str(each).casefold(), each), header, role) for each in several)
    return [column for column in found if column is not None]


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
