"""Ratings as people write them, and the one scale of a file."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

_NUMBER = r"(\d{1,3}(?:[.,]\d+)?)"
_RATING = re.compile(
    rf"(?:[^\W\d]+[ :_]+){{0,3}}{_NUMBER} ?(%)?[^\d/]*?"
    rf"(?:(?:/|\b(?:of|von|sur|de|su|van|av|af|z|na|sobre)\b) ?{_NUMBER}\D*)?"
)
_EXPONENT = re.compile(r"\d(?:\.\d+)?e[-+]?0?[0-2]")
_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_DEGREE = re.compile(
    r"(?:(very|extremely|completely|highly|totally) |somewhat |fairly |quite |slightly )?"
    r"(?:(dis|un|not )|(not at all ))?(?:satisfied|likely|happy)"
)
_MIDDLE = re.compile(r"neither \w+ nor \w+")
_NEGATIVE = re.compile(r"-[1-5](?:\.0)?")
_THUMBS = dict.fromkeys(
    ("true", "yes", "y", "up", "thumbs up", "thumb up", "👍", "recommended", "positive", "like"), 1
) | dict.fromkeys(
    ("false", "no", "n", "down", "thumbs down", "thumb down", "👎", "not recommended")
    + ("negative", "dislike"),
    0,
)
_LEADING = re.compile(
    r"([1-5](?:[.,]\d)?)(?: out of 5 stars|/5| ?[★⭐]\ufe0f?| stars?\b|(?=[^\W\d]|100%| [A-Z]|$))"
    r"[\s:|–-]*"
)
_STARS = re.compile(r"[★⭐*]{1,10}☆*")
# A share of ratings this small is taken for slips, not as a sign of a longer scale.
_STRAY_SHARE = 0.01
# Of this many ratings out of 10, with a 7 among them, one is all but surely higher.
_SEVEN_POINT_RATINGS = 8
THUMBS = 1  # as a scale: down is 0 and up is 1


class Rating(NamedTuple):
    value: float
    out_of: float | None = None  # where the cell says so itself
    site: str = ""


@lru_cache(maxsize=4096)
def parse_rating(cell: str) -> Rating | None:
    """Reads `4`, `4,5`, `4.0 out of 5 stars`, `8/10`, `80%`, `★★★★☆` and `FOUR`."""
    if len(cell) > 40:
        return None
    cell = " ".join(unicodedata.normalize("NFKC", cell).lower().replace("\ufe0f", "").split())
    if _EXPONENT.fullmatch(cell):
        cell = f"{float(cell):g}"
    if match := _RATING.fullmatch(cell):
        value, percent, out_of = match.groups()
        top = 100.0 if percent else float(out_of.replace(",", ".")) if out_of else None
        return Rating(float(value.replace(",", ".")), top or None)
    if _STARS.fullmatch(stars := cell.replace(" ", "")):
        return Rating(len(stars.rstrip("☆")), len(stars) if "☆" in stars else None)
    if degree := _DEGREE.fullmatch(cell):
        strength = 2 if degree[1] or degree[3] else 1
        return Rating(3 - strength if degree[2] or degree[3] else 3 + strength, 5)
    if _MIDDLE.fullmatch(cell):
        return Rating(3, 5)
    word = _WORDS.get(cell.removesuffix("s").removesuffix(" star"))
    return Rating(word) if word else None


def parse_verdict(cell: str) -> Rating | None:
    """What is a rating only in a column known to hold them: a thumb, -1 or "neutral"."""
    cell = cell[:40].lower().replace("_", " ").rstrip("\ufe0f🏻🏼🏽🏾🏿")
    if cell in _THUMBS:
        return Rating(_THUMBS[cell], THUMBS)
    if _NEGATIVE.fullmatch(cell):
        return Rating(float(cell))
    return Rating(3, 5) if cell == "neutral" else None


def split_rating(cell: str) -> tuple[str, str]:
    """The rating that opens the cell, if one does, and the rest."""
    match = _LEADING.match(cell)
    return (match[1], cell[match.end() :]) if match else ("", cell)


def find_scale(ratings: Counter[Rating]) -> float | None:
    """The best possible rating, judged from all the ratings of a file."""
    if not ratings:
        return None
    total = ratings.total()
    stated: Counter[float] = Counter()
    for rating, count in ratings.items():
        if rating.out_of:
            stated[rating.out_of] += count
    if stated.total() * 2 > total:
        return max(stated, key=lambda top: (stated[top], top))

    def count_within(low: float, high: float) -> int:
        return sum(n for r, n in ratings.items() if not r.out_of and low < r.value <= high)

    values = {rating.value for rating in ratings if not rating.out_of}
    if values in ({0, 1}, {-1, 1}) or (max(values) <= 1 and any(value % 1 for value in values)):
        return THUMBS
    if count_within(10, 100) > count_within(0, 10) - ratings[Rating(10)]:
        if not count_within(20, 100) and any(rating.value % 5 for rating in ratings):
            return 20
        return 100 if count_within(50, 100) > total * _STRAY_SHARE else 50
    slips = max(total * _STRAY_SHARE, 1 if total >= 20 else 0)
    if count_within(5, 10) <= slips:
        return 5
    return 7 if total >= _SEVEN_POINT_RATINGS and 7 in values and values <= {*range(1, 8)} else 10


def to_stars(rating: Rating, scale: float) -> float | None:
    """From 1 to 5. None off the scale, and for 0 out of 5, which is how sites write "unrated"."""
    top = rating.out_of or scale
    if rating.value > top or (rating.value == 0 and top in (5, 50)):
        return None
    if scale != THUMBS and (rating.value < 0 or top == THUMBS):
        return None
    return round(max(1.0, rating.value * 5 / top), 2)
