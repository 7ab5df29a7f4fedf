"""The columns that hold the customer's opinion: a review's body, or the boxes of a form."""

import math
import re
from collections.abc import Sequence
from itertools import combinations

from ...errors import OposumError
from ..values import questions
from ..values.names import OPINION, PRODUCT, SIDES, says_only, word_meanings
from ..values.profiles import Profile
from .flags import listed
from .scores import ENOUGH, NEVER, against, leaders, name_points

_KINDS = {"review": 7, "text": 7, "feedback": 5.5, "comment": 5.5, "description": 2, "answer": 1}
_EXTRAS = (
    against(12, "vendor staff title name")
    | against(6, "statistic detail label link id date contact site")
    | against(3, "note copy translation")
)
_BODY_WORDS = OPINION | PRODUCT | {"person", "overall", "answer", "description", "weak", "copy"}
_NOT_A_SIDE = {"vendor", "staff", "note", "statistic", "detail", "id", "rating", "name", "copy"}
_SCALE_ANSWER = re.compile(
    r"(?:yes|no|maybe|probably|definitely)(?:,? \w+){0,2}|not sure|(?:\w+ ){0,3}(?:(?:dis)?agree"
    r"|good|poor|fair|average|excellent|neutral|easy|difficult|always|often|sometimes|rarely|never)",
    re.I,
)
_OWN_WORDS = 5  # an option in a list is seldom this long


def sides(columns: list[Profile]) -> dict[str, int]:
    """1 for each column of what was liked, -1 for each of what was not."""
    leaning = {c: questions.side_asked(c.name) for c in columns if _may_take_a_side(c)}

    def is_believed(column: Profile) -> bool:
        # "cons" is, even if it is mostly dashes. "Good For" needs its opposite.
        plain = says_only(column.name, SIDES | OPINION | {"negation"})
        plain = plain and not all("weak" in word for word in word_meanings(column.name))
        wishes = column.is_prose and questions.asks_for_changes(column.name)
        paired = column.has_words and -leaning[column] in leaning.values()
        return column.asks or plain or wishes or paired

    return {column.name: side for column, side in leaning.items() if side and is_believed(column)}


def _may_take_a_side(column: Profile) -> bool:
    if not column.values or not questions.side_asked(column.name):
        return False
    if column.asks:
        return _is_written(column)
    people = "person" in column.meaning and not column.is_prose
    unworded = column.is_number or column.is_code or column.is_flag
    return not (column.meaning & _NOT_A_SIDE or people or unworded or column.is_by_others)


def text_columns(
    columns: list[Profile], sided: list[Profile], header: Sequence[str]
) -> list[Profile]:
    """All that are read, in the order that they are joined."""
    boxes = [c for c in columns if box_score(c) >= ENOUGH]
    rated = any("rating" in column.meaning and column.ratings for column in columns)
    scores = {c: body_score(c) + rated for c in columns if c not in boxes}
    fitting = [column for column, score in scores.items() if score >= ENOUGH and not column.asks]
    named = [c for c in fitting if c.meaning & OPINION and c.is_prose]
    plain = [c for c in named if says_only(c.name, _BODY_WORDS)]
    # "benefitsReview" and "food_feedback" are boxes of a form, but "QA comments" may be anyone's.
    topical = [c for c in named if c not in plain and not c.meaning & {"copy", "translation"}]
    own = [column for column in topical if column.meaning & {"review", "feedback"}]
    if len(own) > 1 or (not plain and (boxes or sided)):
        boxes += own
    elif not plain and len(topical) > 1 and all("comment" in c.meaning for c in topical):
        boxes += topical
    # A scraper may add the whole page, with the pros and cons in it.
    plain = [column for column in plain if not any(_copies(column, side) for side in sided)]
    bodies = leaders(plain if boxes or sided else scores, scores.__getitem__)
    bodies = _one_body(bodies) if bodies or boxes or sided else _last_resort(columns)

    read = bodies + sided
    for box in boxes:
        read += [] if any(_copies(box, other) for other in read) else [box]
    # Pros and cons stand together where the first of them does, after the body.
    places = {column: header.index(column.name) for column in read}
    if sided:
        places |= dict.fromkeys(sided, min(map(places.__getitem__, sided)))
        places |= dict.fromkeys(bodies, -1)
    return sorted(read, key=places.__getitem__)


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


