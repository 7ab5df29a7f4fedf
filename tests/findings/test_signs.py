"""Counts and quotes follow each aspect's own sign."""

from spacy_oposum.summary.compose import compose
from spacy_oposum.summary.records import Opinion, Source
from spacy_oposum.summary.selection import Selection
from spacy_oposum.summary.tally import Tally


def summary_of(*clauses, typicality=None):
    tally = Tally()
    for number, (text, aspects, sentiments) in enumerate(clauses):
        polarities = tuple(0.8 if sign == "positive" else -0.6 for sign in sentiments)
        vector = bytes(127 * (n == number) for n in range(len(clauses)))
        fields = aspects, 0.7, "positive", 0.5, (), vector, sentiments, polarities
        tally.add(Source(number, text), [Opinion(0, len(text), *fields)])
    return compose(tally, ["sound", "price"], Selection(1, 0.5, True, True), 100, typicality)


def test_a_clause_is_a_pro_of_one_aspect_and_a_con_of_another():
    clause = "Great sound for such a steep price", ("sound", "price"), ("positive", "negative")
    sound, price = summary_of(clause).aspects
    assert [(a.positive, a.negative) for a in (sound, price)] == [(1, 0), (0, 1)]
    assert [(q.aspects, q.sentiment, q.polarity) for q in sound.pros + price.cons] == [
        (("sound",), "positive", 0.8),
        (("price",), "negative", -0.6),
    ]


def test_punctuation_is_no_quote_and_a_typical_clause_comes_first():
    texts = ["Hollow sound", "Tinny sound", "Muddy sound"]
    clauses = [(text, ("sound",), ("negative",)) for text in texts]
    clauses.append(('"', ("price",), ("negative",)))
    for typical, text in enumerate(texts):
        sound, price = summary_of(*clauses, typicality=lambda n, _, t=typical: 1 + (n == t)).aspects
        assert (sound.cons[0].text, price.cons) == (text, [])


def test_a_request_keeps_its_complaint_and_loses_its_praise():
    signs = ("positive", "negative")
    opinion = Opinion(0, 1, ("sound", "price"), 0.5, "positive", 1, sentiments=signs)
    assert opinion.without_praise().signs() == [("sound", "neutral"), ("price", "negative")]
    assert opinion.without_praise().sentiment == "neutral"
