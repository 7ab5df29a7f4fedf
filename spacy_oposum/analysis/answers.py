"""What a clause means as the answer to its column's question."""

import re
from bisect import bisect_right

from ..reviews.records import Part, Review
from ..reviews.values.questions import asks_for_changes
from ..summary.records import SENTIMENTS, Opinion

# The polarity model puts plain statements beyond this. Weaker ones yield to their column.
PLAIN_POLARITY = 0.6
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
    opinion = opinion._replace(source=part.column, side=(side := part.side))
    if not side or (side > 0 and opinion.request):
        return opinion
    wish = side < 0 and (opinion.request or _is_wish(text[opinion.start : opinion.end], part))

    def turned(polarity: float) -> float:
        plainly_otherwise = side * polarity <= -PLAIN_POLARITY and not wish
        return polarity if plainly_otherwise else side * max(side * polarity, _ANSWER_POLARITY)

    polarity = turned(opinion.polarity)
    if side * polarity < 0:
        return opinion
    polarities = tuple(map(turned, opinion.polarities))
    return opinion._replace(
        polarity=polarity,
        sentiment=SENTIMENTS[side],
        polarities=polarities,
        sentiments=tuple(SENTIMENTS[1 if each > 0 else -1] for each in polarities),
    )


def _is_wish(clause: str, part: Part) -> bool:
    """Asked what to improve, "Friendly staff" is a wish, and "The staff are friendly" is not."""
    bare = asks_for_changes(part.column) and not _STATEMENT.search(clause)
    return bare or _WISH.search(clause) is not None
