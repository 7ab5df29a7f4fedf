"""The columns for a review's date, id and title."""

import re

from ..values import names
from ..values.cells import is_row_number
from ..values.profiles import Profile
from ..values.ratings import split_rating
from .candidates import CLEARLY_LONGER, best
from .products import is_listing_title

_OTHER_EVENTS = names.word_set(
    "updated modified edited stay stayed order purchase visit experience scraped crawled added "
    "seen exported since birth"
)
_ENTRIES = names.REVIEW | {"response", "submission", "recommendation", "comment", "feedback"}
# An id that covers different texts more often than this is a product's or a person's.
_EDITED_SHARE = 0.3


def dates(profiles: list[Profile]) -> list[Profile]:
    others = names.REPLY | names.IDENTIFIER | {"version"}
    dated = [p for p in profiles if p.is_date and p.length <= 10]
    # A survey's "response date" is on every row, and a vendor's is not.
    answered = [p for p in dated if p.words - names.DATE == {"response"} and all(p.cells)]
    usable = [p for p in dated if not p.words & others] or answered
    unix_time = re.compile(r"1\d{9}(?:\d{3})?").fullmatch
    usable = [
        p
        for p in usable
        if p.words & names.DATE or not p.is_number or (p.opaque and p.share(unix_time) == 1)
    ]
    usable = [p for p in usable if p.words & names.DATE or not p.is_prose]
    # Two dates of one review seldom differ by a month, so a tie is not worth a question.
    return best(usable, lambda p: (not p.words & _OTHER_EVENTS, bool(p.words & names.REVIEW)))[:1]


def review_ids(profiles: list[Profile], text: Profile) -> list[Profile]:
    def identifies(profile: Profile) -> bool:
        pairs = {pair for pair in zip(profile.cells, text.cells, strict=True) if pair[0]}
        ids = {key for key, _ in pairs}
        return profile.length < 20 and len(ids) >= (1 - _EDITED_SHARE) * len(pairs) > 0

    keys = {"id", "uuid"}
    named = [p for p in profiles if p.words & keys and p.words - keys <= _ENTRIES]
    named += [
        p for p in profiles if p.name.lower().removesuffix("id") in _ENTRIES - {p.name.lower()}
    ]
    # A bare "id" that counts rows starts again wherever two files were joined.
    named = [p for p in named if p.words - keys or not p.share(is_row_number)]
    return best([p for p in named if identifies(p)], lambda p: bool(p.words - keys))[:1]


def titles(profiles: list[Profile], text: Profile, product: Profile | None) -> list[Profile]:
    allowed = names.TITLE | names.TEXT
    named = [
        p for p in profiles if p.words & names.TITLE and p.words <= allowed and not p.is_number
    ]
    if named := [p for p in named if not is_listing_title(p, product)]:
        return best(named, lambda p: (bool(p.words & names.TEXT), "summary" not in p.words))
    unnamed = [p for p in profiles if p.opaque or (p.words and p.words <= names.REVIEW)]
    short = [p for p in unnamed if p.length * CLEARLY_LONGER <= text.length and p.length <= 15]
    return [p for p in short if p.is_prose and p.variety > 0.5 and not (p.is_vendor or p.asks)]


def opens_with_rating(profile: Profile) -> bool:
    """One title may well start "4K", but a whole column does so only where a scraper glued them."""
    leading = [split_rating(value) for value in profile.values]
    glued = [rest for rating, rest in leading if rating and rest]
    return len(glued) >= 4 and sum(bool(rating) for rating, _ in leading) >= 0.9 * len(leading)
