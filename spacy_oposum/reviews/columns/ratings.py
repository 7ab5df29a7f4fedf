"""The column for the rating, and the one that may explain its scale."""

from collections import defaultdict
from statistics import fmean

from ..values.names import PRODUCT, says_only
from ..values.profiles import Profile
from ..values.questions import reads_as, stated_scale, verdict_rank
from ..values.ratings import THUMBS, parse_rating, parse_verdict, split_rating
from .scores import DOUBTFUL, ENOUGH, NEVER, name_points

# The review's own rating comes before a survey's questions, those before the rating of a part
# ("rating_service"), and that before thumbs.
_OWN, _ASKED, _OF_A_PART = 14, 7, 5
_NAMED = {"rating", "overall", "metric"}
_OWN_WORDS = {"rating", "overall", "review", "feedback", "person", "label"}
_MAX_SITES = 20


def rating_score(column: Profile) -> float:
    if column.is_date or column.name.startswith("product."):  # its average
        return NEVER
    thumbs = ENOUGH if _holds_thumbs(column) else NEVER
    rank, said = verdict_rank(column.name), column.meaning
    if not column.ratings:
        return thumbs
    if column.asks or (rank and "unknown" in said and not said & {"rating", "statistic"}):
        small = fmean(each.value <= 10 or bool(each.out_of) for each in column.ratings) >= 0.9
        scaled = (small or stated_scale(column.name)) and any(r.value > 1 for r in column.ratings)
        coded = column.opaque and column.is_number  # "Q1"
        points = _ASKED + rank if rank else (ENOUGH + 0.5) * coded
        return max(thumbs, points if scaled else NEVER)
    if not said & _NAMED:
        points = _unnamed_score(column)
    elif says_only(column.name, _OWN_WORDS):
        points = _OWN + 2 * ("overall" in said) + bool(said & {"person", "review"})
    else:  # "product_rating" may be the reviewer's, or the average
        points = _OF_A_PART + max(rank - 1, 0) + 0.5 * bool(said & PRODUCT)
    return max(thumbs, points + name_points(column, "rating"))


def _unnamed_score(column: Profile) -> float:
    """Under a name that says something else, small numbers are as likely a district or a size."""
    if all(rating.out_of in (5, 10) for rating in column.ratings):
        return ENOUGH
    values = [rating.value for rating in column.ratings]
    if column.has_words or column.is_code or values == list(range(1, len(values) + 1)):
        return NEVER
    if all(value in (10, 20, 30, 40, 50) for value in values):
        values = [value / 10 for value in values]
    if min(values) < 1 or max(values) > 10 or column.meaning & (PRODUCT | {"thing", "person"}):
        return NEVER
    top = 5 if max(values) <= 5 else 10
    leans_high = max(values) == top and fmean(values) > 0.6 * top
    sure = column.opaque or says_only(column.name, {"review", "feedback", "label"})
    return ENOUGH if sure and (column.opaque or max(values) == top) else DOUBTFUL * leans_high


def _holds_thumbs(column: Profile) -> bool:
    worded = column.share(lambda value: (v := parse_verdict(value)) and v.out_of == THUMBS, 30)
    numbered = column.share(lambda value: value in ("0", "1", "-1"), 30)
    plain = column.share(lambda value: value.lower().endswith(("recommended", "👍", "👎")), 30)
    scored = "rating" in column.meaning and says_only(column.name, _OWN_WORDS)
    voted = column.name.lower().removesuffix("s") in ("vote", "thumb", "liked") and not numbered
    named = scored or voted or reads_as(column.name, "asks_for_thumbs")
    return worded + numbered >= 0.9 and (named or plain > 0.5)


def agree(one: Profile, other: Profile) -> bool:
    return [r.value for r in one.ratings] == [r.value for r in other.ratings]


def is_worded(column: Profile) -> bool:
    """Whether it is named like the rating, but holds words such as "Excellent"."""
    named = column.meaning & _NAMED and says_only(column.name, _OWN_WORDS | _NAMED)
    asked = column.asks and verdict_rank(column.name)
    return bool(named or asked) and column.has_words and not column.is_free_text


def opens_with_rating(column: Profile) -> bool:
    """One title may well start "4K", but a whole column does so only where a scraper glued them."""
    leading = [split_rating(value) for value in column.values]
    glued = [rest for rating, rest in leading if rating and rest]
    return len(glued) >= 4 and sum(bool(rating) for rating, _ in leading) >= 0.9 * len(leading)


def site_score(column: Profile, rating: Profile) -> float:
    """As where reviews are from, or what else parts ratings out of 5 from others."""
    named = bool(column.meaning & {"site", "scale"}) or column.name.lower().startswith("out")
    label = column.has_words and not column.meaning & {"label", "detail", "rating"}
    if rating.asks or len(set(column.values)) > _MAX_SITES or not (named or label):
        return NEVER
    groups = defaultdict(list)
    for site, cell in zip(column.cells, rating.cells, strict=True):
        if parsed := parse_rating(cell):
            groups[site].append(parsed.value)
    # Ratings out of 5 crowd at the top, where poor ratings out of 10 do not.
    short = any(len(v) >= 5 and max(v) == 5 and fmean(v) > 3 for v in groups.values())
    return ENOUGH * named + (ENOUGH + 1) * (short and any(fmean(v) > 5 for v in groups.values()))
