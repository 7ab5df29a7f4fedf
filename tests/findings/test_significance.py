"""Changes and differences, on simulated reviews whose truth is known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import false_discovery_control, fisher_exact

from spacy_oposum.findings import significance
from spacy_oposum.findings.changes import find_changes
from spacy_oposum.findings.drift import find_drift
from spacy_oposum.findings.figures import overall_figures
from spacy_oposum.findings.segments import find_segments
from spacy_oposum.findings.significance import Compared, Comparison, cutoff
from spacy_oposum.findings.stakes import stars_at_stake

REVIEWS, POINTS, PRODUCTS, RUNS = 1600, 20, 4, 20
CONFOUNDERS = ["none", "copies", "longer", "mix"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def simulated(confounder, seed, planted=False):
    """A year in which no clause of any product grows likelier to make a point.

    `planted` adds a clause with the last point to a tenth of the last three months' reviews.
    """
    rng = np.random.default_rng(seed)
    months, products = rng.integers(12, size=REVIEWS), rng.integers(PRODUCTS, size=REVIEWS)
    if confounder == "mix":  # most reviews of half the products come late
        late = rng.random(REVIEWS) < np.where(products % 2, 0.9, 0.1)
        months = months % 6 + 6 * late
    typical = 3 * 1.12**months if confounder == "longer" else 5
    clauses = np.ceil(typical * rng.lognormal(0, 0.6, REVIEWS)).astype(int)
    rates = np.geomspace(0.04, 0.002, POINTS) * rng.lognormal(0, 0.3, (PRODUCTS, POINTS))
    rates[1::2] *= rng.lognormal(0, 0.6, POINTS)
    said = rng.binomial(clauses[:, None], rates[products].clip(0, 1)) > 0
    new = planted & (months >= 9) & (rng.random(REVIEWS) < 0.1)
    said[:, -1] = new | said[:, -1]
    rows, colours = np.arange(REVIEWS), 0
    if confounder == "copies":
        rows, colours = rows.repeat(3), np.tile(np.arange(3), REVIEWS)
    return {
        "said": said[rows],
        "months": months[rows],
        "products": (4 * products[rows] + colours).astype(str),
        "segments": np.where(months[rows] < 9, "old", "new"),
        "clauses": (clauses + new)[rows],
        "originals": rows.searchsorted(rows),
    }


def findings(mentions):
    """The points of the changes, and of the differences."""
    segments = find_segments(mentions).found
    differences = [d.point for s in segments for d in s.differences if d.share > d.others]
    return [change.point for change in find_changes(mentions).found], differences


@pytest.mark.parametrize("confounder", CONFOUNDERS)
def test_where_nothing_changes_next_to_nothing_is_reported(mentions_of, confounder):
    runs = [mentions_of(**simulated(confounder, seed)) for seed in range(RUNS)]
    for of_one_kind in zip(*map(findings, runs), strict=True):
        assert np.mean([bool(found) for found in of_one_kind]) <= 0.1  # 5%, within 20 runs' error
    drifts = list(map(find_drift, runs))
    assert {bool(drift.lengths) for drift in drifts} == {confounder == "longer"}
    assert {drift.mix_moved for drift in drifts} == {confounder == "mix"}


@pytest.mark.parametrize("confounder", CONFOUNDERS[1:])
def test_the_simulated_confounders_mislead_a_test_that_ignores_them(mentions_of, confounder):
    blind = {"products": None, "clauses": 1, "originals": None}
    changes, _ = findings(mentions_of(**simulated(confounder, 0) | blind))
    assert len(changes) >= 3


@pytest.mark.parametrize("confounder", CONFOUNDERS)
def test_a_planted_change_is_found_and_little_else(mentions_of, confounder):
    runs = [findings(mentions_of(**simulated(confounder, seed, True))) for seed in range(10)]
    planted = f"p{POINTS - 1}"
    for of_one_kind in zip(*runs, strict=True):
        assert np.mean([planted in found[:3] for found in of_one_kind]) >= 0.8
        false = [sum(p != planted for p in found) / max(len(found), 1) for found in of_one_kind]
        assert np.mean(false) <= 0.1


def test_a_rise_is_found_where_it_is_all_that_makes_reviews_longer(mentions_of, rng):
    months = rng.integers(12, size=600)
    long = (months >= 6) & (rng.random(600) < 0.2)
    said = np.column_stack([long | (rng.random(600) < 0.05), rng.random(600) < 0.3])
    [change] = find_changes(mentions_of(said, months=months, clauses=1 + 7 * long)).found
    assert (change.point, change.shape, change.since) == ("p0", "rise", "2020-07")


def test_small_real_differences_let_no_false_ones_through(rng, differing):
    """They would raise the cutoff if the least ratio came after it."""
    in_group, same = np.arange(40_000) < 20_000, np.zeros(40_000, int)
    ratios = np.repeat([1.1, 1, 2], [60, 120, 5])
    rates = np.repeat([0.3, 0.002, 0.01], [60, 120, 5])
    false = []
    for _ in range(3):
        said = rng.random((40_000, 185), "f4") < np.where(in_group[:, None], rates * ratios, rates)
        found = differing(said, in_group, same, same, same + 1)
        assert found[ratios == 2].all()
        false.append(found[ratios < 2].sum() / found.sum())
    assert np.mean(false) <= 0.1


def series(mentions_of, rng, shares, size=150):
    months = np.arange(len(shares)).repeat(size)
    said = rng.random(len(months)) < np.repeat(shares, size)
    found = find_changes(mentions_of(said[:, None], months=months)).found
    for change in found:  # both shares can be counted again from the months that it names
        dates = np.array([f"{2020 + m // 12}-{m % 12 + 1:02}" for m in months])
        inside = (dates >= change.since) & (dates <= change.until)
        baseline = (dates >= change.baseline_from) & (dates <= change.baseline_to) & ~inside
        shares = said[baseline].mean(), said[inside].mean()
        assert (change.before, change.after) == pytest.approx(shares)
    return [(change.shape, change.since, change.until) for change in found]


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        (
            [0.5] * 12 + [0.05] * 24 + [0.2] * 12,
            [("rise", "2023-01", "2023-12"), ("fall", "2021-01", "2022-12")],
        ),
        ([0.01] * 5 + [0.3] + [0.01] * 6, [("spike", "2020-06", "2020-06")]),
        ([0.05] * 30 + [0.25] * 2 + [0.05] * 28, [("spike", "2022-07", "2022-08")]),
        ([0.02] * 11 + [0.2], [("rise", "2020-12", "2020-12")]),
        (
            [0.02] * 4 + [0.3] * 6 + [0.02] * 4,
            [("fall", "2020-11", "2021-02"), ("rise", "2020-05", "2020-10")],
        ),
    ],
)
def test_changes_come_latest_first_in_their_own_shapes(mentions_of, rng, shares, expected):
    assert series(mentions_of, rng, shares) == expected


def test_a_fall_in_one_product_is_its_own(mentions_of, rng):
    months, products = rng.integers(12, size=1200), np.tile(["A", "B"], 600)
    said = rng.random(1200) < np.where((products == "B") & (months < 4), 0.6, 0.1)
    dates = [None, *months.tolist()[1:]]
    changes = find_changes(mentions_of(said[:, None], months=dates, products=products))
    first = changes.found[0]
    assert (first.product, first.shape, first.since) == ("B", "fall", "2020-05")
    assert {change.product for change in changes.found} == {"B", None}
    assert changes.tested == {"A", "B", None}


@pytest.mark.parametrize("months", [None, 3, [0] * 190 + [1] * 10, [None] * 170 + [0, 1] * 15])
def test_too_few_dates_are_no_test(mentions_of, rng, months):
    assert find_changes(mentions_of(rng.random((200, 2)) < 0.3, months=months)) == ([], set())


def test_segments_differ_only_where_they_really_do(mentions_of, rng):
    versions = rng.choice(["3.0", "3.1"], 1500, p=[0.7, 0.3])
    said = rng.random((1500, 12)) < 0.1
    said[:, 4] |= (versions == "3.1") & (rng.random(1500) < 0.2)
    (old, new), untested = find_segments(mentions_of(said, segments=versions))
    own = said[versions == "3.1", 4]
    assert (new.column, new.value, new.reviews, untested) == ("version", "3.1", len(own), [])
    assert new.points[0].reviews == own.sum()
    assert [d.point for d in new.differences] == ["p4"]
    assert new.differences[0].share == old.differences[0].others == own.mean()
    assert find_segments(mentions_of(said, segments=versions, products=versions)).untested


def test_a_copy_counts_once_for_all_products_and_once_in_each_segment(mentions_of):
    said = np.array([[1], [1], [1], [0]], bool)
    columns = {"products": [*"ABCA"], "segments": [*"xxyy"], "originals": [0, 0, 0, 3]}
    mentions = mentions_of(said, stars=[1, 1, 1, 5], **columns)
    overall = overall_figures(mentions, stars_at_stake(mentions))
    assert (overall.reviews, overall.stars, overall.point(0).reviews) == (2, 3, 1)
    segments = find_segments(mentions).found
    assert [(s.value, s.reviews, s.points[0].reviews) for s in segments] == [
        ("y", 2, 1),
        ("x", 1, 1),
    ]


def p_value(said, in_group, products):
    same = np.zeros(len(said), int)
    reviews = Compared(csr_array(said[:, None].astype(int)), products, same, same + 1)
    return (
        Comparison(reviews, in_group.astype(int), 2)
        .contrast([0], np.array([[0, 1]]))
        .p_values()
        .item()
    )


@pytest.mark.parametrize("block", [1, 1_000_000])
def test_with_many_reviews_it_is_the_cochran_mantel_haenszel_test(rng, monkeypatch, block):
    tables = pytest.importorskip("statsmodels.stats.contingency_tables")
    monkeypatch.setattr(significance, "_BLOCK_VALUES", block)
    products = rng.integers(5, size=3000)
    in_group = rng.random(3000) < 0.3 + 0.1 * products
    said = rng.random(3000) < (0.05 + 0.03 * products) * np.where(in_group, 1.4, 1)
    counts = np.zeros((2, 2, 5))
    np.add.at(counts, (in_group.astype(int), said.astype(int), products), 1)
    theirs = tables.StratifiedTable(counts).test_null_odds(correction=True).pvalue
    assert np.log(p_value(said, in_group, products)) == pytest.approx(np.log(theirs), rel=0.05)


@pytest.mark.parametrize(("own", "others"), [(2, 8), (3, 3), (5, 0), (6, 30)])
def test_with_a_handful_it_is_close_to_fishers(own, others):
    place = np.arange(3000)
    said = (place < own) | (place >= 3000 - others)
    exact = fisher_exact([[own, 40 - own], [others, 2960 - others]], "greater").pvalue
    assert 0.5 < p_value(said, place < 40, place * 0) / (2 * exact) < 2


@given(st.lists(st.floats(0, 0.2), max_size=20))
def test_the_cutoff_is_benjamini_and_hochbergs(values):
    p = np.array(values)
    assert (p <= cutoff(p)).tolist() == (false_discovery_control(p) <= 0.05).tolist()
