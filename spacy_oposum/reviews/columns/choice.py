"""Which column is which: the user's flags first, then the column that clearly wins each role."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from ...errors import OposumError
from ..records import SINGLE_ROLES, Columns, Origin, ReadOptions, Sample
from ..values.cells import cell_text
from ..values.dates import is_relative_date
from ..values.names import is_heading
from ..values.profiles import Profile
from . import details, products, ratings, texts
from .flags import NoReviews, flags_for, given_columns, listed
from .scores import DOUBTFUL, Score, leaders

_JUDGED_COLUMNS = 500  # by their values; later ones need a well-known name or a flag
# A wrong one of these would change every figure, so columns that tie must say the same.
_AGREE = {"rating": ratings.agree, "product": Profile.groups_like}


def choose_columns(sample: Sample, options: ReadOptions, origin: Origin) -> Columns:
    """The columns of a table, from some of its records. Raises where it would have to guess."""
    header = list(dict.fromkeys(name for cells in sample for name in cells))
    spelt = frozenset(name.casefold() for name in header)
    by_file = str(options.product).casefold() == "file" and "file" not in spelt
    if by_file and origin.label is None:
        raise OposumError('product="file" needs files, or a column of that name.')
    given = given_columns(replace(options, product="none") if by_file else options, header, origin)

    choice = _Choice(sample, header, given)
    choice.choose_text()
    choice.choose_other_roles()
    choice.note_unread()
    roles: dict[str, Any] = {role: column and column.name for role, column in choice.roles.items()}
    roles |= {"product": "file", "file_product": origin.label} if by_file else {}
    return Columns(
        header=spelt,
        text=tuple(column.name for column in choice.text),
        liked=tuple(column.name for column, side in choice.sides.items() if side > 0),
        disliked=tuple(column.name for column, side in choice.sides.items() if side < 0),
        by=tuple(given.get("by", [])),
        keep=tuple(dict.fromkeys(given.get("by", []) + given.get("keep", []))),
        notes=tuple(choice.notes),
        **roles,
    )


class _Choice:
    """The roles as they are filled. Each column takes one."""

    def __init__(self, sample: Sample, header: list[str], given: dict[str, list[str]]) -> None:
        wanted = {*header[:_JUDGED_COLUMNS], *chain(*given.values()), *filter(is_heading, header)}
        cells = {n: [cell_text(each.get(n)) for each in sample] for n in header if n in wanted}
        columns = {name: Profile(name, own) for name, own in cells.items()}
        self.header, self.columns = header, list(columns.values())
        self.given = {role: [columns[name] for name in names] for role, names in given.items()}
        self.roles = {r: next(iter(self.given[r]), None) for r in SINGLE_ROLES if r in given}
        self.text: list[Profile] = []
        self.notes: list[str] = []

    @property
    def free(self) -> list[Profile]:
        return [c for c in self.columns if c not in self.text and c not in self.roles.values()]

    def choose_text(self) -> None:
        named = self.given.get("text", [])  # the user's list is complete
        self.sides = found = texts.sides(named or self.free)
        for role, side in (("liked", 1), ("disliked", -1)):
            if role in self.given:
                others = {column: other for column, other in self.sides.items() if other != side}
                self.sides = others | dict.fromkeys(self.given[role], side)
        sided = sorted(self.sides, key=lambda column: -self.sides[column])
        unsided = [column for column in self.free if column not in found and column not in sided]
        chosen = named + sided if named else texts.text_columns(unsided, sided, self.header)
        self.text = list(dict.fromkeys(chosen))
        if not self.text:
            raise NoReviews(
                f"No column seems to hold the reviews' text. The columns are {listed(self.header)}."
                " Name it with --text."
            )

    def choose_other_roles(self) -> None:
        body, columns = self.text[0], self.columns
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
        if role in _AGREE:
            self._check_doubt(role, best, [] if best else leaders(filled, score, DOUBTFUL))
        self.roles[role] = best[0] if best else None
        return self.roles[role]

    def _check_doubt(self, role: str, best: list[Profile], near: list[Profile]) -> None:
        if near:
            flags = flags_for(role, [near[0].name], self.header)
            self.notes.append(f"No column is clearly the {role}. If this one is, pass {flags}")
        elif best[1:] and role == "rating" and best[0].asks:
            self.notes.append(f"The rating is the first of {len(best)} questions. See --rating.")
        elif not all(_AGREE[role](best[0], other) for other in best[1:]):
            names = listed([column.name for column in best], "or")
            raise OposumError(f"The {role} could be {names}. Pass --{role} with one, or with none.")

    def note_unread(self) -> None:
        """Says what is left out that the user may have counted on."""
        product, kept = self.roles["product"], self.given.get("keep", [])
        rest = [column for column in self.free if column not in kept]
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
        if product and 2 * product.cells.count("") > len(product.cells):
            self.notes.append(f"{product.name!r} is mostly empty. Fill down any merged cells.")
