"""Finding points: the codebook that a run chooses, from model-written reviews.

What depends on the weights is scored over several cases. Each floor allows one more miss than the
bundled weights make.
"""

import itertools
import random

import pytest

import spacy_oposum
from spacy_oposum.evaluation.coded_points import passes_case
from spacy_oposum.evaluation.points import b_cubed
from spacy_oposum.metrics import set_f1

FAULTS = [
    ["The strap broke", "My strap snapped in a week", "The strap just broke", "Broken strap"],
    ["Delivery was late", "The delivery was very late", "It arrived a week late", "Late delivery"],
    ["The app keeps crashing", "The app crashes all the time", "App crashed again", "App crashes"],
    ["The lid leaks", "Water leaks from the lid", "Leaky lid", "The lid keeps leaking"],
    ["The staff were rude", "Very rude staff", "Staff were so impolite", "Such rude employees"],
]
NEW_FAULTS = [
    ["It gave me a rash", "I got an itchy rash from it", "My skin broke out in a rash"],
    ["The battery drains fast", "The battery runs out quickly", "Short battery life"],
    ["It smells of chemicals", "Strong chemical smell", "It has a chemical odour"],
    ["The fan is too loud", "Very noisy fan", "The fan makes a loud noise"],
]
NOTHING = ["Awful company", "Never buying from Zorvo again", "Love it", "I bought it for my uncle"]
LEAST_F1 = 0.75  # between a fault's rows and its point's, which may so lack one wording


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


def rows_with(texts, wordings):
    return {row for row, text in enumerate(texts, 1) if any(each in text for each in wordings)}


def missed(faults, texts, points):
    """The faults that none of the points, each a set of rows, stands for."""
    return [
        fault
        for fault in faults
        if not any(set_f1(rows, rows_with(texts, fault)) >= LEAST_F1 for rows in points)
    ]


def labels_of(nlp, texts):
    return [point.label for point in spacy_oposum.summarize(texts, pipeline=nlp).points]


def absent(words, labels):
    return [word for word in words if word.lower() not in " ".join(labels).lower()]


@pytest.fixture(scope="module")
def january(nlp, tmp_path_factory):
    texts, folder = reviews([*FAULTS, NOTHING], 120), tmp_path_factory.mktemp("january")
    return (
        texts,
        spacy_oposum.summarize(texts, pipeline=nlp, output=folder),
        folder / "codebook.yml",
    )


def test_most_faults_are_one_complaint_each(january):
    texts, report, _ = january
    found = members(report)
    complaints = [found[point.id] for point in report.points if point.kind == "complaint"]
    assert len(missed(FAULTS, texts, complaints)) <= 1
    assert len(found) <= len(FAULTS) + 1


def test_most_verdicts_are_in_no_point(january):
    texts, report, _ = january
    counted = set().union(*members(report).values())
    assert len([text for text in NOTHING if rows_with(texts, [text]) & counted]) <= 1


def test_a_company_that_every_review_names_seldom_gathers_a_point(nlp):
    rng = random.Random(0)
    idle = ["I joined {0} in May", "We have had {0} for years", "{0} is awful", "I like {0}"]
    forms = ["{1} at {0}", "{0}: {1}", "{1}"]
    failed = {}
    for company in ["British Gas", "Octopus Energy", "Pets Best", "Blue Apron"]:
        texts = [
            f"{rng.choice(idle)}. {rng.choice(forms)}".format(company, text)
            for text in reviews(FAULTS, 150)
        ]
        report = spacy_oposum.summarize(texts, pipeline=nlp)
        labels, lost = (
            [p.label for p in report.points],
            missed(FAULTS, texts, members(report).values()),
        )
        if company in " ".join(labels) or len(lost) > 1 or len(labels) > len(FAULTS) + 1:
            failed[company] = labels
    assert len(failed) <= 1, failed


def test_most_names_that_many_complain_about_are_points(nlp):
    names = ["Alexa", "Bluetooth", "Spotify", "Outlook"]
    forms = ["It does not work with {}", "The {} feature never works", "I cannot get {} to work"]
    named = [[form.format(name) for form in forms] for name in names]
    assert len(absent(names, labels_of(nlp, reviews([*FAULTS, *named], 180)))) <= 1


