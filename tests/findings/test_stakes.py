"""Stars at stake, on simulated reviews whose truth is known."""

import numpy as np
import pytest

from spacy_oposum.findings.figures import overall_figures
from spacy_oposum.findings.stakes import stars_at_stake


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def overall(mentions):
    return overall_figures(mentions, stars_at_stake(mentions))


def stakes(mentions):
    return [point.stars_at_stake for point in sorted(overall(mentions).points())]


def test_stakes_are_the_known_effects_and_a_bystander_has_none(mentions_of, rng):
    said = rng.random((4000, 3)) < [0.2, 0.3, 0.02]
    said[:, 2] |= said[:, 0] & (rng.random(4000) < 0.7)  # said with the first, but harmless
    stars = 4.6 - said @ [2, 0.5, 0] + rng.uniform(-0.4, 0.4, 4000)
    mentions = mentions_of(said, stars=stars)
    assert stakes(mentions) == pytest.approx([0.4, 0.15, 0], abs=0.025)
    mean = overall(mentions).point(0).stars
    assert mean == pytest.approx(stars[said[:, 0]].mean(), abs=1e-6)


def test_naming_a_point_that_was_found_too_halves_neither(mentions_of, rng):
    found = rng.random((4000, 2)) < 0.2
    stars = 4.6 - found @ [2, 1] + rng.uniform(-0.4, 0.4, 4000)
    with_named = stakes(mentions_of(found[:, [0, 1, 0]], stars=stars, named=[2]))
    assert with_named[:2] == stakes(mentions_of(found, stars=stars))
    assert with_named[2] == pytest.approx(with_named[0], abs=0.01)


def test_a_product_has_its_own_effect_unless_it_has_few_reviews(mentions_of, rng):
    products = np.repeat(["A", "B", "few"], [2000, 2000, 2])
    said = rng.random((4002, 1)) < np.where(products == "A", 0.1, 0.4)[:, None]
    said[-2:, 0] = True, False
    stars = np.where(products == "A", 5 - 2 * said[:, 0], 3 - 0.5 * said[:, 0])
    stars[-2:] = 3
    found = stars_at_stake(mentions_of(said, stars=stars, products=products))
    assert found.toarray()[:2, 0] == pytest.approx([0.2, 0.2], abs=0.025)
    assert 0.3 < found[2, 0] < 1


def test_a_copy_under_another_product_is_at_stake_once(mentions_of):
    """B shows all of A's reviews, and as many of its own, which have another complaint."""
    said = np.zeros((1500, 2), bool)
    said[:100, 0] = said[500:600, 0] = said[1000:1100, 1] = True
    columns = {"products": [*"A" * 500, *"B" * 1000], "originals": np.r_[:500, :500, 1000:1500]}
    mentions = mentions_of(said, stars=5 - 2 * said.any(1), **columns)
    assert stakes(mentions) == pytest.approx([0.2, 0.2], abs=0.01)


def test_nothing_is_at_stake_without_ratings_or_where_no_rated_review_complains(mentions_of):
    said = np.array([[False], [False], [True]])
    assert stakes(mentions_of(said)) == [None]
    assert stakes(mentions_of(said, stars=[5, 4, None])) == [0]
