"""From a clause to a quote that makes sense alone: a fragment is joined with its neighbour."""

import re
import unicodedata
from collections.abc import Sequence

from ..lang import in_any_language
from .records import NEUTRAL, Opinion, Quote, ScoredReview

MAX_WORDS = 32
_REACH = 3  # clauses either side
_COMPLETES = in_any_language("complementizers")
_DEPENDS = _COMPLETES | in_any_language("subordinators")
_LEADS_IN = in_any_language("lead_ins")
_FINITE = in_any_language("finite_verbs")
_COORDINATORS = in_any_language("coordinators")
_MARKERS = "|".join(sorted(in_any_language("discourse_markers")))
_CONNECTIVE = re.compile(rf"[\s,;:•*>–—-]*(?:(?:{_MARKERS})\b[\s,:–—-]+)*", re.IGNORECASE)
_LOOSE_END = " \t\r\n,;:–—-("
_TRAILS_OFF = re.compile(rf"\b({'|'.join(sorted(in_any_language('dangling')))})\W*$", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"[.!?…\n][\s\"')\]]*$")


def quote_of(review: ScoredReview, index: int, aspect: str, *, whole: bool) -> tuple[Quote, bool]:
    """The quote on one of the clause's aspects, and whether it stands alone.

    It has that aspect's sign, and names only the aspects that share the sign. Without `whole` it is
    the clause as it is.
    """
    text, opinions = review.source.text, review.opinions
    clause = opinions[index]
    signs = dict(clause.signs())
    start, end, alone = clause.start, clause.end, True
    if whole:
        start, end, alone = whole_statement(text, opinions, index)
    words = text[start:end]
    quote = Quote(
        end - len(words.lstrip()) if words.strip() else start,
        start + len(words.rstrip()),
        tuple(other for other in clause.aspects if signs[other] == signs[aspect]),
        dict(zip(clause.aspects, clause.polarities, strict=False)).get(aspect, clause.polarity),
        signs[aspect],
        clause.salience,
        review.source,
        clause.vector,
    )
    return quote, alone


def whole_statement(text: str, opinions: Sequence[Opinion], index: int) -> tuple[int, int, bool]:
    """Where a clause starts and ends with the neighbours it needs, and whether it stands alone."""
    start, end, alone = _extent(text, opinions, index)
    opening = _CONNECTIVE.match(text, start, end)
    if opening and (core := text[opening.end() : end].rstrip(_LOOSE_END)):
        start, end = opening.end(), opening.end() + len(core)
        alone = alone and " " in core and not _TRAILS_OFF.search(core[-16:])
    return start, end, alone


def says_something(text: str) -> bool:
    """False for punctuation alone. An emoji says something."""
    return any(c.isalnum() or unicodedata.category(c) == "So" for c in text)


def _extent(text: str, opinions: Sequence[Opinion], index: int) -> tuple[int, int, bool]:
    def part(i: int) -> str:
        return text[opinions[i].start : opinions[i].end]

    def runs_on(i: int) -> bool:
        """Whether clauses i and i + 1 are neighbours in one sentence."""
        return (
            0 <= i < len(opinions) - 1
            and abs(i + 0.5 - index) < _REACH
            and 0 <= opinions[i + 1].start - opinions[i].end <= 1
            and not _ENDS_SENTENCE.search(part(i)[-8:])
        )

    # Where a writer punctuates, clauses with nothing between them are parts of one statement.
    around = text[max(0, opinions[index].start - 150) : opinions[index].end + 150]
    punctuated = sum(map(around.count, ".,!?")) > max(1, len(around) // 120)
    first = last = index
    while runs_on(first - 1) and _needs_previous(part(first), part(first - 1), punctuated):
        first -= 1
    while runs_on(last) and (
        (last == first and _opener(part(last)) in _LEADS_IN)  # "If it rains,"
        or _is_completed_by(part(last), part(last + 1), punctuated)
    ):
        last += 1
    start, end = opinions[first].start, opinions[last].end
    sentiments = {opinion.sentiment for opinion in opinions[first : last + 1]} - {NEUTRAL}
    if len(sentiments) > 1 or len(text[start:end].split()) > MAX_WORDS:
        return opinions[index].start, opinions[index].end, False
    return start, end, True


def _first_word(clause: str) -> str:
    return "".join(clause.split(maxsplit=1)[:1])


def _opener(clause: str) -> str:
    """The first word after any "and" or "but"."""
    connective = _CONNECTIVE.match(clause)
    return _first_word(clause[connective.end() if connective else 0 :]).lower()


def _needs_previous(clause: str, previous: str, punctuated: bool) -> bool:
    """As "which never works" does, and "and is far too loud"."""
    return (
        _first_word(clause).lower() in _DEPENDS
        or _opener(clause) in _FINITE
        or _is_completed_by(previous, clause, punctuated)
    )


def _is_completed_by(clause: str, following: str, punctuated: bool) -> bool:
    """As "my only complaint" is by "is the sound"."""
    if not clause.rstrip()[-1:].isalnum():
        return False
    word = _first_word(following)
    if word.lower() in _COMPLETES:
        return True
    return punctuated and (word == "I" or (word.islower() and word not in _COORDINATORS))
