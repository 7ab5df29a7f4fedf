"""The columns for the product and its name."""

import re
from itertools import groupby

from ..values.names import PRODUCT, says_only
from ..values.phrases import pattern
from ..values.profiles import Profile
from ..values.questions import reads_as, verdict_rank
from .scores import DOUBTFUL, ENOUGH, NEVER, name_points

_KINDS = {*PRODUCT, "thing", "barcode"}
_NAME, _PEOPLE = {"name", "title"}, {"person", "name", "review"}


def product_score(column: Profile, columns: list[Profile]) -> float:
    """Values alone count only where they rule people out: reviewers must never be products."""
    people = [c for c in columns if "person" in c.meaning and says_only(c.name, _PEOPLE)]
    if column.asks:
        picked = column.has_words and not column.is_prose and column.variety <= 0.5
        which = column.meaning & PRODUCT and not verdict_rank(column.name)
        return ENOUGH if picked and which else NEVER
    if column.meaning & _KINDS:
        contact = "contact" in column.meaning and (column.is_contact or column.meaning & PRODUCT)
        # A "company" that changes only when the customer does is the customer's.
        theirs = any(all(c.cells) and c.variety < 0.5 and c.groups_like(column) for c in people)
        of_review = (theirs or "review" in column.meaning) and not column.meaning & PRODUCT
        if contact or of_review or {"review", "id"} <= column.meaning or column.is_flag:
            return NEVER
        links = column.share(lambda value: value.startswith(("http", "/")), 10)
        return name_points(column, "product") - 3.5 * links
    if re.fullmatch(r"(?i)(?:properties\.)?location[ ._]?(?:name|id)", column.name):
        return ENOUGH + 1  # a bare "location" is more often the reviewer's
    if column.meaning == {"title"} and not (column.is_flag or reads_as(column.name, "subject")):
        of_works = any("work" in c.meaning for c in columns) and _is_capitalized(column)
        return ENOUGH if (of_works or is_listing_title(column)) and not column.is_contact else NEVER
    return _unnamed_score(column, people)


def _unnamed_score(column: Profile, people: list[Profile]) -> float:
    if column.variety > 0.5 or column.is_contact or column.share(pattern("reviewer").search) > 0.1:
        return NEVER
    if column.is_code and column.share(re.compile(r"v?[\d.]+").fullmatch) < 0.5:  # no versions
        return ENOUGH if column.opaque else DOUBTFUL * (column.meaning == {"unknown", "id"})
    named_elsewhere = any(c.has_words and not c.groups_like(column) for c in people)
    bare = column.meaning == {"name"} or (column.opaque and not column.is_prose)
    label = bare and column.has_words and column.variety <= 0.2 and column.share(str.isupper) < 0.5
    return ENOUGH if label and (named_elsewhere or not column.may_be_people) else NEVER


def name_score(column: Profile, product: Profile) -> float:
    named, plain = bool(column.meaning & _NAME), says_only(column.name, _KINDS | _NAME)
    if product.meaning & _NAME or not (plain and column.has_words):
        return NEVER
    if column.meaning & PRODUCT and named:
        return ENOUGH + 2
    if column.meaning & _KINDS:  # a "venue" in which no two reviews of one id differ
        by_id = "id" in product.meaning or not product.has_words
        distinct = 2 * len(set(column.values)) > len(set(product.values))
        return ENOUGH + named if by_id and distinct and column.follows(product) else NEVER
    # A bare "title" that changes exactly when the product does is the product's.
    repeats = product.variety <= 1 / 3 and len(set(product.values)) > 1
    listing = column.groups_like(product) and (repeats or is_listing_title(column, product))
    return ENOUGH if listing and column.share(lambda t: t.endswith(" review")) < 0.5 else NEVER


def is_listing_title(column: Profile, product: Profile | None = None) -> bool:
    """Whether a title is the product's or the site's, and no reviewer's."""
    if product and not column.follows(product):
        return False
    capitalized, bare = _is_capitalized(column), column.meaning == {"title"}
    # Names hold such words too, as "Super Mario" and "The Great Gatsby" do.
    allowed = 0.5 if capitalized and column.length >= 2 else 0.3
    if column.share(pattern("headline").search) <= allowed:
        of_work = product and "work" in product.meaning and bare and capitalized
        # An export that lists one product after another changes its title only that often.
        in_runs = len(list(groupby(column.values))) == len(set(column.values))
        repeats = column.variety <= (0.5 if capitalized else 1 / 3 if in_runs else 0)
        if of_work or (product and column.variety <= 0.2) or (bare and repeats):
            return True
    return bare and column.variety <= 0.2 and column.length >= (10 if column.is_prose else 3)


def _is_capitalized(column: Profile) -> bool:
    """As names are: "The Lord of the Rings", but not "Never again"."""
    return column.share(re.compile(r"(?<!\S)[a-z](?:[^\sA-Z]*$|[^\sA-Z]{4})").search) <= 0.2
