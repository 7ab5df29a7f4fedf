import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_oposum.findings.points import NO_POINT, find_points
from spacy_oposum.findings.statements import StatementReader
from spacy_oposum.research.evaluation.points import b_cubed

FAULTS = [
    ["-The strap broke", "-My strap broke in a week", "-The strap just broke"],
    ["-The battery drains fast", "-Battery drains overnight", "-The battery drains so fast"],
    ["-Delivery was late", "-The delivery was very late", "-Late delivery"],
]


def grouped(reviews, english=True):
    """The clauses of each point."""
    finder = find_points(reviews, StatementReader(english))
    groups = {point: [] for point in finder.points}
    for review, points in zip(reviews, finder.assign(reviews), strict=True):
        for opinion, point in zip(review.opinions, points, strict=True):
            if point != NO_POINT:
                clause = review.source.text[opinion.start : opinion.end]
                groups[finder.points[point]].append(clause.rstrip("."))
    return groups


@pytest.mark.parametrize("together", [1, 2, 3])
def test_wordings_of_one_fault_meet_and_faults_side_by_side_stay_apart(reviews_of, together):
    rng = random.Random(0)
    clauses = [list(map(rng.choice, rng.sample(FAULTS, together))) for _ in range(90)]
    groups = grouped(reviews_of(*clauses))
    assert sorted(sorted(set(group)) for group in groups.values()) == sorted(
        sorted(wording[1:] for wording in fault) for fault in FAULTS
    )
    assert sum(map(len, groups.values())) == 90 * together
    assert all(point.label in group for point, group in groups.items())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["+The bass is good"], ["-The bass is bad"]),
        (["+The dark mode is great"], ["?Please add a dark mode"]),
        (["-The size is too small", "-The size isn't big enough"], ["-The size is too big"]),
        (["-The volume is too loud"], ["-The volume is too low", "-The volume is not loud"]),
        (["-There is too much bass"], ["-There is no bass"]),
    ],
)
def test_opposites_never_merge(reviews_of, one, other):
    for group in (groups := grouped(reviews_of(*([c] for c in (one + other) * 6))).values()):
        assert any(set(group) <= {clause[1:] for clause in side} for side in (one, other))
    assert sum(map(len, groups)) == 6 * len(one + other)


def test_verdicts_facts_and_the_products_noun_are_no_points(reviews_of):
    empty = [
        "+Love it",
        "+This kettle is great",
        "+Great kettle",
        "-Awful product!!!",
        "+Works well",
    ]
    empty += ["=The box is blue", '-"', "+Highly recommended"]
    groups = grouped(reviews_of(*([clause] for clause in [*empty, "-The kettle leaks"] * 5)))
    assert [(point.kind, point.label) for point in groups] == [("complaint", "The kettle leaks")]


def test_a_clause_that_praises_and_complains_has_no_point(reviews_of):
    reviews = reviews_of(*[["+Great sound for such a steep price"]] * 5)
    assert grouped(reviews)
    mixed = {"aspects": ("sound", "price"), "sentiments": ("positive", "negative")}
    assert not grouped([r._replace(opinions=[r.opinions[0]._replace(**mixed)]) for r in reviews])


def test_other_languages_use_their_pipelines_vectors(reviews_of):
    texts = ["-La cama era muy incómoda", "-El desayuno estaba siempre frío", "-Muy malo"]
    vectors = [b"\x7f\0\0", b"\0\x7f\0", b"\0\0\x7f"]
    reviews = [
        review._replace(opinions=[review.opinions[0]._replace(vector=vectors[n % 3])])
        for n, review in enumerate(reviews_of(*([text] for text in texts * 4)))
    ]
    assert {point.label for point in grouped(reviews, False)} == {text[1:] for text in texts[:2]}


WORDS = st.sampled_from(
    ["strap", "broke", "too", "big", "not", "small", "😡", "great", "日本", "\n"]
)
CLAUSES = st.builds(lambda s, w: s + " ".join(w), st.sampled_from("+-?="), st.lists(WORDS))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(CLAUSES, max_size=4), max_size=25))
def test_labels_are_verbatim_and_order_and_batches_change_nothing(reviews_of, clauses):
    reviews = reviews_of(*clauses)
    finder = find_points(reviews, StatementReader(True))
    assigned = finder.assign(reviews)
    assert find_points(reviews[::-1], StatementReader(True)).points == finder.points
    afresh = finder._replace(sampled={})
    assert [afresh.assign([review])[0] for review in reviews] == assigned
    for place, point in enumerate(finder.points):
        texts = [r.source.text for r, own in zip(reviews, assigned, strict=True) if place in own]
        assert len(texts) >= 3
        assert point.label and any(point.label in text for text in texts)


def test_b_cubed_on_a_worked_example():
    scores = b_cubed("xxxy", "aabb")
    assert (scores["precision"], scores["recall"]) == pytest.approx((2 / 3, 3 / 4))
