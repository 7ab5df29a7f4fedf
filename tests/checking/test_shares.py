import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_oposum.evaluation.checking import interval_trials
from spacy_oposum.findings.corrected import corrected_shares


def test_the_share_weighs_each_answers_checked_rate_by_all_the_reviews():
    counted = np.repeat(np.arange(1000) < 200, 2).reshape(-1, 1, 2)
    places = [*range(10), *range(500, 600)]
    said = np.repeat(np.isin(places, [*range(8), *range(500, 505)]), 2).reshape(-1, 1, 2)
    share = corrected_shares(["sound"], counted, places, said).aspects[0]
    assert (share.precision, share.recall, share.counted) == (8 / 10, 8 / 13, 0.2)
    assert share.share == pytest.approx(0.2 * 8 / 10 + 0.8 * 5 / 100)


@given(st.lists(st.tuples(*[st.booleans()] * 4), min_size=1, max_size=60), st.integers(1, 60))
def test_the_interval_holds_the_share_and_closes_when_all_are_checked(rows, size):
    counted, said = np.array(rows).reshape(-1, 2, 1, 2).swapaxes(0, 1)
    places = list(range(len(rows)))[:size]
    shares = corrected_shares(["sound"], counted, places, said[places]).aspects
    for share, true in zip(shares, said.mean(0)[0], strict=True):
        assert 0 <= share.low <= share.share <= share.high <= 1
        assert size < len(rows) or share.low == share.high == true


def test_intervals_cover_rare_shares_too_and_beat_the_sheet_alone():
    rng = np.random.default_rng(0)
    true = np.array([[0.002, 0.005], [0.01, 0.02], [0.05, 0.1], [0.3, 0.6]])
    said = rng.random((5000, *true.shape)) < true
    counted = rng.random(said.shape) < np.where(said, 0.7, 0.2 * true)
    _, coverage, width, alone = interval_trials(counted, said).T
    assert coverage.min() >= 0.85
    assert width.mean() < alone.mean()


def test_false_alarms_that_the_sample_missed_do_not_lift_the_lower_end():
    said = np.repeat(np.arange(1600) == 0, 2).reshape(-1, 1, 2)
    places, alarms = list(range(200)), np.repeat(np.arange(1600) > 1590, 2).reshape(said.shape)
    lows = [
        corrected_shares(["sound"], counted, places, said[places]).aspects[0].low
        for counted in (alarms, np.zeros_like(said))
    ]
    assert lows[0] == lows[1]
