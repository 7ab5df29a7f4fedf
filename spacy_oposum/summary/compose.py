"""From a product's tally to its summary."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from .agreement import unit_vectors, with_agreement
from .quoting import quote_of
from .records import GENERAL, NEGATIVE, POSITIVE, AspectSummary, Counts, Quote, Summary
from .selection import Selection, choose
from .tally import Tally

_QUOTES_A_SIDE = 3
_TARGETS = 10


def compose(tally: Tally, aspects: Sequence[str], selection: Selection, max_words: int) -> Summary:
    sides = {
        kind: [quote_of(c, whole=selection.whole_quotes) for c in sorted(heap, reverse=True)]
        for kind, heap in sorted(tally.candidates.items())
    }
    quotes = list(dict.fromkeys(quote for side in sides.values() for quote in side))
    months: dict[str, dict[str | None, Counter]] = defaultdict(lambda: defaultdict(Counter))
    for (aspect, sentiment, month), reviews in tally.counts.items():
        months[aspect][month][sentiment] = reviews

    def of_aspect(aspect: str) -> AspectSummary:
        counts = {m: Counts(c[None], c[POSITIVE], c[NEGATIVE]) for m, c in months[aspect].items()}
        total = Counts(*map(sum, zip(*counts.values(), strict=True)))
        praise, complaints = (sides.get((aspect, side), []) for side in (POSITIVE, NEGATIVE))
        targets = [(text, n) for (a, text), n in tally.targets.items() if a == aspect]
        return AspectSummary(
            aspect,
            *total,
            pros=_select(praise, [1] * len(praise), _QUOTES_A_SIDE, selection),
            cons=_select(complaints, [1] * len(complaints), _QUOTES_A_SIDE, selection),
            praise=_one_a_review(praise),
            complaints=_one_a_review(complaints),
            months={month: counts[month] for month in sorted(filter(None, counts))},
            targets=sorted(targets, key=lambda pair: (-pair[1], pair[0]))[:_TARGETS],
        )

    return Summary(
        reviews=tally.reviews,
        quotes=_select(quotes, [len(q.text.split()) for q in quotes], max_words, selection),
        aspects=[of_aspect(aspect) for aspect in aspects if aspect != GENERAL],
        general=of_aspect(GENERAL),
        opinions=tally.opinions,
        unassigned=tally.unassigned,
        months={month: tally.months[month] for month in sorted(filter(None, tally.months))},
    )


def _select(quotes: list[Quote], costs: list[int], budget: int, selection: Selection) -> list[Quote]:
    if not quotes:
        return []
    vectors = unit_vectors([quote.vector for quote in quotes])
    scores = with_agreement(
        np.array([quote.salience for quote in quotes], "float32"),
        vectors,
        np.array([1 if quote.sentiment == POSITIVE else -1 for quote in quotes]),
        np.unique([quote.review for quote in quotes], return_inverse=True)[1],
        selection.agreement,
    )
    chosen = choose(scores, vectors, np.array(costs), budget, selection.max_similarity)
    return [quotes[index] for index in chosen]


def _one_a_review(quotes: list[Quote]) -> list[Quote]:
    firsts: dict[int, Quote] = {}
    for quote in quotes:
        firsts.setdefault(quote.review, quote)
    return list(firsts.values())
