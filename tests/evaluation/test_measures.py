from math import isclose

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from spacy_oposum import metrics
from spacy_oposum.evaluation import baselines
from spacy_oposum.evaluation.opinosis import opinosis_summary
from spacy_oposum.evaluation.rouge import annotator_rouge, rouge
from spacy_oposum.evaluation.statistics import mean_kappa, paired_bootstrap

clause = st.lists(
    st.sampled_from(["the", "sound", "is", "good", "bad", "battery", "very"]), min_size=1
)
reviews = st.lists(st.lists(clause.map(" ".join), min_size=1, max_size=3), min_size=1, max_size=3)


def test_aspect_f1_with_several_gold_labels():
    predicted, gold = ["a", "b", "b", "a"], [["b", "a"], ["b"], ["a", "c"], ["a"]]
    assert metrics.aspect_micro_f1(predicted, gold) == 2 * 3 / (4 + 6)
    # The first counts under a, and so does the third: a has P 1, R 2/3; b has P 1/2, R 1.
    assert isclose(metrics.aspect_macro_f1(predicted, gold), (0.8 + 2 / 3) / 2)


def test_boundary_f1_is_pooled_over_documents():
    assert metrics.boundary_f1([[0, 4], [0]], [[0, 5], [0, 2, 7]]) == 2 * 2 / (3 + 5)


def test_ranking_is_scored_against_each_annotator():
    votes = [[1, 0], [0, 0], [1, 0], [0, 0], [0, 0], [0, 1]]
    average, at_five = metrics.ranking_scores([6, 5, 4, 3, 2, 1], votes)
    assert isclose(average, ((1 + 2 / 3) / 2 + 1 / 6) / 2)
    assert isclose(at_five, (2 / 5 + 0) / 2)


@given(st.lists(st.booleans(), min_size=2, max_size=20).filter(any), st.integers(0, 99))
def test_average_precision_agrees_with_scikit_learn(votes, seed):
    scores = np.random.default_rng(seed).random(len(votes))
    ours, _ = metrics.ranking_scores(scores, [[vote] for vote in votes])
    assert isclose(ours, average_precision_score(votes, scores))


def test_tied_scores_gain_nothing_from_the_order_of_the_text():
    assert metrics.ranking_scores([0] * 100, [[1]] * 5 + [[0]] * 95)[1] < 0.5


def test_thresholds_come_from_the_other_folds():
    gold = np.tile([-1, 0, 1], 30)
    reviews = np.repeat(np.arange(30), 3)
    polarities = gold * 0.1 + 0.5
    assert (metrics.cross_validated_classes(polarities, gold, reviews) == gold).all()
    polarities[reviews % 10 == 0] += 5
    classes = metrics.cross_validated_classes(polarities, gold, reviews)
    assert (classes[reviews % 10 == 0] == 1).all()


def test_rouge_pools_counts_and_stems():
    scores = rouge("Speakers buzz\nloudly", ["the speaker buzzes", "loudly it hums all day"])
    assert isclose(scores["ROUGE-1"], 2 * (2 + 1) / (2 * 3 + 3 + 5))
    assert isclose(scores["ROUGE-2"], 2 * 1 / (2 * 2 + 2 + 4))
    assert rouge("c d\na b", ["a b\nc d"])["ROUGE-L"] == 1
    assert rouge("", ["a b"]) == {"ROUGE-1": 0, "ROUGE-2": 0, "ROUGE-L": 0}
    assert isclose(annotator_rouge(["a b", "a b", "c d"])["ROUGE-1"], (0.5 + 0.5 + 0) / 3)


def test_bootstrap_tells_a_steady_gain_from_noise():
    rival = np.random.default_rng(1).random(40)
    assert paired_bootstrap(rival + 0.01, rival) < 0.001
    assert 0.3 < paired_bootstrap(rival[::-1], rival) < 0.7
    assert paired_bootstrap(rival, rival) == 1


def test_kappa_is_the_mean_over_pairs():
    # The first two agree on 3 of 4 where chance gives 2, and the third copies the first.
    assert isclose(mean_kappa([[1, 1, 1], [1, 0, 1], [0, 0, 0], [0, 0, 0]]), (0.5 + 1 + 0.5) / 3)


@pytest.mark.parametrize("name", ["random", "lead", "sumbasic", "lexrank"])
@given(reviews, st.integers(0, 20))
def test_extractive_baselines_quote_within_the_budget(name, reviews, budget):
    summary = getattr(baselines, f"{name}_summary")(reviews, budget)
    assert len(summary.split()) <= budget
    assert set(summary.splitlines()) <= {clause for review in reviews for clause in review}


def test_lead_takes_each_review_in_turn():
    assert baselines.lead_summary([["a b", "c"], ["d", "e"]], 4) == "a b\nd\nc"


@pytest.mark.parametrize("summarize", [baselines.sumbasic_summary, baselines.lexrank_summary])
def test_frequency_baselines_prefer_what_is_often_said(summarize):
    clauses = ["red cable", "deep tones", "deep bass", "bass rumbles", "box torn", "bass hums"]
    assert "bass" in summarize([clauses], 2)


def test_opinosis_stitches_paths_and_takes_groups_in_turn():
    sound = ["The sound is clear.", "the sound is loud", "The sound is clear!"]
    lines = opinosis_summary([sound, ["battery dies quickly"]], 30).splitlines()
    assert lines == ["the sound is clear and loud", "battery dies quickly"]
