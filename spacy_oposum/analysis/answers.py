"""What a clause means as the answer to its column's question."""

from bisect import bisect_right

from ..reviews.records import Part, Review
from ..summary.records import SENTIMENTS, Opinion

_SHORT_ANSWER_WORDS = 6
_ANSWER_POLARITY = 0.5


def read_as_answers(review: Review, opinions: list[Opinion]) -> list[Opinion]:
    """Each part of a review starts a line, and a line break ends a clause, so none spans two."""
    starts = [part.start for part in review.parts]
    if not starts:
        return opinions
    return [
        _as_answer(review.text, review.parts[bisect_right(starts, opinion.start) - 1], opinion)
        for opinion in opinions
    ]


def _as_answer(text: str, part: Part, opinion: Opinion) -> Opinion:
    """A bare "The breakfast" says nothing alone, but is a complaint in a "disliked" column."""
    if (
        not part.side
        or abs(opinion.polarity) >= _ANSWER_POLARITY
        or len(text[part.start : part.end].split()) > _SHORT_ANSWER_WORDS
    ):
        return opinion._replace(source=part.column)
    polarity, aspects = part.side * _ANSWER_POLARITY, len(opinion.aspects)
    return opinion._replace(
        source=part.column,
        sentiment=SENTIMENTS[part.side],
        polarity=polarity,
        sentiments=(SENTIMENTS[part.side],) * aspects,
        polarities=(polarity,) * aspects,
    )
