"""Each loss and layer against a small example worked out without it."""

from math import e, log, log2, sqrt

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from torch.nn import functional

from spacy_oposum.models.clauses import Clauses
from spacy_oposum.models.gold import Gold
from spacy_oposum.models.paper.reconstruction import make_reconstruction_objective
from spacy_oposum.nn.losses import reconstruction_loss, uniqueness_loss
from spacy_oposum.nn.paper.aspects import Mate
from spacy_oposum.nn.paper.word_cnn import WindowConvolution
from spacy_oposum.nn.seeds import SeedMatrices
from spacy_oposum.training.clarity import clarity_seeds
from spacy_oposum.training.gold import GoldClause, gold_doc, to_example

nlp = spacy.blank("en")


def test_reconstruction_loss_is_a_hinge_on_cosines_with_fixed_targets():
    vectors = torch.tensor([[2.0, 0], [0, 1], [-1, 0]], requires_grad=True)
    rebuilt = torch.tensor([[3.0, 0], [3, 4], [0, 1]], requires_grad=True)
    loss = reconstruction_loss(rebuilt, vectors, torch.tensor([[1, 2], [0, 2], [0, 1]]))
    assert loss.item() == approx((0 + 0) + ((1 - 0.8 + 0.6) + 0) + (1 + 2))
    loss.backward()
    assert vectors.grad is None


def test_uniqueness_loss():
    assert uniqueness_loss(torch.eye(2)) == 0
    assert uniqueness_loss(torch.tensor([[1, 0], [0.6, 0.8]])) == approx(sqrt(2 * 0.6**2))


def test_other_domains_feed_the_domain_loss_only():
    docs = [gold_doc(nlp, [GoldClause("text")], domain=domain) for domain in (0, 0, 1)]
    clauses = Clauses.of(docs, [doc.spans["edus"] for doc in docs])
    gold = Gold(list(map(to_example, docs)), clauses, "edus", {})
    outputs = {
        "vectors": torch.tensor([[1.0, 0], [0, 1], [5, 5]]),
        "reconstructions": torch.tensor([[1.0, 0], [1, 0], [1, 2]], requires_grad=True),
        "domain_logits": torch.tensor([[0, 0], [0, 0], [0, log(3)]]),
    }
    loss = make_reconstruction_objective(negatives=4, domain_weight=10)(outputs, gold)
    hinges, surprise = 4 * (0 + 2), 2 * log(2) + log(4 / 3)
    assert loss.item() == approx((hinges + 10 * surprise) / (2 * 4))
    loss.backward()
    assert not outputs["reconstructions"].grad[2].any()


@pytest.mark.parametrize(
    ("mode", "first"),
    [("uniform", 0.5), ("fixed", 0.75), ("learned", 0.75), ("dynamic", e / (e + 1))],
)
def test_seed_weights(mode, first):
    mate = Mate(
        rows=1, width=3, domains=1, min_similarity=None, seeds=0, aspects=1, seed_weights=mode
    )
    mate.use_seeds(SeedMatrices.of(torch.eye(3), torch.tensor([3.0, 1, 7]), torch.tensor([2, 1])))
    mate.classifier.data.zero_()
    rebuilt = mate.decode(torch.tensor([[2.0, 0, 0]]))["reconstructions"]
    assert rebuilt[0].tolist() == approx([first / 2, (1 - first) / 2, 1 / 2])
    assert mate.seed_logits.requires_grad == (mode == "learned")


@given(st.lists(st.lists(st.integers(0, 4), max_size=7), max_size=4).filter(any), st.integers(1, 5))
def test_convolution_by_word_type_equals_torchs(clauses, window):
    torch.manual_seed(0)
    layer, types = WindowConvolution(width=3, window=window, maps=2), torch.randn(5, 3)
    kernel = layer.taps.weight.view(window, 2, 3).permute(1, 2, 0)
    expected = [
        functional.conv1d(functional.pad(types[words].T, (0, window - 1)), kernel).T
        for words in clauses
        if words
    ]
    found = layer(types, torch.tensor(sum(clauses, [])), torch.tensor(list(map(len, clauses))))
    assert torch.allclose(found, torch.cat(expected), atol=1e-5)


def test_clarity():
    clauses = [GoldClause("The speakers, speaker, bass", ["sound"]), GoldClause("price", ["cost"])]
    # Every lemma is in one clause, so idf cancels: sound has 2/3 and 1/3, the whole 2/4 and 1/4.
    speaker, bass = 2 / 3 * log2(4 / 3), 1 / 3 * log2(4 / 3)
    assert clarity_seeds([gold_doc(nlp, clauses)]) == {
        "cost": {"price": 1},
        "sound": approx({"speaker": speaker / (speaker + bass), "bass": bass / (speaker + bass)}),
    }
