"""From a product's tally to its summary."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from .agreement import unit_vectors, with_agreement
from .quoting import quote_of, says_something
from .records import GENERAL, NEGATIVE, POSITIVE, AspectSummary, Counts, Quote, Summary
from .selection import Kind, Proportions, Selection, choose
from .tally import Tally

_QUOTES_A_SIDE = 3
_TARGETS = 10
_ASIDE = 0.6  # the worth of a quote that is mainly about another aspect
_CLEAR = 0.5  # the polarity from which a sign is seldom wrong

# How typical a clause is of its product, 1 or more, given its review's number and its index.
Typicality = Callable[[int, int], float]


def compose(
    tally: Tally,
    aspects: Sequence[str],
    selection: Selection,
    max_words: int,
    typicality: Typicality | None = None,
) -> Summary:
    evidence: dict[Kind, list[Quote]] = {}
    quotable: dict[Kind, list[Quote]] = {}
    sides: dict[Kind, list[Quote]] = {}
    worth: list[float] = []  # of each quote in `sides`
    for kind, heap in sorted(tally.candidates.items()):
        judged = [
            (*quote_of(candidate, kind[0], whole=selection.whole_quotes), candidate)
            for candidate in sorted(heap, reverse=True)
        ]
        judged = [each for each in judged if says_something(each[0].text)]
        evidence[kind] = [quote for quote, _, _ in judged]
        quotable[kind] = [quote for quote, alone, _ in judged if alone]
        # A count is not shown without a quote, even if there is only a fragment for it.
        side = [each for each in judged if each[1]] or judged[:1]
        sides[kind] = [quote for quote, _, _ in side]
        worth += [typicality(c.number, c.index) if typicality else 1 for _, _, c in side]
    best = _best_few(sides, worth, selection)
    months: dict[str, dict[str | None, Counter]] = defaultdict(lambda: defaultdict(Counter))
    for (aspect, sentiment, month), reviews in tally.counts.items():
        months[aspect][month][sentiment] = reviews

    def of_aspect(aspect: str) -> AspectSummary:
        counts = {m: Counts(c[None], c[POSITIVE], c[NEGATIVE]) for m, c in months[aspect].items()}
        total = Counts(*map(sum, zip(*counts.values(), strict=True)))
        kinds = (aspect, POSITIVE), (aspect, NEGATIVE)
        praise, complaints = (evidence.get(kind, []) for kind in kinds)
        pros, cons = (best.get(kind, []) for kind in kinds)
        targets = [(text, n) for (a, text), n in tally.targets.items() if a == aspect]
        return AspectSummary(
            aspect,
            *total,
            pros=pros,
            cons=cons,
            praise=_one_a_review(praise),
            complaints=_one_a_review(complaints),
            months={month: counts[month] for month in sorted(filter(None, counts))},
            targets=sorted(targets, key=lambda pair: (-pair[1], pair[0]))[:_TARGETS],
        )

    return Summary(
        reviews=tally.reviews,
        quotes=_overview(
            tally, quotable if any(quotable.values()) else evidence, selection, max_words
        ),
        aspects=[of_aspect(aspect) for aspect in aspects if aspect != GENERAL],
        general=of_aspect(GENERAL),
        opinions=tally.opinions,
        unassigned=tally.unassigned,
        months={month: tally.months[month] for month in sorted(filter(None, tally.months))},
    )


def _overview(
    tally: Tally, quotable: dict[Kind, list[Quote]], selection: Selection, max_words: int
) -> list[Quote]:
    unique = {(q.review, q.start, q.end): q for side in quotable.values() for q in side[::-1]}
    if not (quotes := list(unique.values())):
        return []
    counts: Counter[Kind] = Counter()
    for (aspect, sentiment, _), reviews in tally.counts.items():
        if sentiment is not None:
            counts[aspect, sentiment] += reviews
    return choose(
        quotes,
        *_scored(quotes, np.array([q.sentiment == POSITIVE for q in quotes], "int64"), selection),
        costs=np.array([len(quote.text.split()) for quote in quotes]),
        budget=max_words,
        max_similarity=selection.max_similarity,
        proportions=Proportions(quotes, counts, tally.reviews) if selection.balance else None,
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
