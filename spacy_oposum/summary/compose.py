"""From a product's candidate quotes to those that its summary shows."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from .agreement import unit_vectors, with_agreement
from .candidates import Candidate
from .records import POSITIVE, Quote
from .selection import Kind, Proportions, Selection, choose

_QUOTES_A_SIDE = 3
_ASIDE = 0.6  # the worth of a quote that is mainly about another aspect
_CLEAR = 0.5  # the polarity from which a sign is seldom wrong
# A quote's worth grows with the fourth root of its point's reviews: enough to prefer what many say,
# and too little to lift a clause that is hardly quotable.
_TYPICALITY_POWER = 0.25


class Votes(NamedTuple):
    """A product's reviews: all, those that say each kind of thing, and those of each point."""

    reviews: int
    kinds: Mapping[Kind, int]
    points: Mapping[str, int]


class Quotes(NamedTuple):
    overview: list[Quote]
    best: dict[Kind, list[Quote]]  # a few that do not repeat each other
    evidence: dict[Kind, list[Quote]]  # one a review, the most salient first


def compose(
    candidates: Sequence[Candidate], votes: Votes, selection: Selection, max_words: int
) -> Quotes:
    by_kind: dict[Kind, list[Candidate]] = {}
    for candidate in sorted(candidates, key=attrgetter("kind", "rank")):
        by_kind.setdefault(candidate.kind, []).append(candidate)
    whole = {kind: [c for c in side if c.stands_alone] for kind, side in by_kind.items()}
    # A count is not shown without a quote, even if there is only a fragment for it.
    sides = {kind: whole[kind] or side[:1] for kind, side in by_kind.items()}
    worth = [
        (1 + votes.points.get(candidate.point or "", 0)) ** _TYPICALITY_POWER
        for side in sides.values()
        for candidate in side
    ]
    return Quotes(
        _overview(_quotes(whole if any(whole.values()) else by_kind), votes, selection, max_words),
        _best_few(_quotes(sides), worth, selection),
        {kind: _one_a_review(quotes) for kind, quotes in _quotes(by_kind).items()},
    )


def _quotes(sides: dict[Kind, list[Candidate]]) -> dict[Kind, list[Quote]]:
    return {kind: [candidate.quote for candidate in side] for kind, side in sides.items()}


def _overview(
    quotable: dict[Kind, list[Quote]], votes: Votes, selection: Selection, max_words: int
) -> list[Quote]:
    unique = {(q.review, q.start, q.end): q for side in quotable.values() for q in side[::-1]}
    if not (quotes := list(unique.values())):
        return []
    return choose(
        quotes,
        *_scored(quotes, np.array([q.sentiment == POSITIVE for q in quotes], "int64"), selection),
        costs=np.array([len(quote.text.split()) for quote in quotes]),
        budget=max_words,
        max_similarity=selection.max_similarity,
        proportions=Proportions(quotes, votes.kinds, votes.reviews) if selection.balance else None,
    )


def _best_few(
    sides: dict[Kind, list[Quote]], worth: list[float], selection: Selection
) -> dict[Kind, list[Quote]]:
    """All kinds are scored at once, since a small product has few quotes of each."""
    quotes = [quote for side in sides.values() for quote in side]
    if not quotes:
        return {}
    sizes = [len(side) for side in sides.values()]
    scores, vectors = _scored(quotes, np.repeat(np.arange(len(sizes)), sizes), selection)
    scores = (
        scores
        * worth
        * [
            1 if quote.aspects[:1] in ((aspect,), ()) else _ASIDE
            for (aspect, _), side in sides.items()
            for quote in side
        ]
    )
    return {
        kind: choose(
            side,
            scores[end - len(side) : end],
            vectors[end - len(side) : end],
            costs=np.ones(len(side)),
            budget=_QUOTES_A_SIDE,
            # Quotes on one aspect share its words, so they are allowed to be more alike.
            max_similarity=selection.max_similarity**0.5,
        )
        if len(side) > 1
        else side
        for (kind, side), end in zip(sides.items(), accumulate(sizes), strict=True)
    }


def _scored(
    quotes: list[Quote], camps: np.ndarray, selection: Selection
) -> tuple[np.ndarray, np.ndarray]:
    """Each quote's salience among those of its camp, and its unit vector."""
    vectors = unit_vectors([quote.vector for quote in quotes])
    numbers: dict[int, int] = {}
    scores = with_agreement(
        np.array([quote.salience for quote in quotes], "float32"),
        vectors,
        camps,
        np.array([numbers.setdefault(quote.review, len(numbers)) for quote in quotes]),
        selection.agreement,
    )
    if selection.whole_quotes:  # a faint polarity is the likeliest to have the wrong sign
        scores = scores * np.minimum(1, [abs(quote.polarity) / _CLEAR for quote in quotes])
    return scores, vectors


def _one_a_review(quotes: list[Quote]) -> list[Quote]:
    firsts: dict[int, Quote] = {}
    for quote in quotes:
        firsts.setdefault(quote.review, quote)
    return list(firsts.values())
