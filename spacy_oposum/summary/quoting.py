"""From a clause to a quote that makes sense alone: a fragment is joined with its neighbour."""

import re
from collections.abc import Sequence

from .records import NEUTRAL, Opinion, Quote
from .tally import Candidate

MAX_WORDS = 32
_REACH = 3  # clauses either side
# English first, then Catalan and Spanish. Basque marks these with suffixes, which are not read.
_COMPLETES = frozenset(
    "that to how what why where whether who whom whose than as is was are were of for with by from "
    "que quan cuando donde".split()
)
_DEPENDS = _COMPLETES | frozenset(
    "which because cause since when whenever while if unless until till after before once even "
    "although without due making causing especially perquè porque aunque".split()
)
_LEADS_IN = _DEPENDS - frozenset("that what how why is was are were for of with from".split())
_FINITE = re.compile(r"(has|have|had|does|did|do|can|could|will|would|makes?|keeps?|gets?)\b")
_OPEN_END = re.compile(
    r"\b(is|was|are|were|so|think|thought|say|said|found|find|feel|felt|wish|hope|hoped|hoping|"
    r"know|love|like|hate|glad|sure|thing|problem|complaint|issue|downside|fact|way|enough|too \w+)$",
    re.IGNORECASE,
)
_CONNECTIVE = re.compile(
    r"[\s,;:•*>–—-]*(?:(?:and|but|also|plus|yet|however|though|però|pero|baina|eta)\b[\s,:–—-]+)*",
    re.IGNORECASE,
)
_LOOSE_END = " \t\r\n,;:–—"
_ENDS_SENTENCE = re.compile(r"[.!?…\n][\s\"')\]]*$")


def quote_of(candidate: Candidate, *, whole: bool) -> tuple[Quote, bool]:
    """The quote, and whether it stands alone. Without `whole` it is the clause as it is."""
    text, opinions, index = candidate.source.text, candidate.opinions, candidate.index
    clause = opinions[index]
    start, end, alone = clause.start, clause.end, True
    if whole:
        start, end, alone = _extent(text, opinions, index)
        opening = _CONNECTIVE.match(text, start, end)
        if opening and (core := text[opening.end() : end].rstrip(_LOOSE_END)):
            start, end = opening.end(), opening.end() + len(core)
    stretch = text[start:end]
    quote = Quote(
        end - len(stretch.lstrip()) if stretch.strip() else start,
        start + len(stretch.rstrip()),
        clause.aspects,
        clause.polarity,
        clause.sentiment,
        clause.salience,
        candidate.source,
        clause.vector,
    )
    return quote, alone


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

    first = last = index
    while runs_on(first - 1) and _needs_previous(part(first), part(first - 1)):
        first -= 1
    while runs_on(last) and _needs_next(part(last), part(last + 1), opens=last == first):
        last += 1
    start, end = opinions[first].start, opinions[last].end
    sentiments = {opinion.sentiment for opinion in opinions[first : last + 1]} - {NEUTRAL}
    if len(sentiments) > 1 or len(text[start:end].split()) > MAX_WORDS:
        return opinions[index].start, opinions[index].end, False
    return start, end, True


def _opener(clause: str) -> str:
    connective = _CONNECTIVE.match(clause)
    words = clause[connective.end() if connective else 0 :].split(maxsplit=1)
    return words[0].lower() if words else ""


def _needs_previous(clause: str, previous: str) -> bool:
    """As "that never works" does, or anything after "I wish"."""
    plain = clause.lstrip().lower()
    opener = plain.split(maxsplit=1)[0] if plain else ""
    return (
        opener in _DEPENDS
        or bool(_FINITE.match(plain))
        or (bool(_OPEN_END.search(previous.rstrip()[-20:])) and opener == _opener(clause))
    )


def _needs_next(clause: str, following: str, *, opens: bool) -> bool:
    """As "my only complaint" does, or "If it rains,"."""
    if opens and _opener(clause) in _LEADS_IN:
        return True
    if not clause.rstrip()[-1:].isalnum() or not following.split():
        return False
    opener = following.split(maxsplit=1)[0].lower()
    return opener == _opener(following) and (
        opener in _COMPLETES or bool(_OPEN_END.search(clause.rstrip()[-20:]))
    )
