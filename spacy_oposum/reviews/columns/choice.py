"""Which column is which: the user's flags first, then the column that clearly wins each role."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...errors import OposumError
from ..limits import SAMPLE_RECORDS
from ..records import SINGLE_ROLES, Columns, Origin, ReadOptions
from ..values.cells import cell_text
from ..values.dates import is_relative_date
from ..values.names import is_heading
from ..values.profiles import Profile
from . import details, products, ratings, texts
from .flags import NoReviews, flag, flags_for, given_columns, listed
from .scores import DOUBTFUL, Score, leaders

__all__ = ["SAMPLE_RECORDS", "choose_columns"]

_JUDGED_COLUMNS = 500  # by their values; later ones need a well-known name or a flag
_MUST_BE_CLEAR = ("rating", "product")  # a wrong one of these would change every figure


def choose_columns(
    sample: Sequence[dict[str, Any]], options: ReadOptions, origin: Origin | None = None
) -> Columns:
    """The columns of a table, from some of its records. Raises where it would have to guess."""
    origin = origin or Origin()
    header = list(dict.fromkeys(name for cells in sample for name in cells))
    spelt = frozenset(name.casefold() for name in header)
    by_file = str(options.product).casefold() == "file" and "file" not in spelt
    if by_file and origin.label is None:
        raise OposumError('product="file" needs files, or a column of that name.')
    options = replace(options, product="none") if by_file else options
    choice = _Choice(sample, header, given_columns(options, header, origin.aliases))

    choice.choose_text()
    choice.choose_other_roles()
    choice.note_unread()
    roles = {role: column and column.name for role, column in choice.roles.items()}
    by = choice.given.get("by", [])
    return Columns(
        header=spelt,
        text=tuple(column.name for column in choice.text),
        liked=tuple(name for name, side in choice.sides.items() if side > 0),
        disliked=tuple(name for name, side in choice.sides.items() if side < 0),
        file_product=origin.label if by_file else None,
        by=tuple(by),
        keep=tuple(dict.fromkeys(by + choice.given.get("keep", []))),
        notes=tuple(choice.notes),
        **roles | ({"product": "file"} if by_file else {}),  # type: ignore[arg-type]
    )


class _Choice:
    """The roles as they are filled. Each column takes one."""

    def __init__(
        self, sample: Sequence[dict[str, Any]], header: list[str], given: dict[str, list[str]]
    ) -> None:
        wanted = {*header[:_JUDGED_COLUMNS], *(name for names in given.values() for name in names)}
        self.columns = {
            name: Profile(name, [cell_text(cells.get(name)) for cells in sample])
            for name in header
            if name in wanted or is_heading(name)
        }
        self.header, self.given = header, given
        self.roles: dict[str, Profile | None] = {
            role: self.columns[names[0]] if names else None
            for role, names in given.items()
            if role in SINGLE_ROLES
        }
        self.text: list[Profile] = []
        self.sides: dict[str, int] = {}
        self.notes: list[str] = []

    @property
    def free(self) -> list[Profile]:
        taken = [*self.text, *self.roles.values()]
        return [column for column in self.columns.values() if column not in taken]

    def choose_text(self) -> None:
        named = [self.columns[name] for name in self.given.get("text", ())]
        found = texts.sides(named or self.free)
        self.sides = dict(found)
        for role, side in (("liked", 1), ("disliked", -1)):
            if role in self.given:
                others = {name: other for name, other in self.sides.items() if other != side}
                self.sides = others | dict.fromkeys(self.given[role], side)
        sided = [self.columns[name] for name in sorted(self.sides, key=lambda n: -self.sides[n])]
        if named:  # the user's list is complete
            self.text = list(dict.fromkeys(named + sided))
        else:
            unsided = [c for c in self.free if c.name not in found and c not in sided]
            self.text = texts.text_columns(unsided, sided, self.header)
        if not self.text:
            raise NoReviews(
                f"No column seems to hold the reviews' text. "
                f"The columns are {listed(self.header)}. Name it with --text."
            )

    def choose_other_roles(self) -> None:
        body, columns = self.text[0], list(self.columns.values())
        rating = self._choose("rating", ratings.rating_score)
        self._choose("date", partial(details.date_score, columns=columns))
        self._choose("review_id", partial(details.id_score, body=body))
        if product := self._choose("product", partial(products.product_score, columns=columns)):
            self._choose("product_name", partial(products.name_score, product=product))
        title = self._choose("title", partial(details.title_score, body=body, product=product))
        self._choose("reviewer", details.reviewer_score)
        if rating:
            self._choose("site", partial(ratings.site_score, rating=rating))
        if self.text == [body] and not self.sides and "text" not in self.given:
            self._choose("translation", texts.translation_score)
            if title and "title" not in self.given and title.length > 3 * max(body.length, 3):
                self.text, self.roles["title"] = [title], body  # the long one is called "summary"
        glued = next((c for c in (title, body) if c and ratings.opens_with_rating(c)), None)
        self.roles["opens_with_rating"] = glued
        if not rating and "rating" not in self.given:
            self.roles["rating"] = glued

    def _choose(self, role: str, score: Score) -> Profile | None:
        if role in self.roles:
            return self.roles[role]
        filled = [column for column in self.free if column.values]
        best = leaders(filled, score)
        alike = Profile.groups_like if role == "product" else ratings.agree
        if role in _MUST_BE_CLEAR and not all(alike(best[0], other) for other in best[1:]):
            self._settle_tie(role, [column.name for column in best])
        if role in _MUST_BE_CLEAR and not best and (near := leaders(filled, score, DOUBTFUL)):
            self.notes.append(
                f"No column is clearly the {role}. If {near[0].name[:60]!r} is, pass "
                + flags_for(role, [near[0].name], self.header)
            )
        self.roles[role] = best[0] if best else None
        return self.roles[role]

    def _settle_tie(self, role: str, names: list[str]) -> None:
        if role != "rating" or not self.columns[names[0]].asks:
            raise OposumError(
                f"The {role} column could be {listed(names, 'or')}. "
                f"Choose with {flag(role)}, or pass {flag(role)} none."
            )
        self.notes.append(
            f"The rating is the first of {len(names)} questions with a scale. See --rating."
        )

    def note_unread(self) -> None:
        """Says what is left out that the user may have counted on."""
        product, kept = self.roles["product"], self.given.get("keep", [])
        rest = [column for column in self.free if column.name not in kept]
        if prose := [column.name for column in rest if texts.is_unread_prose(column, product)]:
            flags = flags_for("text", [c.name for c in self.text] + prose[:10], self.header)
            self.notes.append(f"Prose in {listed(prose)} was not analysed. To add it, pass {flags}")
        unread = {
            "rating": ("are words that cannot be read as stars", ratings.is_worded),
            "date": ('are relative, like "3 weeks ago"', lambda c: c.share(is_relative_date) > 0.5),
        }
        for role, (why, test) in unread.items():
            missing = not self.roles[role] and role not in self.given
            if missing and (names := [column.name for column in rest if test(column)]):
                self.notes.append(f"The {role}s in {listed(names)} {why}, and were left out.")
        if product and products.looks_unmerged(product):
            self.notes.append(
                f"Most records have nothing in {product.name!r}. If its cells were once merged, "
                "fill them down, or pass the workbook itself."
            )
