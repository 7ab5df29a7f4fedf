"""The columns that hold a review's words: its body, or the answers to a form's questions."""

import re

from ..limits import SAMPLE_RECORDS
from ..values import names, questions
from ..values.profiles import Profile
from .candidates import CLEARLY_LONGER, PERSONAL_NAME, best

_CHOICE = re.compile(
    r"(?:yes|no|maybe|probably|definitely)(?:,? \w+){0,2}|not sure|(?:\w+ ){0,3}(?:(?:dis)?agree"
    r"|good|poor|fair|average|excellent|neutral|easy|difficult|always|often|sometimes|rarely|never)",
    re.I,
)
_ABOUT_OTHERS = names.PERSON | names.PRODUCT | names.LOOSE_PRODUCT
_BLURB = names.word_set("text body content")
# Notes that the reviewer did not publish, and second copies of the text.
_NOT_AN_ANSWER = names.word_set(
    "internal private agent staff admin moderator moderation translated translation original "
    "clean cleaned processed"
)
_OWN_WORDS = 5  # an option in a list is seldom this long


def sides(profiles: list[Profile]) -> dict[str, int]:
    """1 for each column of what was liked, -1 for each of what was not."""
    found = {p.name: questions.side_asked(p.name) for p in profiles if p.asks and _is_written(p)}
    others = names.DETAIL | names.REPLY | names.RATING | names.NAME
    usable = [p for p in profiles if not (p.asks or p.words & others or p.is_number)]
    usable = [p for p in usable if not _is_person(p) and not p.is_code]
    leanings = {p.name: _leaning(p) for p in usable}
    for profile in usable:
        if side := leanings[profile.name]:
            # "cons" is believed even if it is mostly dashes; "Good For" needs its opposite.
            words = names.LIKED if side > 0 else names.DISLIKED
            plain = (
                bool(profile.words & words) and profile.words - names.TEXT <= words - names.VERDICTS
            )
            plain = plain or (profile.is_prose and questions.asks_for_changes(profile.name))
            paired = -side in (*leanings.values(), *found.values())
            if (plain and not profile.is_flag) or (paired and profile.has_words):
                found[profile.name] = side
    return {p.name: found[p.name] for p in profiles if found.get(p.name)}


def _leaning(profile: Profile) -> int:
    by_words = bool(profile.words & names.LIKED) - bool(profile.words & names.DISLIKED)
    if profile.words & names.TEXT and "suggestion" in profile.words:
        return 0
    return (profile.is_prose and questions.side_asked(profile.name)) or by_words


def open_questions(profiles: list[Profile]) -> list[Profile]:
    return [p for p in profiles if p.asks and _is_written(p) and _is_open(p)]


def _is_written(profile: Profile) -> bool:
    """Whether a question's answers are words, and neither a choice nor about the respondent."""
    name = profile.name
    if questions.is_personal(name):
        on_topic = questions.invites_words(name) or questions.side_asked(name)
        return bool(on_topic) and profile.is_prose
    if not profile.values:  # its answers may come after the sample
        return len(profile.cells) >= SAMPLE_RECORDS and not questions.verdict_rank(name)
    rest = [v for v in profile.values if not _CHOICE.fullmatch(v) and not name.endswith(f" - {v}")]
    return Profile(name, rest).has_words and not questions.offers_choices(name)


def _is_open(profile: Profile) -> bool:
    if profile.name.lower().startswith("which") and profile.variety <= 0.5:
        return profile.is_free_text and questions.invites_words(profile.name)  # "Which, and why?"
    if profile.is_free_text or (profile.is_prose and profile.length > _OWN_WORDS):
        return True
    if profile.opaque:
        return any(len(value.split()) > 2 * _OWN_WORDS for value in profile.values)
    long = any(len(value.split()) >= _OWN_WORDS for value in profile.values)
    return questions.invites_words(profile.name) and (long or not 0 < profile.variety <= 0.6)


def further_answers(profiles: list[Profile], read: list[Profile]) -> list[Profile]:
    """The other boxes of a form, such as "Overall" or "Advice to management"."""
    prose = [p for p in other_prose(profiles) if not p.asks and not p.words & _NOT_AN_ANSWER]
    named = [p for p in prose if questions.invites_words(p.name) or p.words & {"overall"}]
    found = [p for p in prose if p in named or (p.is_free_text and p.length >= _OWN_WORDS)]
    return [p for p in found if not p.opaque and not any(_repeats(p, other) for other in read)]


def other_prose(profiles: list[Profile]) -> list[Profile]:
    """Those that may hold the reviewer's words, as against a vendor's or a catalogue's."""
    found = []
    for p in profiles:
        inviting = p.asks or p.words & (names.TEXT | {"overall"}) or questions.invites_words(p.name)
        if not (p.is_free_text or (inviting and p.is_prose and p.length >= 3)) or p.is_vendor:
            continue
        own = p.words & (names.TEXT - _BLURB) or questions.invites_words(p.name)
        about_others = p.words & _ABOUT_OTHERS and not own
        known = about_others or _is_reply(p) or _is_detail(p) or _is_person(p)
        if _is_written(p) if p.asks else not known:
            found.append(p)
    return found


def _repeats(profile: Profile, other: Profile) -> bool:
    pairs = [pair for pair in zip(profile.cells, other.cells, strict=True) if all(pair)]
    return 2 * sum(theirs[:100] in own[:2000] for own, theirs in pairs) > len(pairs)


def _is_person(profile: Profile) -> bool:
    if profile.words & {"author", "by", "username", "nickname", "surname", "email"}:
        return not (profile.words & names.TEXT and profile.length >= 5)
    named = profile.words & names.PERSON and not profile.is_prose
    return (
        bool(named)
        and profile.share(PERSONAL_NAME.fullmatch) >= 0.8
        and profile.share(str.istitle) > 0.8
    )


def bodies(profiles: list[Profile], *, needed: bool) -> list[Profile]:
    usable = [p for p in profiles if p.has_words and not _is_reply(p) and not _is_detail(p)]
    usable = [p for p in usable if not _is_person(p) and (not p.asks or _is_written(p))]
    named = [p for p in usable if p.words & names.TEXT]
    # "product_text" describes the product, and "product_review" does not.
    blurb = names.PRODUCT | _BLURB
    named = best(named, lambda p: not (p.words & names.PRODUCT and p.words <= blurb))
    unnamed = [p for p in usable if p.is_prose and (p.opaque or not p.words & _ABOUT_OTHERS)]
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
    return [p for p in candidates if p.length * CLEARLY_LONGER > longest or not longest]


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
    named = profile.words & names.REPLY and "advice" not in profile.words  # "to management"
    return bool(named) or (profile.is_vendor and not profile.words & names.TEXT)
