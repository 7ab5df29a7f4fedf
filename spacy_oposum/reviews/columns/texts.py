"""The columns that hold the customer's opinion: a review's body, or the boxes of a form."""

import math
from itertools import combinations

from ...errors import OposumError
from ..values.names import OPINION, PRODUCT, SIDES, says_only
from ..values.phrases import pattern
from ..values.profiles import Profile
from ..values.questions import invites_words, is_personal, reads_as, side_asked
from .flags import listed
from .scores import ENOUGH, NEVER, leaders, name_points

_COPY = {"copy", "translation"}
_CLOSED = ("asks_for_no_opinion", "asks_for_ticks", "asks_for_amount", "staff_field")
_BODY_WORDS = OPINION | PRODUCT | {"person", "overall", "answer", "description", "weak", "copy"}
_OWN_WORDS = 5  # an option in a list is seldom this long


def sides(columns: list[Profile]) -> dict[Profile, int]:
    """1 for each column of what was liked, -1 for each of what was not."""
    leaning = {c: side for c in columns if (side := side_asked(c.name)) and _may_take_a_side(c)}

    def is_believed(column: Profile) -> bool:
        # "cons" is, even if it is mostly dashes. "Good For" needs its opposite.
        plain = says_only(column.name, SIDES | OPINION) and not says_only(column.name, {"weak"})
        wishes = column.is_prose and reads_as(column.name, "asks_for_changes")
        paired = column.has_words and -leaning[column] in leaning.values()
        return column.asks or plain or wishes or paired

    return {column: side for column, side in leaning.items() if is_believed(column)}


def _may_take_a_side(column: Profile) -> bool:
    if column.asks or not column.values:
        return _is_written(column)
    people = "person" in column.meaning and not column.is_prose
    picked = column.is_flag or (column.is_choice and "comment" in column.meaning)  # a "reason"
    unworded = column.is_number or column.is_code or picked
    return not (name_points(column, "side") or people or unworded or column.is_by_others)


def text_columns(columns: list[Profile], sided: list[Profile], order: list[str]) -> list[Profile]:
    """All that are read, in the order that they are joined."""
    boxes = [column for column in columns if _box_score(column) >= ENOUGH]
    rated = any("rating" in column.meaning and column.ratings for column in columns)
    scores = {c: _body_score(c) + 2 * rated for c in columns if c not in boxes}
    if any(not c.values and says_only(c.name, {"review", "feedback", "comment"}) for c in columns):
        scores = {c: n for c, n in scores.items() if "note" not in c.meaning}  # no stand-in
    named = [c for c in scores if scores[c] >= ENOUGH and c.meaning & OPINION and c.is_prose]
    # A scraper may add the whole page, with the pros and cons in it.
    named = [c for c in named if not c.asks and not any(_copies(c, side) for side in sided)]
    named = [column for column in named if not column.meaning & {"detail", "statistic"}]
    plain = [column for column in named if says_only(column.name, _BODY_WORDS)]
    # "benefitsReview" and "food_feedback" are boxes of a form, but "QA comments" may be anyone's.
    kinds = {"review", "feedback"} | (set() if plain or boxes or sided else {"comment"})
    topical = [c for c in named if c not in plain and c.meaning & kinds and not c.meaning & _COPY]
    parts = len(topical) > 1 and not any(says_only(c.name, {"review", "text"}) for c in plain)
    boxes += topical if parts or (not plain and (boxes or sided)) else []
    bodies = leaders(plain if boxes or sided else scores, scores.__getitem__)
    bodies = _one_body(bodies) if bodies or boxes or sided else _last_resort(columns)
    boxes = [c for i, c in enumerate(boxes) if not any(_copies(c, o) for o in bodies + boxes[:i])]

    places = {column: order.index(column.name) for column in bodies + sided + boxes}
    if sided:  # they stand together where the first of them does, after the body
        places |= dict.fromkeys(sided, min(places[c] for c in sided)) | dict.fromkeys(bodies, -1)
    return sorted(places, key=places.__getitem__)


