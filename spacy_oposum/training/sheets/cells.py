"""What a sheet's cells hold."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b

import numpy as np

from ...findings.corrected import SIGNS
from ...reviews.records import Review
from ...reviews.values.contacts import mask_contacts
from ...summary.records import COMPLAINT, PRAISE, Opinion
from ..label_tables import plain_word

FILE, ROW, TEXT = OWN_COLUMNS = ("file", "row", "text")
MAX_ROWS = 20_000
POINT_HEADING = re.compile(r"^\s*point\s*:", re.I)
YES = "yes"
LABELS = {
    (True, False): PRAISE,
    (False, True): COMPLAINT,
    (True, True): "both",
    (False, False): "",
}
# With the words that labels made elsewhere use. "-" is not among them: it may mean either.
_MEANINGS = {label: signs for signs, label in LABELS.items()} | {
    "positive": (True, False),
    "negative": (False, True),
    "mixed": (True, True),
    "neutral": (False, False),
    "none": (False, False),
    "nothing": (False, False),
}
_SIDES = {1: "[liked] ", -1: "[disliked] ", 0: ""}
_SIDE = re.compile(r"\[(?:dis)?liked\] ")
_KEY_CHARS = 1000  # far less than a spreadsheet's cell holds


def read_label(cell: str) -> tuple[bool, bool] | None:
    """Whether it praises and whether it complains; None if it is not a label."""
    meanings = [_MEANINGS.get(word.strip()) for word in re.split(r"[,;|/&]", plain_word(cell))]
    known = [meaning for meaning in meanings if meaning]
    if len(known) < len(meanings):
        return None
    return any(praise for praise, _ in known), any(complaint for _, complaint in known)


def counted_signs(reviews: Iterable[Sequence[Opinion]], aspects: Sequence[str]) -> np.ndarray:
    """(reviews, aspects, signs): what the report counts each review for."""
    said = ({pair for o in opinions for pair in o.signs()} for opinions in reviews)
    return as_signs(said, aspects)


def as_signs(said: Iterable[set[tuple[str, str]]], aspects: Collection[str]) -> np.ndarray:
    """(reviews, aspects, signs), from each review's pairs of aspect and sentiment."""
    return np.array([[[(a, sign) in pairs for sign in SIGNS] for a in aspects] for pairs in said])


def shown_text(review: Review) -> str:
    """A bare "The breakfast" cannot be judged without the question that it answers."""
    text = review.text
    for part in reversed(review.parts):
        text = text[: part.start] + _SIDES[part.side] + text[part.start :]
    return text


def without_sides(text: str) -> str:
    return _SIDE.sub("", text)


def letters_of(text: str) -> str:
    """And digits. Contact details are masked, as they are in every review that is read."""
    text = unicodedata.normalize("NFC", mask_contacts(without_sides(text)))
    return re.sub(r"[\W_]+", "", text.lower())


def fingerprint(text: str) -> str:
    """The same after a spreadsheet has respaced a text, or lost what its code page lacks."""
    letters = letters_of(text)[:_KEY_CHARS]
    plain = letters.encode("ascii", "ignore")
    return blake2b(
        plain if 2 * len(plain) > len(letters) else letters.encode(), digest_size=8
    ).hexdigest()
