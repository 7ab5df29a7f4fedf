"""The columns for a review's date, id, title and writer."""

import re

from ..values.dates import is_relative_date
from ..values.names import OPINION, says_only
from ..values.profiles import Profile
from ..values.questions import reads_as
from .products import is_listing_title
from .scores import ENOUGH, NEVER, name_points

_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?")
# An id that covers different texts more often than this is a product's or a person's.
_EDITED_SHARE = 0.3


def date_score(column: Profile, columns: list[Profile]) -> float:
    unix_time = column.opaque and column.share(_UNIX_TIME.fullmatch) == 1
    spelt = not column.is_number and column.length <= 5 and "detail" not in column.meaning
    if not column.is_date or not (column.meaning & {"date", "posted"} or unix_time or spelt):
        return NEVER
    filled = sum(map(bool, column.cells)) / len(column.cells)
    of_vendor = "answer" in column.meaning and filled < 1  # a survey's is on every row
    # Beside "3 weeks ago", one day for all is when the page was read.
    one_day = len({value[:10] for value in column.values}) == 1 and len(column.values) > 2
    if of_vendor or (one_day and any(other.share(is_relative_date) > 0.5 for other in columns)):
        return NEVER
    return ENOUGH + 2 + 2 * filled + name_points(column, "date")


def id_score(column: Profile, body: Profile) -> float:
    if not reads_as(column.name, "review_id") or column.length >= 20 or column.is_contact:
        return NEVER
    pairs = column.pairs(body)
    distinct = len({key for key, _ in pairs}) / (len(pairs) or 1)
    if column.meaning == {"id"}:  # it may be anybody's, so it must stand for one text
        return ENOUGH if distinct == 1 else NEVER
    return ENOUGH + 1 if distinct >= 1 - _EDITED_SHARE else NEVER


def title_score(column: Profile, body: Profile, product: Profile | None) -> float:
    if "title" in column.meaning and says_only(column.name, OPINION | {"title"}):
        summary = "summ" in column.name.lower()  # at length, it may be the staff's
        others = column.is_by_others or (summary and 8 < column.length <= 3 * body.length)
        if column.is_number or column.is_flag or others or is_listing_title(column, product):
            return NEVER
        return ENOUGH + 2 + 2 * bool(column.meaning & OPINION) - summary
    unnamed = (column.opaque and not column.asks) or says_only(column.name, {"review"})
    short = 2 * column.length <= body.length and column.length <= 15
    headlines = unnamed and short and column.is_prose and column.variety > 0.5
    return ENOUGH if headlines and not column.is_by_others else NEVER


def reviewer_score(column: Profile) -> float:
    named = says_only(column.name, {"person", "contact", "name", "id", "review"})
    return ENOUGH + 2 * column.variety if named and column.meaning & {"person", "name"} else NEVER
