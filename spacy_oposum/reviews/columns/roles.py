"""The columns that could fill each role, judged by names and values together.

Each function gives the best candidates. More than one means a tie, for the user to settle.
"""

import re
from collections.abc import Callable
from statistics import fmean
from typing import Any

from ..values import names
from ..values.profiles import Profile

# Of two columns that could be the text, the longer is taken only if it is this much longer.
_CLEARLY_LONGER = 2.0
_USER = re.compile(r"user|name|cust|anonym|u\d+$|.*(?:@|customer)", re.I)
_PERSON = re.compile(r"[^\W\d]+(?:[ .'-]+[^\W\d]+){0,2}\.?")
_VERSION = re.compile(r"v?[\d.]+")
_OTHER_EVENTS = names.word_set(
    "updated modified edited stay stayed order purchase visit experience scraped crawled added "
    "seen exported since birth"
)


def _best(candidates: list[Profile], rank: Callable[[Profile], Any]) -> list[Profile]:
    best = max(map(rank, candidates), default=None)
    return [profile for profile in candidates if rank(profile) == best]


def answers(profiles: list[Profile], side: frozenset[str]) -> list[Profile]:
    others = names.DETAIL | names.REPLY | names.RATING | names.NAME
    usable = [p for p in profiles if not (p.words & others or p.is_number or _is_person(p))]
    opposite = names.DISLIKED if side is names.LIKED else names.LIKED
    paired = any(p.words & opposite for p in usable)
    found = []
    for profile in usable:
        if profile.words & side and not profile.words & opposite:
            # "cons" is believed even if it is mostly dashes; "Good For" needs its opposite.
            plain = profile.words - names.TEXT <= side - names.VERDICTS
            if (plain and not profile.is_flag) or (paired and profile.has_words):
                found.append(profile)
    return _best(found, lambda p: p.has_words)


def _is_person(profile: Profile) -> bool:
    if profile.words & {"author", "by", "username", "nickname", "surname", "email"}:
        return not (profile.words & names.TEXT and profile.length >= 5)
    named = profile.words & names.PERSON and not profile.is_prose
    return (
        bool(named) and profile.share(_PERSON.fullmatch) >= 0.8 and profile.share(str.istitle) > 0.8
    )


def texts(profiles: list[Profile], *, needed: bool) -> list[Profile]:
    usable = [p for p in profiles if p.has_words and not _is_reply(p) and not _is_detail(p)]
    usable = [p for p in usable if not _is_person(p)]
    named = [p for p in usable if p.words & names.TEXT]
    # "product_text" describes the product, and "product_review" does not.
    blurb = names.PRODUCT | {"text", "body", "content"}
    named = _best(named, lambda p: not (p.words & names.PRODUCT and p.words <= blurb))
    about_others = names.PERSON | names.PRODUCT | names.LOOSE_PRODUCT
    unnamed = [p for p in usable if p.is_prose and (p.opaque or not p.words & about_others)]
    unnamed = [p for p in unnamed if not p.is_vendor]
    # A column called "feedback" may hold a label while the words are elsewhere.
    if not needed:
        candidates = [p for p in named if p.is_prose]
    elif any(p.length >= 2 for p in named) or all(p.length < 5 for p in unnamed):
        candidates = named
    else:
        candidates = unnamed
    if needed and not candidates:
        candidates = unnamed or _last_resorts(profiles)
    longest = max((profile.length for profile in candidates), default=0)
    return [p for p in candidates if p.length * _CLEARLY_LONGER > longest or not longest]


def _last_resorts(profiles: list[Profile]) -> list[Profile]:
    """A text column with little in it, a survey's "response", a lone title, or the only column."""
    if named := [p for p in profiles if p.words and p.words <= names.TEXT and not p.is_number]:
        return named[:1]
    allowed = names.TITLE | names.REVIEW | {"response", "answer", "survey", "customer"}
    prose = [p for p in profiles if p.is_prose and p.words <= allowed and not p.is_vendor]
    return prose or [p for p in profiles if len(profiles) == 1 and p.opaque and not p.is_number]


def _is_detail(profile: Profile) -> bool:
    """Named like "review_title" or "review_status". "verified_reviews" has the values of a text."""
    if profile.words & (names.TITLE | names.NAME):
        return True
    worded = profile.words & names.TEXT and profile.is_prose and profile.length >= 5
    return bool(profile.words & names.DETAIL) and not worded


def _is_reply(profile: Profile) -> bool:
    return bool(profile.words & names.REPLY) or (
        profile.is_vendor and not profile.words & names.TEXT
    )