def body_score(column: Profile) -> float:
    if not column.has_words or (column.asks and not _is_written(column)):
        return NEVER
    points = 2 * column.is_prose + min(math.log2(column.length), 7)
    if column.is_multiple_choice or (column.is_choice and not column.is_prose):
        points -= 2
    if column.asks:
        return points
    if column.is_by_others and not says_only(column.name, {"review", "feedback", "text"}):
        return NEVER
    # "product_text" describes the product, and "product_review" does not.
    if column.meaning & {"review", "feedback", "comment"}:
        points += ("text" in column.meaning) - 6 * ("answer" in column.meaning)
    elif column.meaning & (PRODUCT | {"thing"}) or _is_about_people(column):
        return NEVER
    if "person" in column.meaning and column.may_be_people and column.share(str.istitle) > 0.8:
        return NEVER
    return points + name_points(column, _KINDS, _EXTRAS)


def _is_about_people(column: Profile) -> bool:
    return "person" in column.meaning and not column.meaning & {"text", "answer"}


def box_score(column: Profile) -> float:
    """As the answer to an open question, or to a form's "Overall" or "Advice to management"."""
    if not column.asks:
        named = "advice" in column.meaning or says_only(column.name, {"overall"})
        return ENOUGH if named and column.is_prose and not column.is_by_others else NEVER
    if not _is_written(column) or column.is_choice:
        return NEVER
    # A code, or a question in another language, says nothing either way.
    unclear = column.opaque or not questions.is_english(column.name)
    longest = max(len(value.split()) for value in column.values)
    if questions.invites_words(column.name):
        return 3 + (longest >= _OWN_WORDS or column.variety > 0.6 or column.is_free_text)
    return 2 * unclear + 2 * (column.is_free_text or longest > 2 * _OWN_WORDS)


def _is_written(column: Profile) -> bool:
    """Whether a question's answers are the respondent's own words, and not about themselves."""
    name = column.name
    if questions.is_for_staff(name) or questions.offers_choices(name) or column.is_multiple_choice:
        return False
    on_topic = questions.invites_words(name) or questions.side_asked(name)
    if questions.is_personal(name) and not (on_topic and column.is_prose):
        return False
    own = [v for v in column.values if not (_SCALE_ANSWER.fullmatch(v) or name.endswith(f" - {v}"))]
    return Profile(name, own).has_words and not (
        column.is_contact if on_topic else column.is_by_others
    )


def translation_score(column: Profile) -> float:
    named = "translation" in column.meaning and says_only(
        column.name, _BODY_WORDS | {"translation"}
    )
    return ENOUGH if named and column.is_prose and "answer" not in column.meaning else NEVER


def is_unread_prose(column: Profile, product: Profile | None) -> bool:
    """Whether the user may want it. Nobody wants a vendor's replies or a catalogue's texts."""
    inviting = column.asks or column.meaning & (OPINION | {"note"})
    if not (column.is_free_text or (inviting and column.is_prose and column.length >= _OWN_WORDS)):
        return False
    if column.is_multiple_choice:
        return False
    if product and column.variety <= 0.5 and column.follows(product) and not inviting:
        return False
    if column.asks:
        return not column.is_contact and not questions.is_personal(column.name)
    catalogued = column.meaning & {"detail", "statistic"} and not inviting
    return not (catalogued or column.meaning & {"vendor", "link"} or column.is_date)


def _copies(column: Profile, other: Profile) -> bool:
    pairs = list(column.pairs(other))
    return 2 * sum(theirs[:100] in own[:2000] for own, theirs in pairs) > len(pairs)
