"""What a column's name says when it is a survey's question. Only English is read closely."""

import re
from functools import lru_cache

from .names import meaning, word_meanings
from .phrases import pattern

_MIN_WORDS = 7  # no export names a field at such length
_SCALE = re.compile(
    r"(?<![\d.])[01](?![\d.])(?: ?(?:-|–|to|_to_|_) ?|\D{1,60}?(?=\d+ ?(?:=|being|is|means|\()))"
    r"(100|10|[3-7])\b|(?:out[ _]of[ _]|/ ?)(100|20|10|[4-7])\b"
)


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:500]).lower()))


@lru_cache(maxsize=4096)
def reads_as(name: str, key: str) -> bool:
    """Whether it holds one of these phrases of `phrases.yml`."""
    return pattern(key).search(_plain(name)) is not None


def is_question(name: str) -> bool:
    return "?" in name or name.count(" ") + 1 >= _MIN_WORDS or reads_as(name, "question")


def asks_for_changes(name: str) -> bool:
    return reads_as(name, "asks_for_changes")


def invites_words(name: str) -> bool:
    """As "Why?" and "Any other comments" do, and "Which branch did you visit?" does not."""
    foreign = not reads_as(name, "english") and meaning(name) & {"review", "feedback", "comment"}
    return bool(foreign) or reads_as(name, "asks_for_words")


def is_personal(name: str) -> bool:
    foreign = not reads_as(name, "english") and meaning(name) & {"contact", "name"}
    return bool(foreign) or reads_as(name, "asks_about_respondent")


@lru_cache(maxsize=4096)
def side_asked(name: str) -> int:
    """1 if it asks what was liked, -1 if what was not or should change, 0 if both or neither."""
    plain = pattern("asks_for_no_side").sub(" ", pattern("not_liking").sub("dislike", _plain(name)))
    liked = reads_as(pattern("wishing").sub("", plain), "asks_for_praise")
    disliked = reads_as(plain, "asks_for_faults") or asks_for_changes(plain)
    if not (is_question(name) and reads_as(name, "english")):
        words = word_meanings(plain)
        said = {key for w in words for key in w if "weak" not in w or not is_question(name)}
        liked, disliked = liked or "liked" in said, disliked or "disliked" in said
        if liked and any("negation" in word for word in words):
            return -1
    return liked - disliked


def verdict_rank(name: str) -> int:
    """From 0 to 4: how plainly it asks for a rating of the whole."""
    ranks = (rank for rank in (4, 3, 2, 1) if reads_as(name, f"verdict_{rank}"))
    return 0 if reads_as(name, "asks_for_amount") else next(ranks, bool(stated_scale(name)))


def stated_scale(name: str) -> int | None:
    """The top of "from 1 to 7", "(0 = not at all, 10 = extremely)" or "out of 10"."""
    match = _SCALE.search(name[:500].lower())
    return int(match[1] or match[2]) if match else None
