"""A point's quotes say what its label says."""

from types import SimpleNamespace

import pytest

from spacy_oposum.codebook import Codebook, Entry
from spacy_oposum.findings.counting import Counting, count_here
from spacy_oposum.findings.mentions import Subjects
from spacy_oposum.findings.table import table_of
from spacy_oposum.summary.records import Opinion, ScoredReview, Source

POINTS = [
    Entry("refund", "complaint", "Refund refused", examples=("I never got my money back",)),
    Entry("late", "complaint", "The parcel came late", alone=True),
]
# Each makes both points. The less one says of either, the more salient it is.
CLAUSES = [
    ("This is a truly dreadful company.", "negative", 0.9),
    ("My refund was paid in a single day.", "positive", 0.8),
    ("Both of my parcels were a week late.", "negative", 0.2),
    ("They refused to refund my order.", "negative", 0.1),
    ("They refused", "negative", 0.6),
    ("I am still owed the money for it.", "negative", 0.3),
]


@pytest.mark.parametrize(("point", "best"), [("refund", 3), ("late", 2)])
def test_a_quote_is_about_its_own_point_however_salient_the_others(point, best, tmp_path):
    reviews = [
        ScoredReview(Source(number, text), [Opinion(0, len(text), (), 0.0, sign, salience)])
        for number, (text, sign, salience) in enumerate(CLAUSES)
    ]
    assigner = SimpleNamespace(assign=lambda batch: [[("refund", "late")] for _ in batch])
    counting = Counting(assigner, Subjects(Codebook().with_points(POINTS), []), whole_quotes=True)
    totals = count_here(table_of(reviews, ["general"], tmp_path), counting)
    quotes = [quote for _, quote in totals.point_quotes[point]]
    assert (len(quotes), quotes[0].text) == (3, CLAUSES[best][0])
