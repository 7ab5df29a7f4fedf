"""From a clause to a quote that makes sense alone."""

from .records import Quote
from .tally import Candidate


def quote_of(candidate: Candidate, *, whole: bool) -> Quote:
    clause = candidate.opinions[candidate.index]
    text = candidate.source.text[clause.start : clause.end]
    start = clause.end - len(text.lstrip())
    end = clause.start + len(text.rstrip())
    return Quote(
        start,
        max(start, end),
        clause.aspects,
        clause.polarity,
        clause.sentiment,
        clause.salience,
        candidate.source,
        clause.vector,
    )