def ratings(profiles: list[Profile]) -> list[Profile]:
    others = names.DETAIL - {"label"} | names.REPLY | names.LIKED | names.DISLIKED
    usable = [p for p in profiles if p.ratings and not p.words & others]
    plain = names.RATING | names.REVIEW | names.PERSON | {"out", "given", "label"}
    named = [p for p in usable if p.words & names.RATING]
    # "rating" and "overall_score" are the review's own; "rating_service" is a part of it.
    if best := _best(named, lambda p: (p.words <= plain, "overall" in p.words)):
        same = all([r.value for r in p.ratings] == [r.value for r in best[0].ratings] for p in best)
        return best[:1] if same else best
    others = names.PRODUCT | names.LOOSE_PRODUCT | names.PERSON | names.DATE | names.TITLE
    return [p for p in usable if not p.words & others and _looks_like_ratings(p)]


def _looks_like_ratings(profile: Profile) -> bool:
    if profile.is_date:
        return False
    if all(rating.out_of in (5, 10) for rating in profile.ratings):
        return True
    values = [rating.value for rating in profile.ratings]
    if profile.has_words or profile.is_code or values == list(range(1, len(values) + 1)):
        return False
    if all(value in (10, 20, 30, 40, 50) for value in values):
        values = [value / 10 for value in values]
    if min(values) < 1 or max(values) > 10:
        return False
    # Under a name that says something else, small numbers must also lean high, as ratings do.
    top = 5 if max(values) <= 5 else 10
    return profile.opaque or (max(values) >= 0.9 * top and fmean(values) > top / 2)


def dates(profiles: list[Profile]) -> list[Profile]:
    others = names.REPLY | names.IDENTIFIER | {"version"}
    usable = [p for p in profiles if p.is_date and not p.words & others and p.length <= 10]
    unix_time = re.compile(r"1\d{9}(?:\d{3})?").fullmatch
    usable = [
        p
        for p in usable
        if p.words & names.DATE or not p.is_number or (p.opaque and p.share(unix_time) == 1)
    ]
    usable = [p for p in usable if p.words & names.DATE or not p.is_prose]
    # Two dates of one review seldom differ by a month, so a tie is not worth a question.
    return _best(usable, lambda p: (not p.words & _OTHER_EVENTS, bool(p.words & names.REVIEW)))[:1]


def products(profiles: list[Profile]) -> list[Profile]:
    nouns = names.PRODUCT | names.LOOSE_PRODUCT
    allowed = nouns | names.IDENTIFIER | names.NAME | {"reviewed", "parent", "url"}
    named = [p for p in profiles if p.words & nouns and p.words - names.REVIEW <= allowed]
    best = _best(
        [p for p in named if not (p.words & names.REVIEW and p.words & names.IDENTIFIER)],
        lambda p: (
            bool(p.words & names.PRODUCT),
            not p.words & {"parent", "url"},
            not p.words & names.NAME,
            "product" in p.words,
            "id" in p.words,
        ),
    )
    if best:
        return best[:1] if all(best[0].groups_like(other) for other in best) else best
    asked = [p for p in profiles if p.words & names.PRODUCT and p.name.endswith("?")]
    people = [p for p in profiles if p.words & names.PERSON]
    return [p for p in asked if p.has_words and not p.is_prose and p.variety <= 0.5] or [
        p for p in profiles if _looks_like_products(p, people) or _is_listing_title(p)
    ]


def _is_listing_title(profile: Profile) -> bool:
    """A bare "title" that repeats, and is too long or too capitalized to be a reviewer's."""
    listed = profile.length >= (10 if profile.is_prose else 3)
    return profile.words == {"title"} and profile.variety <= 0.2 and listed


def _looks_like_products(profile: Profile, people: list[Profile]) -> bool:
    """Reviewers must never be taken for products: values must repeat, and not look like people."""
    others = names.DETAIL - names.IDENTIFIER | names.PERSON | names.REPLY | names.TEXT
    if profile.words & others or profile.share(_USER.match) > 0.1:
        return False
    if profile.words and profile.words <= names.IDENTIFIER:
        return False  # a bare "id" could be anybody's
    if profile.is_code and (profile.opaque or profile.words & names.IDENTIFIER):
        return profile.variety <= 0.5 and profile.share(_VERSION.fullmatch) < 0.5
    named_elsewhere = any(p.has_words and not p.groups_like(profile) for p in people)
    if profile.share(_PERSON.fullmatch) >= 0.8 and not named_elsewhere:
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
    bare = [p for p in profiles if p.words == {"title"} and (repeats or _is_listing_title(p))]
    bare = [p for p in bare if p.groups_like(product)]
    return (named + bare)[:1]


def titles(profiles: list[Profile], text: Profile) -> list[Profile]:
    allowed = names.TITLE | names.TEXT
    named = [
        p for p in profiles if p.words & names.TITLE and p.words <= allowed and not p.is_number
    ]
    if named := [p for p in named if not _is_listing_title(p)]:
        return _best(named, lambda p: (bool(p.words & names.TEXT), "summary" not in p.words))
    unnamed = [p for p in profiles if p.opaque or (p.words and p.words <= names.REVIEW)]
    short = [p for p in unnamed if p.length * _CLEARLY_LONGER <= text.length and p.length <= 15]
    return [p for p in short if p.is_prose and p.variety > 0.5 and not p.is_vendor]
