"""What a review carries beside its text, and what a clause means in its column."""

import pytest

from spacy_oposum import OposumError
from spacy_oposum.analysis.scoring import load_scorer

ROWS = [
    {"title": "Not so", "review": "bad for the price and", "cons": "the battery", "plan": "Pro"},
    {"title": "", "review": "The bass is deep.", "cons": "", "plan": None},
]


@pytest.fixture(scope="module")
def scorer():
    return load_scorer(None, "cpu")


def test_kept_columns_come_as_text_in_the_order_given(read):
    reviews, found = read(ROWS, keep=["PLAN", "1"])
    assert reviews.kept_columns == ["plan", "title"]
    assert [review.kept for review in found] == [("Pro", "Not so"), ("", "")]
    with pytest.raises(OposumError, match="no column 'tier' for --keep.*'plan'"):
        read(ROWS, keep="tier")


def test_each_clause_names_the_one_column_it_came_from(read, scorer):
    [review, _] = read(ROWS)[1]
    said = {}
    for opinion in scorer.score([review])[0]:
        said.setdefault(opinion.source, []).append(review.text[opinion.start : opinion.end])
    assert {column: " ".join(clauses).strip() for column, clauses in said.items()} == {
        column: ROWS[0][column] for column in ("title", "review", "cons")
    }
