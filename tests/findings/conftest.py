import numpy as np
import pytest

from spacy_oposum.codebook import Codebook, Entry
from spacy_oposum.findings.mentions import Mentions, Row, Subjects
from spacy_oposum.findings.significance import length_class
from spacy_oposum.summary.records import Opinion, ScoredReview, Source

SIGNS = {"+": "positive", "-": "negative", "?": "neutral", "=": "neutral"}


def review(number, *clauses, stars=None, month=None, product=None):
    """Clauses as "-The zip broke": + praises, - complains, ? asks and = states a fact."""
    text, opinions = "", []
    for clause in clauses:
        end, polarity = len(text) + len(clause), {"+": 0.9, "-": -0.9}.get(clause[0], 0)
        opinion = Opinion(len(text), end, (), polarity, SIGNS[clause[0]], 0.5)
        opinions.append(opinion._replace(request=clause[0] == "?"))
        text += f"{clause[1:]}. "
    return ScoredReview(Source(number, text, stars, month), opinions, product)


@pytest.fixture(scope="session")
def reviews_of():
    """Scored reviews made by rule, so that these tests hang on no prediction."""
    return lambda *reviews: [review(n, *clauses) for n, clauses in enumerate(reviews)]


@pytest.fixture(scope="session")
def mentions_of():
    classes = [length_class(review(0, *["=a"] * clauses)) for clauses in range(100)]

    def mentions_of(
        said, *, stars=None, months=None, products=None, segments=None, clauses=1, originals=None,
        named=(),
    ):  # fmt: skip
        """`said` is (reviews, points), all complaints. `months` count from January 2020."""
        count, width = said.shape
        entries = (Entry(f"p{n}", "complaint", "It", alone=n in named) for n in range(width))
        by = [] if segments is None else ["version"]
        mentions = Mentions(Subjects(Codebook().with_points(entries), [], by=by))

        def each(values):
            return np.broadcast_to(values, count).tolist()

        numbers = each(np.arange(count) if originals is None else originals)
        ratings = [np.nan if rating is None else rating for rating in each(stars)]
        ordinals = [-1 if month is None else 12 * 2020 + month for month in each(months)]
        sizes = each(np.minimum(clauses, 99))
        facts = (
            (numbers[n], numbers[n] == n, ratings[n], ordinals[n], 40 * size, classes[size], 0, 0)
            for n, size in enumerate(sizes)
        )
        keys = zip(each(products), *[each(segments)] * len(by), strict=True)
        columns, ends = said.nonzero()[1].tolist(), said.sum(1).cumsum().tolist()
        made = map(columns.__getitem__, map(slice, [0, *ends], ends))
        mentions.add(map(Row, facts, keys, made))
        return mentions

    return mentions_of