def _one_body(tied: list[Profile]) -> list[Profile]:
    """Several columns are one body if no record fills two of them, or one copies the other."""
    tied = tied[:1] + [column for column in tied[1:] if not _copies(column, tied[0])]
    if any(one.pairs(other) for one, other in combinations(tied, 2)):
        names = listed([column.name for column in tied], "or")
        raise OposumError(f"The text column could be {names}. Choose with --text, or repeat it.")
    return tied


def _last_resort(columns: list[Profile]) -> list[Profile]:
    """A text column with little in it, a lone title, or the only column."""
    usable = [column for column in columns if not (column.is_number or column.is_by_others)]
    named = [c for c in usable if says_only(c.name, OPINION)]
    titles = [c for c in usable if c.is_prose and says_only(c.name, {"title", "review"})]
    return (named or titles or [c for c in usable if len(columns) == 1 and c.opaque])[:1]


def _body_score(column: Profile) -> float:
    closed = not _is_written(column) if column.asks else reads_as(column.name, "staff_field")
    if closed or not column.has_words:
        return NEVER
    picked = column.is_multiple_choice or (column.is_choice and not column.is_prose)
    # Length tells a body from a title. Between two unknown names, it does not tell whose a text is.
    longest = 128 if column.opaque or column.asks or column.meaning & OPINION else 12
    points = 2 * column.is_prose - 2 * picked + math.log2(min(column.length, longest))
    if column.asks:
        return points
    if column.is_by_others and not says_only(column.name, {"review", "feedback", "text"}):
        return NEVER
    if "person" in column.meaning and column.may_be_people and column.share(str.istitle) > 0.8:
        return NEVER
    own = column.meaning & {"review", "feedback", "comment"}
    if own and column.is_prose and reads_as(column.name, "customers_own"):
        points += 4.5  # "Guest comment" is the guest's, where "review_author" only names one
    return points - 6 * column.staff_share + name_points(column, "review" if own else "text")


def _box_score(column: Profile) -> float:
    """As the answer to an open question, or to a form's "Overall" or "Advice to management"."""
    if not column.asks:
        named = "advice" in column.meaning or says_only(column.name, {"overall"})
        return ENOUGH if named and column.is_prose and not column.is_by_others else NEVER
    if not _is_written(column) or column.is_choice:
        return NEVER
    longest = max(len(value.split()) for value in column.values)
    if invites_words(column.name):
        return 3 + (longest >= _OWN_WORDS or column.variety > 0.6 or column.is_free_text)
    # A code, or a question in another language, says nothing either way.
    unclear = column.opaque or not reads_as(column.name, "english")
    return 2 * unclear + 2 * (column.is_free_text or longest > 2 * _OWN_WORDS)


def _is_written(column: Profile) -> bool:
    """Whether a question's answers are the respondent's own words, and not about themselves."""
    name, is_scale = column.name, pattern("scale_answer").fullmatch
    on_topic = invites_words(name) or side_asked(name)
    closed = column.is_multiple_choice or any(reads_as(name, key) for key in _CLOSED)
    personal = is_personal(name) and not (on_topic and column.is_prose)
    by_others = column.is_contact if on_topic else column.is_by_others
    own = [v for v in column.values if not is_scale(v) and not name.endswith(f" - {v}")]
    return not (closed or personal or by_others) and Profile(name, own).has_words


def translation_score(column: Profile) -> float:
    named = "translation" in column.meaning and says_only(column.name, OPINION | _COPY)
    return ENOUGH if named and column.is_prose else NEVER


def is_unread_prose(column: Profile, product: Profile | None) -> bool:
    """Whether the user may want it. Nobody wants a vendor's replies or a catalogue's texts."""
    if column.asks or column.meaning & (OPINION | {"note"}):
        wanted = column.is_free_text or (column.is_prose and column.length >= _OWN_WORDS)
    else:
        of_product = product and column.variety <= 0.5 and column.follows(product)
        wanted = column.is_free_text and not of_product and "detail" not in column.meaning
    reply = "vendor" in column.meaning and reads_as(column.name, "reply")
    return wanted and not (reply or column.is_contact or column.is_multiple_choice)


def _copies(column: Profile, other: Profile) -> bool:
    pairs = list(column.pairs(other))
    return 2 * sum(theirs[:100] in own[:2000] for own, theirs in pairs) > len(pairs)
