"""Ratings as people write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from .phrases import WORDS, pattern

_NUMBER = r"(\d{1,3}(?:[.,]\d+)?)"
_RATING = re.compile(
    rf"(?:[^\W\d]+[ :_]+){{0,3}}{_NUMBER} ?(%)?[^\d/]*?"
    rf"(?:(?:/|\b(?:of|von|sur|de|su|van|av|af|z|na|sobre)\b) ?{_NUMBER}\D*)?"
)
_EXPONENT = re.compile(r"\d(?:\.\d+)?e[-+]?0?[0-2]")
_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_LEADING = re.compile(
    r"([1-5](?:[.,]\d)?)(?: out of 5 stars|/5| ?[★⭐]\ufe0f?| stars?\b|(?=[^\W\d]|100%| [A-Z]|$))"
    r"[\s:|–-]*"
)
_STARS = re.compile(r"[★⭐*]{1,10}☆*")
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
    if degree := pattern("degree").fullmatch(cell):
        strength = 2 if degree[1] or degree[3] else 1
        return Rating(3 - strength if degree[2] or degree[3] else 3 + strength, 5)
    if cell.startswith("neither "):
        return Rating(3, 5)
    word = _WORDS.get(cell.rstrip(".").removesuffix("s").removesuffix(" star"))
    return Rating(word) if word else None


def parse_verdict(cell: str) -> Rating | None:
    """What is a rating only in a column known to hold them: a thumb, -1 or "neutral"."""
    cell = cell[:40].lower().replace(" ", "_").rstrip("\ufe0f🏻🏼🏽🏾🏿")
    if cell in WORDS["thumbs_up"] or cell in WORDS["thumbs_down"]:
        return Rating(int(cell in WORDS["thumbs_up"]), THUMBS)
    if re.fullmatch(r"-[1-5](?:\.0)?", cell):
        return Rating(float(cell))
    return Rating(3, 5) if cell == "neutral" else None


def split_rating(cell: str) -> tuple[str, str]:
    """The rating that opens the cell, if one does, and the rest."""
    match = _LEADING.match(cell)
    return (match[1], cell[match.end() :]) if match else ("", cell)
