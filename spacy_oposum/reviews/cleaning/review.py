"""From a raw record to a review, as far as that can go before its whole file has been seen."""

import re
from collections.abc import Collection
from hashlib import blake2b
from typing import Any, NamedTuple

from ..limits import MAX_REVIEW_CHARS
from ..records import Columns, Part
from ..values.cells import cell_text
from ..values.dates import Month, parse_month
from ..values.ratings import Rating, parse_rating
from .fillers import drop_non_complaints, is_blank, is_no_praise
from .languages import is_covered
from .text import clean_text, clean_title, tidy

UNDECODABLE = "has bytes of another encoding (see --encoding)"
_NO_FINGERPRINT = bytes(8)
# Two people may well write the same few words, but not the same eight.
_DUPLICATE_WORDS = 8
_MAX_LABEL_CHARS = 500
_TYPEWRITER = str.maketrans("‘’“”–—", "''\"\"--")
_FOREIGN_LETTER = re.compile(r"[^\W\x00-\u024f]")
_BAD_BYTE = re.compile("[\udc80-\udcff]")


class CleanedReview(NamedTuple):
    """A review whose rating and date wait for the file's scale and order of day and month."""

    row: int
    text: str
    product: str | None
    rating: Rating | None
    month: Month | None
    parts: list[Part]
    kept: list[str]


class Skip(Exception):
    """The record is no review to analyse; the arguments are the reason and any fault to list."""


def clean_review(
    row: int, cells: dict[str, Any], columns: Columns, languages: Collection[str] | None
) -> tuple[CleanedReview, bytes]:
    """The review and its fingerprint, which is equal for duplicates. Raises `Skip`."""
    raw = [_read(cells, name) for name in columns.text]
    raw_title = _read(cells, columns.title)
    if len(raw_title) + sum(map(len, raw)) > MAX_REVIEW_CHARS:
        raise Skip("too_long", f"has a text of over {MAX_REVIEW_CHARS:,} characters")
    answers = []
    for name, cell in zip(columns.text, raw, strict=True):
        answer, side = clean_text(cell), (name == columns.liked) - (name == columns.disliked)
        if side < 0 and (rest := drop_non_complaints(answer)) != answer:
            answer, side = rest, 0  # what follows "Nothing," is as often kind as not
        if answer and not is_blank(answer) and not (side > 0 and is_no_praise(answer)):
            answers.append((answer, name, side))
    body = "\n".join(answer for answer, _, _ in answers)
    title = clean_title(raw_title, body) if raw_title else ""
    text = body if not title or is_blank(title) else f"{title}\n{body}".rstrip()
    if not text:
        raise Skip("empty")

    # The body decides where it can: a title may be translated, or changed on reposting.
    words = _plain_words(body)
    telling = len(words) >= _DUPLICATE_WORDS or _FOREIGN_LETTER.search(body)
    if len(words) < _DUPLICATE_WORDS:
        words = _plain_words(text)
    if languages is not None and not is_covered(body if telling else text, languages):
        raise Skip("language")
    product = read_label(cells, columns.product)
    fingerprint = _NO_FINGERPRINT
    if len(words) >= _DUPLICATE_WORDS:
        identity = f"{product or ''}\0{' '.join(words).rstrip('.!? ')}"
        fingerprint = blake2b(identity.encode(), digest_size=8).digest()

    if columns.title and len(text) > len(body):
        answers.insert(0, (title, columns.title, 0))
    parts, start = [], 0
    for answer, name, side in answers:
        parts.append(Part(start, start + len(answer), name, side))
        start += len(answer) + 1
    rating = parse_rating(cell_text(cells.get(columns.rating))) if columns.rating else None
    month = parse_month(cell_text(cells.get(columns.date))) if columns.date else None
    kept = [tidy(cell_text(cells.get(name))[:MAX_REVIEW_CHARS]) for name in columns.keep]
    return CleanedReview(row, text, product, rating, month, parts, kept), fingerprint


def read_label(cells: dict[str, Any], column: str | None) -> str | None:
    """A product's id or name, on one line."""
    label = tidy(_read(cells, column)[:_MAX_LABEL_CHARS]).replace("\n", " ")
    if label.endswith(".0") and label[:-2].isdecimal():  # an id that passed through a float column
        return label[:-2]
    return label or None


def _plain_words(text: str) -> list[str]:
    return (text if text.isascii() else text.translate(_TYPEWRITER)).lower().split()


def _read(cells: dict[str, Any], column: str | None) -> str:
    cell = "" if column is None else cell_text(cells.get(column))
    if not cell.isascii() and _BAD_BYTE.search(cell):
        raise Skip("broken", UNDECODABLE)
    return cell
