"""A review's stars tip its doubtful clauses, and never a plain one."""

from ..reviews.records import Review
from ..summary.records import NEUTRAL, SENTIMENTS, Opinion

# How far one or five stars move the edge of the neutral band. Half its default: a judgment,
# since no corpus has both stars and signs per aspect.
_REACH = 0.1


def telling_stars(review: Review) -> float | None:
    """Asked for pros and cons, people give both sides whatever their rating."""
    return None if any(part.side for part in review.parts) else review.stars


def tip_by_stars(opinions: list[Opinion], stars: float | None, band: float) -> list[Opinion]:
    """A faint sign against the stars is dropped, and a near miss on their side counts."""
    if stars is None or stars == 3:
        return opinions
    side, reach = (1 if stars > 3 else -1), min(_REACH, band / 2) * abs(stars - 3) / 2

    def tipped(sentiment: str, polarity: float, request: bool) -> str:
        if abs(abs(polarity) - band) >= reach or (request and side > 0):
            return sentiment
        return SENTIMENTS[side] if side * polarity > 0 else NEUTRAL

    result = []
    for opinion in opinions:
        own = tipped(opinion.sentiment, opinion.polarity, opinion.request)
        pairs = zip(opinion.sentiments, opinion.polarities, strict=True)
        signs = tuple(
            [tipped(sentiment, polarity, opinion.request) for sentiment, polarity in pairs]
        )
        same = own == opinion.sentiment and signs == opinion.sentiments
        result.append(opinion if same else opinion._replace(sentiment=own, sentiments=signs))
    return result
