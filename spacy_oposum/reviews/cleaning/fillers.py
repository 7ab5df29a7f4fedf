"""What people type into a box when they have nothing to put in it."""

import re
import string

from ..values.phrases import WORDS, pattern
from ..values.questions import asks_for_changes, is_question

# Marks alone, or a cell that slipped in from another column: a number, a time, a link or an id.
_NO_WORDS = re.compile(
    r"[-._?/*\s]+|[\d.,]+|\d{4}-\d\d-\d\d[\d:.TZ +-]*|https?://\S+|(?=\S*\d)[\w=+/-]{16,}", re.A
)
_BREAK = re.compile(r"[.,;:!\n]+\s*|\s-\s|\s(?=(?:but|except|apart from|other than)\b)", re.I)
_MAX_CHARS, _MARKS = 120, string.punctuation + " …’\n"


def is_blank(text: str) -> bool:
    return _is_only(text, "blank") or _NO_WORDS.fullmatch(text) is not None


def without_filler(answer: str, side: int, column: str, *, alone: bool) -> tuple[str, int]:
    """What is left of an answer, and the side that it then takes. `alone`: in the only column."""
    if side < 0 and (rest := _after_opening_fillers(answer)) != answer:
        # What follows "Nothing," is as often kind as not.
        answer, side = rest, side if pattern("exception").match(rest) else 0
    elif side < 0 and asks_for_changes(column) and pattern("content").search(answer):
        side = side if pattern("exception").search(answer) else 0
        answer = re.sub(r"(?i)^no suggestions?\W*", "", answer)
    elif side >= 0 and _is_only(answer, "no_answer"):  # "No" may be a whole review
        answer = answer if alone and not side and not is_question(column) else ""
    return "" if is_blank(answer) else answer, side


def _is_only(text: str, key: str) -> bool:
    return len(text) < 60 and bool(pattern(key).fullmatch(text.strip(_MARKS)))


def _after_opening_fillers(disliked: str) -> str:
    while disliked and not _is_filler(disliked):
        first = _BREAK.search(disliked, 0, _MAX_CHARS)
        if first is None or not _is_filler(disliked[: first.start()]):
            return disliked
        disliked = disliked[first.end() :]
    return ""


def _is_filler(text: str) -> bool:
    """Says "nothing" or "all was well", and names nothing. "Nothing worked" is a complaint."""
    if len(text) > _MAX_CHARS:
        return False
    text = " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))
    text = re.sub(r"\b(can|couldn|don|didn|haven|wasn) t\b", r"\1t", text)
    denied = re.search(r"\b(?:not|didnt|dont) (?:all|everything|like|love)\b", text)
    text = pattern("not_liked").sub(r"\1", text)
    text = text if denied else pattern("all_well").sub("nothing", text)
    words = set(pattern("padding").sub("", text).split())
    rest = words - WORDS["padding"] - WORDS["faults"]
    if rest == {"not"} and not words & {*WORDS["faults"], "much", "really", "applicable", "thing"}:
        return False  # "not for me", "not worth it"
    return text == "n a" or (bool(rest) and rest <= WORDS["nothing"])
