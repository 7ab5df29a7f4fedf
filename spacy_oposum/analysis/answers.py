"""What a clause means as the answer to its column's question."""

from collections.abc import Iterator

from ..reviews.records import Review
from ..summary.records import NEGATIVE, POSITIVE, Opinion

_SHORT_ANSWER_WORDS = 6
_ANSWER_POLARITY = 0.5


def read_as_answers(review: Review, opinions: list[Opinion]) -> list[Opinion]:
    return list(_take_sides(review, opinions)) if review.liked or review.disliked else opinions


def _take_sides(review: Review, opinions: list[Opinion]) -> Iterator[Opinion]:
    """A bare "The breakfast" says nothing alone, but is a complaint in a "disliked" column."""
    sides = [(review.liked, POSITIVE, 1), (review.disliked, NEGATIVE, -1)]
    for opinion in opinions:
        for place, sentiment, sign in sides:
            if (
                place
                and place[0] <= opinion.start < place[1]
                and abs(opinion.polarity) < _ANSWER_POLARITY
                and len(review.text[place[0] : place[1]].split()) <= _SHORT_ANSWER_WORDS
            ):
                polarity, aspects = sign * _ANSWER_POLARITY, len(opinion.aspects)
                opinion = opinion._replace(
                    sentiment=sentiment,
                    polarity=polarity,
                    sentiments=(sentiment,) * aspects,
                    polarities=(polarity,) * aspects,
                )
        yield opinion
