import pytest
import spacy
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_oposum.errors import OposumError
from spacy_oposum.training.opinions import read_opinions

TEXT = "We found the old pool very clean and the bar dear"
POOL = ("We", "the old pool", "very clean", "Positive", "Strong")
BAR = ("", "the bar", "dear", "Negative", "Standard")


@pytest.fixture
def score(semeval):
    def compare(predicted, gold):
        vocab = Vocab()
        docs = [read_opinions(semeval([(TEXT, o)]), vocab)["s0"] for o in (predicted, gold)]
        return registry.scorers.get("spacy_oposum.OpinionScorer.v1")()([Example(*docs)])

    return compare


def test_graph_f1_credits_the_share_of_own_tokens(score):
    scores = score([("We", "pool", "clean and", "Positive", "Standard")], [POOL, BAR])
    precision, recall = (1 + 1 + 1 / 2) / 3, (1 + 1 / 3 + 1 / 2) / 3 / 2
    assert scores["opinions_p"] == pytest.approx(precision)
    assert scores["opinions_r"] == pytest.approx(recall)
    assert scores["opinions_f"] == pytest.approx(2 / (1 / precision + 1 / recall))


@pytest.mark.parametrize(
    "predicted",
    [[], [("", *POOL[1:])], [(*POOL[:3], "Negative", "Strong")], [("We", "bar", *POOL[2:])]],
)
def test_a_tuple_needs_the_polarity_and_all_three_roles(score, predicted):
    assert score(predicted, [POOL])["opinions_f"] == 0


def test_tag_f1_is_weighted_by_gold_support(score):
    scores = score(
        [("We found", "the old", "very clean", "Positive", "Standard"), BAR], [POOL, BAR]
    )
    assert scores["opinion_holders_f"] == 1  # only the first token counts
    assert scores["opinion_targets_f"] == pytest.approx((2 * 1 + 3 * 0.8) / 5)
    assert scores["opinion_expressions_f"] == pytest.approx(1 / 3)  # the strength is wrong


def test_scores_count_gold_tokens_under_another_tokenizer(light, semeval):
    path = semeval([("Never again!", [("", "", "Never again!", "Negative", "Standard")])])
    gold = read_opinions(path, light.vocab)["s0"]
    assert light.evaluate([Example(light.make_doc(gold.text), gold)])["opinions_f"] == 1


def test_agreement_on_a_worked_example(semeval, run):
    second = [
        ("", "pool", "clean", "Negative", "Standard"),
        ("", "pool", "old", "Negative", "Standard"),
        ("", "", "dear", "Negative", "Strong"),
    ]
    # Holders: (0/1 + 0) / 2. Targets: (1/2 + 1/1) / 2. Expressions: (2/2 + 2/3) / 2.
    # Polarity: ((3 - 1)² + (1 - 0)²) / 2.
    expected = [["agreement", "0.000", "0.750", "0.833", "2.500"]]
    paths = semeval([(TEXT, [POOL, BAR])]), semeval([(TEXT, second)])
    assert run("agreement", *paths) == run("agreement", *reversed(paths)) == expected


def test_agreement_is_blank_for_a_role_that_nobody_marked(semeval, run):
    path = semeval([(TEXT, [BAR])])
    assert run("agreement", path, path) == [["agreement", "-", "1.000", "1.000", "0.000"]]


def test_agreement_needs_the_same_texts(semeval, run):
    with pytest.raises(OposumError, match="'s1'"):
        run("agreement", semeval([(TEXT, [])]), semeval([(TEXT, [])] * 2))
    with pytest.raises(OposumError, match="differs"):
        run("agreement", semeval([(TEXT, [])]), semeval([("Another", [])]))


def test_baselines_learn_what_repeats_and_not_what_is_held_out(semeval, run):
    pytest.importorskip("pycrfsuite")
    repeated = semeval([(TEXT, [POOL, BAR])] * 10)
    assert run("baselines", repeated) == [["all", "1.000", "1.000", "1.000", "1.000"]]
    flipped = semeval([(TEXT, [POOL, (*BAR[:3], "Positive", "Strong")])])
    (row,) = run("baselines", repeated, "--test", flipped)
    assert row[-4:] == ["1.000", "1.000", "0.778", "0.667"]
    with pytest.raises(OposumError, match="10 folds"):
        run("baselines", flipped)


def test_evaluate_needs_the_component(corpus, tmp_path, run):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(OposumError, match="no opinion_spans"):
        run("evaluate", tmp_path, corpus)
