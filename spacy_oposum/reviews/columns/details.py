"""The columns for a review's date, id, title and writer."""

import re

from ..values.dates import is_relative_date
from ..values.names import OPINION, says_only
from ..values.profiles import Profile
from .products import is_listing_title
from .scores import ENOUGH, NEVER, against, name_points

_DATE_EXTRAS = {
    "review": 2,
    "feedback": 2,
    "posted": 1,
    "date": 1,
    "event": -2,
    "answer": -1,
} | against(20, "collected vendor staff id")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?")
# An id that covers different texts more often than this is a product's or a person's.
_EDITED_SHARE = 0.3


def date_score(column: Profile, columns: list[Profile]) -> float:
    named = bool(column.meaning & {"date", "posted"})
    unix_time = column.opaque and column.share(_UNIX_TIME.fullmatch) == 1
    if not column.is_date or "version" in column.name.lower():
        return NEVER
    if not (named or unix_time) and (column.is_number or column.length > 5):
        return NEVER
    filled = sum(map(bool, column.cells)) / len(column.cells)
    if "answer" in column.meaning and filled < 1:  # a vendor's; a survey's is on every row
        return NEVER
    # Beside "3 weeks ago", one day for all is when the page was read.
    one_day = len({value[:10] for value in column.values}) == 1 and len(column.values) > 2
    if one_day and any(other.share(is_relative_date) > 0.5 for other in columns):
        return NEVER
    return ENOUGH + 2 + 2 * filled + name_points(column, {}, _DATE_EXTRAS)


def id_score(column: Profile, body: Profile) -> float:
    named = re.fullmatch(
        r"(?i)(?:reviews?|response|submission|recommendation|comment|feedback)?[ ._-]*(?:uu)?id"
        r"|id[ ._-]*(?:review|comment)",
        column.name,
    )
    if not named or column.length >= 20 or column.share(lambda value: "@" in value):
        return NEVER
    pairs = column.pairs(body)
    distinct = len({key for key, _ in pairs}) / (len(pairs) or 1)
    if column.meaning == {"id"}:  # it may be anybody's, so it must stand for one text
        return ENOUGH if distinct == 1 else NEVER
    return ENOUGH + 1 if distinct >= 1 - _EDITED_SHARE else NEVER


def title_score(column: Profile, body: Profile, product: Profile | None) -> float:
    if "title" in column.meaning and says_only(column.name, OPINION | {"title"}):
        if column.is_number or column.is_by_others or is_listing_title(column, product):
            return NEVER
        return ENOUGH + 1 + 2 * bool(column.meaning & OPINION) + ("summ" not in column.name.lower())
    unnamed = (column.opaque and not column.asks) or says_only(column.name, {"review"})
    short = 2 * column.length <= body.length and column.length <= 15
    headlines = unnamed and short and column.is_prose and column.variety > 0.5
    return ENOUGH if headlines and not column.is_by_others else NEVER


def reviewer_score(column: Profile) -> float:
    named = says_only(column.name, {"person", "contact", "name", "id", "review"})
    if not named or not column.meaning & {"person", "name"} or column.is_free_text:
        return NEVER
    return ENOUGH + 2 * column.variety
