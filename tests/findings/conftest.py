import pytest

from spacy_oposum.findings.mentions import Mentions, Subjects
from spacy_oposum.summary.records import Opinion, Point, ScoredReview, Source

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
    def mentions_of(said, stars=None, months=None, products=None, segments=None):
        """`said` is (reviews, points). Point N is a complaint about the aspect aN."""
        aspects = [f"a{n}" for n in range(said.shape[1])]
        points = [Point(f"p{n}", "complaint", a, (a,)) for n, a in enumerate(aspects)]
        mentions = Mentions(Subjects(points, aspects), [] if segments is None else ["version"])
        for n, row in enumerate(said):
            rating, month, product, segment = (
                None if values is None else values[n]
                for values in (stars, months, products, segments)
            )
            made = row.nonzero()[0].tolist()
            opinions = [Opinion(0, 1, (aspects[p],), -1, "negative", 1) for p in made]
            scored = ScoredReview(Source(n, "", rating, month), opinions, product)
            mentions.add(mentions.subjects.row(scored, made, [segment] if segment else []))
        return mentions

    return mentions_of
