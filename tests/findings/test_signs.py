"""Counts and quotes follow each aspect's own sign, and come from one table."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.codebook import Codebook, Entry
from spacy_oposum.findings.counting import Counting, count_here
from spacy_oposum.findings.mentions import Subjects
from spacy_oposum.findings.products import summaries
from spacy_oposum.findings.stakes import stars_at_stake
from spacy_oposum.findings.table import OpinionTable, write_part
from spacy_oposum.summary.records import Opinion, ScoredReview, Source
from spacy_oposum.summary.selection import Selection
from spacy_oposum.writing import scratch_folder

ASPECTS = ["sound", "price", "general"]
CODEBOOK = Codebook().with_points(
    [Entry("thin", "complaint", "Thin"), Entry("b", "complaint", "B")]
)


def summary_of(*clauses, points=(), part=100, cap=50):
    """A review for each clause. `points` gives the first ones theirs."""
    reviews = []
    for number, (text, aspects, sentiments) in enumerate(clauses):
        polarities = tuple(0.8 if sign == "positive" else -0.6 for sign in sentiments)
        vector = bytes(127 * (n == number) for n in range(len(clauses)))
        fields = aspects, 0.7, "positive", 0.5, (), vector, sentiments, polarities
        reviews.append(ScoredReview(Source(number, text), [Opinion(0, len(text), *fields)]))
    made = dict(enumerate(points))
    assigner = SimpleNamespace(assign=lambda rs: [[made.get(r.source.number, ())] for r in rs])
    with scratch_folder() as folder:
        starts = range(0, len(reviews), part)
        indexes = (write_part(folder / str(n), reviews[n : n + part], ASPECTS) for n in starts)
        counting = Counting(assigner, Subjects(CODEBOOK, ASPECTS), whole_quotes=True)
        totals = count_here(OpinionTable(indexes, cap), counting)
    selection = Selection(1, 0.5, True, True)
    [(_, summary)] = summaries(totals, selection, 100, stars_at_stake(totals.mentions))
    return summary


def test_a_clause_is_a_pro_of_one_aspect_and_a_con_of_another():
    clause = "Great sound for such a steep price", ("sound", "price"), ("positive", "negative")
    sound, price = summary_of(clause).aspects
    assert [(a.positive, a.negative) for a in (sound, price)] == [(1, 0), (0, 1)]
    assert [(q.aspects, q.sentiment, q.polarity) for q in sound.pros + price.cons] == [
        (("sound",), "positive", 0.8),
        (("price",), "negative", -0.6),
    ]


def test_punctuation_is_no_quote_and_a_clause_with_a_point_comes_first():
    texts = ["Hollow sound", "Tinny sound", "Muddy sound"]
    clauses = [(text, ("sound",), ("negative",)) for text in texts]
    clauses.append(('"', ("price",), ("negative",)))
    for typical, text in enumerate(texts):
        summary = summary_of(*clauses, points=[()] * typical + [("thin", "b")])
        sound, price = summary.aspects
        assert (sound.cons[0].text, price.cons) == (text, [])
        assert [(point.id, point.reviews) for point in summary.points] == [("thin", 1), ("b", 1)]


@given(part=st.integers(1, 12), cap=st.integers(1, 7))
def test_how_the_reviews_are_split_changes_nothing(part, cap):
    clauses = [(f"Sound {n}", ("sound",), (("negative", "positive")[n % 2],)) for n in range(12)]
    whole = summary_of(*clauses, cap=cap)
    assert summary_of(*clauses, part=part, cap=cap) == whole
    assert (whole.aspects[0].negative, len(whole.aspects[0].complaints)) == (6, min(cap, 6))


@given(part=st.integers(1, 12), characters=st.integers(1, 150))
def test_a_sample_has_enough_text_and_no_repeat_however_the_table_is_split(part, characters):
    reviews = [
        ScoredReview(Source(2 * n, "ten chars."), [], repeat_of=0 if n % 4 == 3 else None)
        for n in range(12)
    ]
    with scratch_folder() as folder:
        starts = range(0, len(reviews), part)
        indexes = (write_part(folder / str(n), reviews[n : n + part], ASPECTS) for n in starts)
        sample = OpinionTable(indexes).sample(characters)
        assert sample == OpinionTable([write_part(folder / "a", reviews, [])]).sample(characters)
    assert len(sample) == min(-(-characters // 10), 9)
    assert sample == [review for review in reviews if review in sample and not review.is_repeat]
