"""From a raw record to a review, as far as that can go before its whole file has been seen."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..duplicates import SENTENCE_WORDS, fingerprint
from ..limits import MAX_REVIEW_CHARS
from ..records import Columns, Languages, Part
from ..values.cells import BAD_BYTE, cell_text, encodable
from ..values.contacts import mask_contacts
from ..values.dates import Readings, parse_date
from ..values.names import meaning
from ..values.ratings import Rating, parse_rating, parse_verdict, split_rating
from .boilerplate import remove_boilerplate
from .fillers import is_blank, without_filler
from .languages import is_covered
from .sections import split_sections
from .text import clean_text, clean_title, tidy

UNDECODABLE = "has bytes of another encoding (see --encoding)"
_MAX_LABEL_CHARS = 500
_FOREIGN_LETTER = re.compile(r"[^\W\x00-\u024f]")
# A spreadsheet rounds long ids to "1.14E+11", or to 15 digits and zeros, and so makes them equal.
_NO_ID = re.compile(r"[\d.,]+e\+\d+|\d{15}0+|\W+|0|none|unknown", re.I)
_ROW_NUMBER = re.compile(r"\d{1,7}|.{1,4}|\D{0,9}0\d{1,6}")  # another export may use it too


class CleanedReview(NamedTuple):
    """A review whose rating and date wait for the file's scale and order of day and month."""

    row: int
    text: str
    product: str
    rating: Rating | None
    date: Readings | None
    parts: tuple[Part, ...]
    kept: tuple[str, ...]
    review_id: str
    fingerprint: bytes


class Skip(Exception):
    """The record is no review to analyse; the arguments are the reason and any fault to list."""


def clean_review(
    file: str | None, row: int, cells: dict[str, Any], columns: Columns, languages: Languages
) -> CleanedReview:
    """Raises `Skip`."""
    raw = {name: _read(cells, name) for name in (*columns.text, columns.title) if name is not None}
    stars = cell_text(cells.get(columns.rating)) if columns.rating else ""
    if (glued := columns.opens_with_rating) in raw:
        opening, raw[glued] = split_rating(raw[glued])
        stars = opening if glued == columns.rating else stars
    try:
        body, text, parts = _join(raw, columns, languages)
    except Skip:
        if not (translated := _read(cells, columns.translation)):
            raise
        body, text, parts = _join({columns.text[0]: translated}, columns, languages)

    product = columns.file_product or read_label(cells, columns.product)
    site = read_label(cells, columns.site).lower()
    rating = (parse_rating(stars) or parse_verdict(stars)) if stars else None
    rating = rating._replace(site=site) if rating and site else rating
    date = parse_date(cell_text(cells.get(columns.date))) if columns.date else None
    kept = tuple(_kept(cells, name, is_text=name in raw) for name in columns.keep)
    review_id = read_label(cells, columns.review_id)
    key = identity = review_id = "" if _NO_ID.fullmatch(review_id) else review_id
    if review_id:
        # A bare "id" may be the customer's, and another file may count its rows from 1 again.
        named, counted = meaning(columns.review_id), _ROW_NUMBER.fullmatch(review_id)
        identity += f"\0{counted and file}\0{site}\0{named == {'id'} and text}"
        key = review_id if "answer" in named or not counted else ""
    who = cell_text(cells.get(columns.reviewer)) if columns.reviewer else ""
    when = f"{date.day_first} {date.month_first}" if date else ""
    hashes = fingerprint((body, text), product, identity, who=who, key=key, when=when)
    return CleanedReview(row, text, product, rating, date, parts, kept, review_id, hashes)


def _kept(cells: dict[str, Any], column: str, *, is_text: bool) -> str:
    cell = tidy(cell_text(cells.get(column))[:MAX_REVIEW_CHARS])
    return mask_contacts(cell) if is_text else cell


def _join(raw: dict[str, str], columns: Columns, languages: Languages) -> tuple[str, str, Any]:
    """The review's text without its title and with it, and the columns that it came from."""
    if sum(map(len, raw.values())) > MAX_REVIEW_CHARS:
        raise Skip("too_long", f"has a text of over {MAX_REVIEW_CHARS:,} characters")
    answers = [each for name in columns.text for each in _answers(raw.get(name, ""), name, columns)]
    text = body = "\n".join(answer for answer, _, _ in answers)
    if columns.title and raw.get(columns.title):
        title = clean_title(mask_contacts(clean_text(raw[columns.title])), body)
        if title and not is_blank(title):
            answers.insert(0, (title, columns.title, 0))
            text = f"{title}\n{body}".rstrip()
    if not text:
        raise Skip("empty")
    # The body decides where it can: a title may be translated.
    decides = body.count(" ") + 1 >= SENTENCE_WORDS or _FOREIGN_LETTER.search(body)
    if languages is not None and not is_covered(body if decides else text, languages):
        raise Skip("language")
    parts, start = [], 0
    for answer, name, side in answers:
        parts.append(Part(start, start + len(answer), encodable(name), side))
        start += len(answer) + 1
    return body, text, tuple(parts)


def read_label(cells: dict[str, Any], column: str | None) -> str:
    """An id or a name, on one line."""
    if not column:
        return ""
    label = tidy(_read(cells, column)[:_MAX_LABEL_CHARS]).replace("\n", " ")
    # An id may have passed through a column of floats.
    return label[:-2] if label.endswith(".0") and label[:-2].isdecimal() else label


def _answers(cell: str, column: str, columns: Columns) -> Iterator[tuple[str, str, int]]:
    """What a cell says, with its column and its side."""
    own_side = (column in columns.liked) - (column in columns.disliked)
    text = clean_text(cell)
    if columns.boilerplate:
        text = tidy(remove_boilerplate(text, columns.boilerplate))
    for answer, side in split_sections(mask_contacts(text), column, own_side):
        answer, side = without_filler(answer, side, column, alone=len(columns.text) == 1)
        if answer:
            yield answer, column, side


def _read(cells: dict[str, Any], column: str | None) -> str:
    cell = "" if column is None else cell_text(cells.get(column))
    if not cell.isascii() and BAD_BYTE.search(cell):
        raise Skip("broken", UNDECODABLE)
    return cell
