"""Stars at stake, changes and segments, on simulated reviews whose truth is known."""

import numpy as np
import pytest

from spacy_oposum.findings.changes import find_changes
from spacy_oposum.findings.products import ProductFigures
from spacy_oposum.findings.segments import find_segments
from spacy_oposum.findings.stakes import stars_at_stake

MONTHS = [f"2025-{month:02}" for month in range(1, 13)]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_stakes_are_the_known_effects_and_a_bystander_has_none(mentions_of, rng):
    said = rng.random((4000, 3)) < [0.2, 0.3, 0.02]
    said[:, 2] |= said[:, 0] & (rng.random(4000) < 0.7)  # said with the first, but harmless
    stars = 4.6 - said @ [2, 0.5, 0] + rng.uniform(-0.4, 0.4, 4000)
    overall = ProductFigures(mentions_of(said, stars.tolist())).overall()
    expected = pytest.approx([0.4, 0.15, 0], abs=0.025)
    assert [point.stars_at_stake for point in sorted(overall.points())] == expected
    columns = [overall.subjects.column[f"a{n}", "complaint"] for n in range(3)]
    assert list(map(overall.stake, columns)) == expected
    assert overall.mean_stars(0) == pytest.approx(stars[said[:, 0]].mean(), abs=0.005)


def test_a_product_has_its_own_effect_unless_it_has_few_reviews(mentions_of, rng):
    products = np.repeat(["A", "B", "few"], [2000, 2000, 2])
    said = rng.random((4002, 1)) < np.where(products == "A", 0.1, 0.4)[:, None]
    said[-2:, 0] = True, False
    stars = np.where(products == "A", 5 - 2 * said[:, 0], 3 - 0.5 * said[:, 0])
    stars[-2:] = 3
    stakes = stars_at_stake(mentions_of(said, stars.tolist(), products=products.tolist()))
    assert stakes.toarray()[:2, 0] == pytest.approx([0.2, 0.2], abs=0.025)
    assert 0.3 < stakes[2, 0] < 1


def test_without_ratings_or_dates_there_are_no_stakes_or_changes(mentions_of, rng):
    mentions = mentions_of(rng.random((100, 2)) < 0.3)
    points = ProductFigures(mentions).overall().points()
    assert [(point.stars, point.stars_at_stake) for point in points] == [(None, None)] * 2
    assert find_changes(mentions) == []


def test_a_new_complaint_is_found_and_shuffled_dates_give_none(mentions_of, rng):
    months = np.concatenate([rng.choice(MONTHS[:9], 2400), rng.choice(MONTHS[9:], 800)])
    said = rng.random((3200, 30)) < np.geomspace(0.2, 0.003, 30)
    said[:, 7] = False
    said[rng.choice(range(2400, 3200), 40, replace=False), 7] = True
    products = rng.choice(["A", "B", "C"], 3200).tolist()
    first, *_ = changes = find_changes(mentions_of(said, None, months.tolist(), products))
    assert first == (None, "p7", None, "complaint", "2025-10", 0, 0.05)
    assert {change.point or change.aspect for change in changes} == {"p7", "a7"}
    shuffles = (rng.permutation(months).tolist() for _ in range(20))
    assert sum(bool(find_changes(mentions_of(said, None, s, products))) for s in shuffles) <= 2


def test_a_fall_in_one_product_is_its_own_despite_stray_dates(mentions_of, rng):
    months, products = rng.choice(MONTHS, 1200), np.tile(["A", "B"], 600)
    said = rng.random(1200) < np.where((products == "B") & (months < "2025-05"), 0.6, 0.1)
    dates = [None, "2042-01", *months.tolist()[2:]]
    first, *rest = find_changes(mentions_of(said[:, None], None, dates, products.tolist()))
    assert (first.product, first.since) == ("B", "2025-05")
    assert (first.before, first.after) == pytest.approx((0.6, 0.1), abs=0.08)
    assert "A" not in {change.product for change in rest}


def test_segments_differ_only_where_they_really_do(mentions_of, rng):
    versions = rng.choice(["3.0", "3.1"], 1500, p=[0.7, 0.3])
    said = rng.random((1500, 12)) < 0.1
    said[:, 4] |= (versions == "3.1") & (rng.random(1500) < 0.2)
    old, new = find_segments(mentions_of(said, segments=versions.tolist()))
    own = said[versions == "3.1", 4]
    assert (new.column, new.value, new.reviews) == ("version", "3.1", len(own))
    assert new.aspects["a4"].negative == new.points[0].reviews == own.sum()
    assert [d.point or d.aspect for d in new.differences] == ["p4", "a4"]
    assert new.differences[0].share == old.differences[0].others == own.mean()


def test_nothing_is_at_stake_where_no_rated_review_complains(mentions_of):
    said = np.array([[False], [False], [True]])
    assert stars_at_stake(mentions_of(said, [5, 4, None])).nnz == 0