def test_most_faults_are_points_though_each_statement_of_them_names_the_company(nlp):
    rng = random.Random(0)
    idle = ["I joined Zorvo in May", "We have had Zorvo for years", "I moved to Zorvo last year"]
    named = [
        ["I was overcharged by Zorvo", "This month Zorvo overcharged me"],
        ["My emails were ignored by Zorvo", "Twice Zorvo ignored my emails"],
        ["My refund was refused by Zorvo", "Then Zorvo refused my refund"],
        ["My booking was cancelled by Zorvo", "Today Zorvo cancelled my booking"],
    ]
    texts = [f"{rng.choice(idle)}. {text}" for text in reviews([*FAULTS, *named], 120)]
    assert (
        len(missed(named, texts, members(spacy_oposum.summarize(texts, pipeline=nlp)).values()))
        <= 1
    )


def test_most_labels_keep_a_figure_that_their_reviews_share_and_none_a_stray_quote(nlp):
    shared = {
        "403": ["Login gives error 403", "I get error 403 at login"],
        "17": ["It will not install on iOS 17", "Installing fails on iOS 17"],
        "35": ["They charged a hidden $35 fee", "There is a hidden fee of $35"],
        "12": ["Page 12 is missing", "The manual is missing page 12"],
    }
    labels = labels_of(nlp, [f"“ {t} ”" for t in reviews([*FAULTS, *shared.values()], 120)])
    assert len(absent(shared, labels)) <= 1, labels
    assert not [label for label in labels if "“" in label or "”" in label]


def test_most_labels_do_without_fillers(nlp):
    plain = {
        "pixel": "Lots of dead pixels",
        "zip": "The zip gets stuck",
        "paint": "The paint peels off",
        "seat": "The seat wobbles",
        "screw": "Screws were missing",
        "blade": "The blade is blunt",
    }
    faults = [[f"{text} also", text, f"Also {text.lower()}"] for text in plain.values()]
    labels = labels_of(nlp, reviews([*FAULTS, *faults], 150))
    tidy = [label for label in labels if "also" not in label.lower()]
    assert len(absent(plain, tidy)) <= 3, labels  # the bundled weights miss two


def test_a_list_of_faults_mostly_counts_under_each_and_is_no_point(nlp):
    lists = [
        ["dirty bathroom", "cold food", "rude waiter"],
        ["noisy room", "slow wifi", "hard bed"],
        ["blurry camera", "weak battery", "quiet speaker"],
        ["stale bread", "bitter coffee", "sticky table"],
    ]
    forms = ["The {1} was {0}.", "Very {0} {1}.", "Such a {0} {1}.", "Our {1} was really {0}."]
    failed = []
    for faults in lists:
        texts = [form.format(*fault.split()) for fault in faults for form in forms]
        texts += map(", ".join, itertools.permutations(faults))
        found = members(spacy_oposum.summarize(texts, pipeline=nlp)).values()
        if len(found) != len(faults) or missed([f.split()[1:] for f in faults], texts, found):
            failed.append(faults)
    assert len(failed) <= 1, failed


def test_the_codebook_passed_back_gives_the_same_points_and_no_more(nlp, january):
    texts, report, codebook = january
    again = spacy_oposum.summarize(texts, pipeline=nlp, codebook=codebook)
    assert members(again) == members(report)


def test_next_month_keeps_past_counts_and_marks_what_is_new(nlp, january):
    texts, report, codebook = january
    both = [*texts, *reviews([*FAULTS, *NEW_FAULTS], 90, seed=1)]
    later = spacy_oposum.summarize(both, pipeline=nlp, codebook=codebook)
    past = {id: {row for row in rows if row <= len(texts)} for id, rows in members(later).items()}
    assert {id: rows for id, rows in past.items() if rows} == members(report)
    known = {point.id for point in report.points}
    assert all(point.new == (point.id not in known) for point in later.points)
    new = [rows for id, rows in members(later).items() if id not in known]
    assert len(missed(NEW_FAULTS, both, new)) <= 1
    assert len(new) <= len(NEW_FAULTS) + 1


def test_measures_on_worked_examples():
    scores = b_cubed("xxxy", "aabb")
    assert (scores["precision"], scores["recall"]) == pytest.approx((2 / 3, 3 / 4))
    expected = {"groups": [[1, 2]], "none": [3]}
    assert passes_case([{1, 2}, {4}], expected)
    assert not passes_case([{1, 2, 4}], expected)
    assert not passes_case([{1, 2}, {3}], expected)
