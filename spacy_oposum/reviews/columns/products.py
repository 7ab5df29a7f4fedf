"""The columns for the product and its name."""

import re
from itertools import groupby

from ..values import names
from ..values.profiles import Profile
from .candidates import PERSONAL_NAME, best

_USER = re.compile(r"user|name|cust|anonym|u\d+$|.*(?:@|customer)", re.I)
_VERSION = re.compile(r"v?[\d.]+")
_TRACKING = names.word_set("network session collector survey form")
_WORKS = names.word_set("book isbn movie film game album imdb")  # a title is what these are called
_HEADLINE = re.compile(
    r"!|\b(?:good|great|nice|best|bad|worst|poor|excellent|awesome|amazing|perfect|super\w?|love\w*"
    r"|terrible|wonderful|ok|not|very|stars?|value|worth|recommend\w*|disappoint\w*|quality)\b",
    re.I,
)


def products(profiles: list[Profile]) -> list[Profile]:
    nouns = names.PRODUCT | names.LOOSE_PRODUCT
    allowed = nouns | names.IDENTIFIER | names.NAME | {"reviewed", "parent", "url"}
    named = [p for p in profiles if p.words & nouns and p.words - names.REVIEW <= allowed]
    named += [p for p in profiles if not named and _names_a_place(p)]
    found = best(
        [p for p in named if not (p.words & names.REVIEW and p.words & names.IDENTIFIER)],
        lambda p: (
            bool(p.words & names.PRODUCT),
            not p.words & {"parent", "url"},
            not p.words & names.NAME,
            "product" in p.words,
            "id" in p.words,
            not p.words & {"isbn", "ean", "upc", "gtin"},
        ),
    )
    if found:
        return found[:1] if all(found[0].groups_like(other) for other in found) else found
    asked = [p for p in profiles if p.words & names.PRODUCT and p.name.endswith("?")]
    people = [p for p in profiles if p.words & names.PERSON]
    return [p for p in asked if p.has_words and not p.is_prose and p.variety <= 0.5] or [
        p for p in profiles if _looks_like_products(p, people) or _is_bare_title(p, profiles)
    ]


def _names_a_place(profile: Profile) -> bool:
    """A bare "location" is more often the reviewer's."""
    return profile.words - {"properties"} in ({"location", "name"}, {"location", "id"})


def _is_bare_title(profile: Profile, profiles: list[Profile]) -> bool:
    of_works = any(p.words & (_WORKS | {"publisher", "director"}) for p in profiles)
    named = of_works and profile.share(_is_capitalized) >= 0.8
    return profile.words == {"title"} and (named or is_listing_title(profile))


def looks_unmerged(product: Profile) -> bool:
    """Whether each product stands only on the first of its rows."""
    sparse = 2 * len(product.values) < len(product.cells)
    return sparse and bool(product.cells[0]) and product.variety == 1


def is_listing_title(profile: Profile, product: Profile | None = None) -> bool:
    """Whether a title is the product's or the site's, and no reviewer's."""
    capitalized = profile.share(_is_capitalized) >= 0.8
    # Names hold such words too, as "Super Mario" and "The Great Gatsby" do.
    headlines = profile.share(_HEADLINE.search) > (
        0.5 if capitalized and profile.length >= 2 else 0.3
    )
    if product and not profile.follows(product):
        return False
    if product and profile.words == {"title"} and product.words & _WORKS and capitalized:
        return not headlines
    if product and profile.variety <= 0.2 and not headlines:
        return True
    if profile.words != {"title"}:
        return False
    # An export that lists one product after another changes its title only that often.
    runs = sum(1 for _ in groupby(profile.values))
    listed = runs == len(set(profile.values)) and profile.variety <= 1 / 3
    if (listed or (capitalized and profile.variety <= 0.5)) and not headlines:
        return True
    return profile.variety <= 0.2 and profile.length >= (10 if profile.is_prose else 3)


def _is_capitalized(title: str) -> bool:
    """As names are: "The Lord of the Rings", but not "Never again"."""
    words = title.split()
    return not words[-1].islower() and not any(w.islower() and len(w) > 4 for w in words)


def _looks_like_products(profile: Profile, people: list[Profile]) -> bool:
    """Reviewers must never be taken for products: values must repeat, and not look like people."""
    others = names.DETAIL - names.IDENTIFIER | names.PERSON | names.REPLY | names.TEXT
    others |= _TRACKING
    if profile.words & others or profile.asks or profile.share(_USER.match) > 0.1:
        return False
    if profile.words and profile.words <= names.IDENTIFIER:
        return False  # a bare "id" could be anybody's
    if profile.is_code and (profile.opaque or profile.words & names.IDENTIFIER):
        return profile.variety <= 0.5 and profile.share(_VERSION.fullmatch) < 0.5
    named_elsewhere = any(p.has_words and not p.groups_like(profile) for p in people)
    if profile.share(PERSONAL_NAME.fullmatch) >= 0.8 and not named_elsewhere:
        return False
    label = profile.has_words and not profile.is_prose and profile.share(str.isupper) < 0.5
    return (profile.opaque or profile.words == {"name"}) and label and profile.variety <= 0.2


def product_names(profiles: list[Profile], product: Profile) -> list[Profile]:
    if product.words & names.NAME:
        return []
    nouns = product.words & names.LOOSE_PRODUCT | names.PRODUCT
    named = [p for p in profiles if p.words & nouns and p.words <= nouns | names.NAME]
    named = [p for p in named if p.words & names.NAME or (p.has_words and p.groups_like(product))]
    # A bare "title" that changes exactly when the product does is the product's.
    repeats = product.variety <= 1 / 3 and len(set(product.values)) > 1
    bare = [p for p in profiles if p.words == {"title"} and p.groups_like(product)]
    bare = [p for p in bare if repeats or is_listing_title(p, product)]
    bare = [p for p in bare if p.share(lambda title: title.lower().endswith("review")) < 0.5]
    return (named + bare)[:1]
