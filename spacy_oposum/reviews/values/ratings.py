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
_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_STARS = re.compile(r"[★⭐*]{1,10}☆*")
# A share of ratings this small is taken for slips, not as a sign of a longer scale.
_STRAY_SHARE = 0.01


class Rating(NamedTuple):
    value: float
    out_of: float | None = None  # where the cell says so itself


@lru_cache(maxsize=4096)
def parse_rating(cell: str) -> Rating | None:
    """Reads `4`, `4,5`, `4.0 out of 5 stars`, `8/10`, `80%`, `★★★★☆` and `FOUR`."""
    if len(cell) > 40:
        return None
    cell = " ".join(unicodedata.normalize("NFKC", cell).lower().replace("\ufe0f", "").split())
    if match := _RATING.fullmatch(cell):
        value, percent, out_of = match.groups()
        top = 100.0 if percent else float(out_of.replace(",", ".")) if out_of else None
        return Rating(float(value.replace(",", ".")), top or None)
    if _STARS.fullmatch(stars := cell.replace(" ", "")):
        return Rating(len(stars.rstrip("☆")), len(stars) if "☆" in stars else None)
    word = _WORDS.get(cell.removesuffix("s").removesuffix(" star"))
    return Rating(word) if word else None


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

    if count_within(0, 1) > ratings[Rating(1)] and not count_within(1, 100):
        return 1
    if count_within(10, 100) > count_within(0, 10) - ratings[Rating(10)]:
        if not count_within(20, 100) and any(rating.value % 5 for rating in ratings):
            return 20
        return 100 if count_within(50, 100) > total * _STRAY_SHARE else 50
    slips = max(total * _STRAY_SHARE, 1 if total >= 20 else 0)
    return 10 if count_within(5, 10) > slips else 5


def to_stars(rating: Rating, scale: float) -> float | None:
    """From 1 to 5. None off the scale, and for 0 out of 5, which is how sites write "unrated"."""
    top = rating.out_of or scale
    if rating.value > top or (rating.value == 0 and top in (5, 50)):
        return None
    return round(max(1.0, rating.value * 5 / top), 2)
