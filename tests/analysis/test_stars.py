from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.analysis.stars import tip_by_stars
from spacy_oposum.summary.records import SENTIMENTS, Opinion

BAND = 0.2


def signs(polarity, stars, request=False):
    sign = SENTIMENTS[(polarity > BAND) - (polarity < -BAND)]
    opinion = Opinion(0, 1, ("sound",), polarity, sign, 0.5, (), b"", (sign,), (polarity,), request)
    (tipped,) = tip_by_stars([opinion], stars, BAND)
    assert tipped.sentiments == (tipped.sentiment,)
    return sign, tipped.sentiment


def test_stars_decide_a_doubtful_clause():
    assert signs(-0.25, 5) == ("negative", "neutral")
    assert signs(-0.15, 1) == ("neutral", "negative")
    assert signs(0.25, 1) == ("positive", "neutral")
    assert signs(0.15, 5) == ("neutral", "positive")
    assert signs(0.15, 5, request=True) == ("neutral", "neutral")
    assert signs(-0.25, None) == signs(-0.25, 3) == signs(-0.28, 4) == ("negative", "negative")


@given(st.floats(0.31, 1) | st.floats(0, 0.09), st.sampled_from([-1, 1]), st.floats(1, 5))
def test_they_never_change_a_plain_one(size, side, stars):
    before, after = signs(side * size, stars)
    assert before == after
