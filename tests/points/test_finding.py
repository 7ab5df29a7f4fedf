"""Finding points: the codebook that a run chooses."""

import itertools
import random

import pytest

import spacy_oposum
from spacy_oposum.evaluation.coded_points import passes_case
from spacy_oposum.evaluation.points import b_cubed

FAULTS = [
    ["The strap broke", "My strap snapped in a week", "The strap just broke", "Broken strap"],
    ["Delivery was late", "The delivery was very late", "It arrived a week late", "Late delivery"],
    ["The app keeps crashing", "The app crashes all the time", "App crashed again"],
]
NEW_FAULT = ["It gave me a rash", "I got an itchy rash from it", "My skin broke out in a rash"]
NOTHING = ["Awful company", "Never buying from Zorvo again", "Love it", "I bought it for my uncle"]


@pytest.fixture(scope="module")
def nlp():
    return spacy_oposum.load("fast")


def reviews(faults, count, seed=0):
    rng = random.Random(seed)
    wordings = (rng.choice(rng.choice(faults)) for _ in range(count))
    return [f"{text}. Order {seed}{number}." for number, text in enumerate(wordings)]


def members(report):
    """Each point's rows."""
    clauses = report.to_frame("opinions").dropna(subset="points")
    rows = {point.id: set() for point in report.points}
    for row, ids in zip(clauses["row"], clauses["points"], strict=True):
        for id in filter(None, ids.split("|")):
            rows[id].add(row)
    return rows


@pytest.fixture(scope="module")
def january(nlp, tmp_path_factory):
    texts, folder = reviews([*FAULTS, NOTHING], 120), tmp_path_factory.mktemp("january")
    return (
        texts,
        spacy_oposum.summarize(texts, pipeline=nlp, output=folder),
        folder / "codebook.yml",
    )


def test_each_fault_is_one_point_and_verdicts_are_none(january):
    texts, report, _ = january
    found = members(report)
    assert [point.kind for point in report.points] == ["complaint"] * len(FAULTS)
    for fault in FAULTS:
        right = {row for row, text in enumerate(texts, 1) if text.partition(".")[0] in fault}
        assert right in found.values()


@pytest.mark.parametrize("company", ["British Gas", "Octopus Energy", "Pets Best", "Blue Apron"])
def test_a_company_that_every_review_names_gathers_no_point(nlp, company):
    rng = random.Random(0)
    idle = ["I joined {0} in May", "We have had {0} for years", "{0} is awful", "I like {0}"]
    forms = ["{1} at {0}", "{0}: {1}", "{1}"]
    faults = [rng.choice(FAULTS) for _ in range(150)]
    texts = [
        f"{rng.choice(idle)}. {rng.choice(forms)}. Order {number}.".format(
            company, rng.choice(fault)
        )
        for number, fault in enumerate(faults)
    ]
    report = spacy_oposum.summarize(texts, pipeline=nlp)
    assert len(report.points) == len(FAULTS)
    assert not [point.label for point in report.points if company in point.label]
    for rows in members(report).values():
        assert len({id(faults[row - 1]) for row in rows}) == 1


@pytest.mark.parametrize("name", ["Alexa", "Bluetooth"])
def test_a_name_that_many_complain_about_is_a_point(nlp, name):
    rng = random.Random(0)
    forms = ["It does not work with {}", "The {} feature never works", "I cannot get {} to work"]
    named = [rng.choice(forms).format(name) for _ in range(30)]
    others = [rng.choice(rng.choice(FAULTS)) for _ in range(120)]
    texts = [f"{text}. Order {number}." for number, text in enumerate(named + others)]
    report = spacy_oposum.summarize(texts, pipeline=nlp)
    assert [point for point in report.points if name in point.label]


def test_a_fault_is_a_point_though_each_statement_of_it_names_the_company(nlp):
    rng = random.Random(0)
    idle = ["I joined Zorvo in May", "We have had Zorvo for years", "I moved to Zorvo last year"]
    named = ["I was overcharged by Zorvo", "This month Zorvo overcharged me"]
    texts = [f"{rng.choice(idle)}. {text}" for text in reviews([*FAULTS, named], 80)]
    report = spacy_oposum.summarize(texts, pipeline=nlp)
    assert [point for point in report.points if "overcharged" in point.label.lower()]


def test_a_label_keeps_a_figure_that_its_reviews_share_and_no_stray_quotes(nlp):
    shared = ["Login gives error 403", "I get error 403 at login"]
    texts = [f"“ {text} ”" for text in reviews([*FAULTS, shared], 80)]
    labels = [point.label for point in spacy_oposum.summarize(texts, pipeline=nlp).points]
    assert any("403" in label for label in labels)
    assert not [label for label in labels if "“" in label or "”" in label]


def test_a_label_does_without_fillers(nlp):
    wordings = ["Lots of dead pixels also", "Lots of dead pixels", "Also lots of dead pixels"]
    report = spacy_oposum.summarize(reviews([*FAULTS, wordings], 120), pipeline=nlp)
    assert [p.label for p in report.points if "pixels" in p.label] == ["Lots of dead pixels"]


def test_a_list_of_faults_counts_under_each_and_is_no_point(nlp):
    faults = [("dirty", "bathroom"), ("cold", "food"), ("rude", "waiter")]
    forms = ["The {1} was {0}.", "Very {0} {1}.", "Such a {0} {1}.", "Our {1} was really {0}."]
    texts = [form.format(*fault) for fault in faults for form in forms]
    texts += [", ".join(map(" ".join, order)) for order in itertools.permutations(faults)]
    expected = [[n for n, text in enumerate(texts, 1) if noun in text] for _, noun in faults]
    found = members(spacy_oposum.summarize(texts, pipeline=nlp))
    assert sorted(map(sorted, found.values())) == expected


def test_the_codebook_passed_back_gives_the_same_points_and_no_more(nlp, january):
    texts, report, codebook = january
    again = spacy_oposum.summarize(texts, pipeline=nlp, codebook=codebook)
    assert members(again) == members(report)


def test_next_month_keeps_past_counts_and_marks_what_is_new(nlp, january):
    texts, report, codebook = january
    both = [*texts, *reviews([*FAULTS, NEW_FAULT], 60, seed=1)]
    later = spacy_oposum.summarize(both, pipeline=nlp, codebook=codebook)
    past = {id: {row for row in rows if row <= len(texts)} for id, rows in members(later).items()}
    assert {id: rows for id, rows in past.items() if rows} == members(report)
    [new] = [point for point in later.points if point.new]
    assert "rash" in new.label.lower()


def test_measures_on_worked_examples():
    scores = b_cubed("xxxy", "aabb")
    assert (scores["precision"], scores["recall"]) == pytest.approx((2 / 3, 3 / 4))
    expected = {"groups": [[1, 2]], "none": [3]}
    assert passes_case([{1, 2}, {4}], expected)
    assert not passes_case([{1, 2, 4}], expected)
    assert not passes_case([{1, 2}, {3}], expected)
