"""The columns for the product and its name."""

import re
from itertools import groupby

from ..values.names import PRODUCT, says_only
from ..values.profiles import Profile
from ..values.questions import verdict_rank
from .scores import DOUBTFUL, ENOUGH, NEVER, against, name_points

_KINDS = {"product": 11, "item": 10, "thing": 6, "barcode": 6}
_EXTRAS = (
    {"id": 1, "name": -2, "title": -2, "barcode": -1, "parent": -3, "unknown": -8}
    | against(20, "person vendor staff statistic detail rating overall date site label")
    | against(20, "feedback comment text description liked disliked")
)
_USER = re.compile(r"user|name|cust|guest|anonym|[uc]\W?\d+$|.*(?:@|customer)", re.I)
_VERSION = re.compile(r"v?[\d.]+")
_HEADLINE = re.compile(
    r"!|\b(?:good|great|nice|best|bad|worst|poor|excellent|awesome|amazing|perfect|super\w?|love\w*"
    r"|terrible|wonderful|ok|not|very|stars?|value|worth|recommend\w*|disappoint\w*|quality)\b",
    re.I,
)


def product_score(column: Profile, columns: list[Profile]) -> float:
    """Values alone count only where they rule people out: reviewers must never be products."""
    if column.asks:
        picked = column.has_words and not column.is_prose and column.variety <= 0.5
        which = column.meaning & PRODUCT and not verdict_rank(column.name)
        return ENOUGH if picked and which else NEVER
    if column.meaning & _KINDS.keys():
        contact = "contact" in column.meaning and (column.is_contact or column.meaning & PRODUCT)
        of_review = "review" in column.meaning and not column.meaning & PRODUCT
        if contact or of_review or {"review", "id"} <= column.meaning or column.is_flag:
            return NEVER
        links = column.share(lambda value: value.startswith(("http", "/")), 10)
        return name_points(column, _KINDS, _EXTRAS) - 3.5 * links
    if re.fullmatch(r"(?i)(?:properties\.)?location[ ._]?(?:name|id)", column.name):
        return ENOUGH + 1  # a bare "location" is more often the reviewer's
    if column.meaning == {"title"}:
        of_works = any("work" in c.meaning for c in columns) and _is_capitalized(column)
        return ENOUGH if of_works or is_listing_title(column) else NEVER
    return _unnamed_score(column, columns)


def _unnamed_score(column: Profile, columns: list[Profile]) -> float:
    if column.variety > 0.5 or column.share(_USER.match) > 0.1 or column.is_contact:
        return NEVER
    if column.is_code and column.share(_VERSION.fullmatch) < 0.5:
        unknown_id = column.meaning == {"unknown", "id"}
        return ENOUGH if column.opaque else DOUBTFUL * unknown_id
    if not (column.opaque or column.meaning == {"name"}) or not column.has_words:
        return NEVER
    people = [c for c in columns if says_only(c.name, {"person", "name", "review"})]
    named_elsewhere = any(
        "person" in c.meaning and c.has_words and not c.groups_like(column) for c in people
    )
    if column.may_be_people and not named_elsewhere:
        return NEVER
    label = not (column.opaque and column.is_prose) and column.share(str.isupper) < 0.5
    return ENOUGH if label and column.variety <= 0.2 else NEVER


def name_score(column: Profile, product: Profile) -> float:
    if product.meaning & {"name", "title"} or not column.has_words:
        return NEVER
    nouns = PRODUCT | {"thing"}
    if not says_only(column.name, nouns | {"name", "title"}):
        return NEVER
    if column.meaning & nouns:
        named = bool(column.meaning & {"name", "title"})
        if column.meaning & PRODUCT and named:
            return ENOUGH + 2
        # "place_name" beside "place_id", or a "venue" that no two reviews of one id differ in.
        by_id = "id" in product.meaning or product.is_code or product.is_number
        distinct = 2 * len(set(column.values)) > len(set(product.values))
        return ENOUGH + named if by_id and distinct and column.follows(product) else NEVER
    # A bare "title" that changes exactly when the product does is the product's.
    repeats = product.variety <= 1 / 3 and len(set(product.values)) > 1
    listing = "title" in column.meaning and is_listing_title(column, product)
    made_up = column.share(lambda title: title.lower().endswith("review")) >= 0.5
    return ENOUGH if column.groups_like(product) and (repeats or listing) and not made_up else NEVER


def looks_unmerged(product: Profile) -> bool:
    """Whether each product stands only on the first of its rows."""
    sparse = 2 * len(product.values) < len(product.cells)
    return sparse and bool(product.cells[0]) and product.variety == 1


def is_listing_title(column: Profile, product: Profile | None = None) -> bool:
    """Whether a title is the product's or the site's, and no reviewer's."""
    if product and not column.follows(product):
        return False
    capitalized, bare = _is_capitalized(column), column.meaning == {"title"}
    # Names hold such words too, as "Super Mario" and "The Great Gatsby" do.
    if column.share(_HEADLINE.search) <= (0.5 if capitalized and column.length >= 2 else 0.3):
        of_work = product and "work" in product.meaning and bare and capitalized
        # An export that lists one product after another changes its title only that often.
        in_runs = len(list(groupby(column.values))) == len(set(column.values))
        repeats = column.variety <= (0.5 if capitalized else 1 / 3 if in_runs else 0)
        if of_work or (product and column.variety <= 0.2) or (bare and repeats):
            return True
    return bare and column.variety <= 0.2 and column.length >= (10 if column.is_prose else 3)


def _is_capitalized(column: Profile) -> bool:
    """As names are: "The Lord of the Rings", but not "Never again"."""

    def is_name(words: list[str]) -> bool:
        return not words[-1].islower() and not any(w.islower() and len(w) > 4 for w in words)

    return column.share(lambda title: is_name(title.split())) >= 0.8
