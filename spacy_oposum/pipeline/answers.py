"""What a clause means as the answer to its column's question.

A bare "The breakfast" says nothing alone, but is a complaint in a "disliked" column.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..models.clauses import Clauses
from ..reviews.records import Part
from ..reviews.values.questions import asks_for_changes

_PARTS = "oposum_parts"  # in `doc.user_data`
_NO_PART = Part(0, 0, "")
_WISHED = -2  # the side of a wish, which is a complaint however warm its words
# The polarity model puts plain statements beyond this. Weaker ones yield to their column.
_PLAIN_POLARITY = 0.6
_ANSWER_POLARITY = 0.5  # of an answer that owes its side to its column: clear, but not plain
# Praise for what is not there yet: "it would be great to have", "better lighting".
_WISH = re.compile(
    r"\b(?:(?:would|['’]d)(?! (?:\w+ )?(?:recommend|stay|return|come|buy)|n.t| not)"
    r"|could(?!n| not)|should|wish|hope|needs?|please|prefer|if)\b"
    r"|^\W*(?:(?:maybe|perhaps|and|a|bit|some|even) )*(?:more|better|less|fewer)\b",
    re.I,
)
_STATEMENT = re.compile(
    r"\b(?:is|are|was|were|am|has|had|loved?|enjoyed|liked|works?|worked|keep|thanks?)\b|['’](?:s|re|m)\b",
    re.I,
)


def with_parts(doc: Doc, parts: Sequence[Part]) -> Doc:
    """Tells the components which column each line of the Doc is from."""
    doc.user_data[_PARTS] = parts
    return doc


def parts_of(clauses: Clauses) -> list[Part]:
    """Each clause's. A part starts a line, and a line break ends a clause, so none spans two."""
    found = []
    for doc, rows in zip(clauses.docs, clauses.slices, strict=True):
        parts = doc.user_data.get(_PARTS) or [_NO_PART]
        starts = [part.start for part in parts]
        found += [parts[bisect_right(starts, at) - 1] for at in clauses.offsets[rows, 0].tolist()]
    return found


def sides_taken(clauses: Clauses, polarity: np.ndarray, request: np.ndarray) -> np.ndarray:
    """(clauses,) the side that each takes from its column; 0 where it keeps its own."""
    if not any(part.side for doc in clauses.docs for part in doc.user_data.get(_PARTS, ())):
        return np.zeros(len(clauses), int)
    parts = parts_of(clauses)
    sides = np.array([part.side for part in parts], int)
    wishes = np.array(list(map(_is_wish, clauses.texts(), parts)), bool)
    sides[(sides < 0) & (request | wishes)] = _WISHED
    sides[((sides > 0) & request) | _says_otherwise(polarity, sides)] = 0
    return sides


def as_answers(polarities: np.ndarray, sides: np.ndarray | int) -> np.ndarray:
    """Of clauses or of their aspects, turned to the sides that `sides_taken` gave."""
    sign = np.sign(sides, dtype=polarities.dtype)
    turned = sign * np.maximum(sign * polarities, _ANSWER_POLARITY)
    return np.where((sign == 0) | _says_otherwise(polarities, sides), polarities, turned)


def _says_otherwise(polarities: np.ndarray, sides: np.ndarray | int) -> np.ndarray:
    return (sides != _WISHED) & (sides * polarities <= -_PLAIN_POLARITY)


def _is_wish(clause: str, part: Part) -> bool:
    """Asked what to improve, "Friendly staff" is a wish, and "The staff are friendly" is not."""
    if part.side >= 0:
        return False
    bare = asks_for_changes(part.column) and not _STATEMENT.search(clause)
    return bare or _WISH.search(clause) is not None
