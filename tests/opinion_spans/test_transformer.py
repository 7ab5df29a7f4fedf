import numpy
import pytest
import spacy
import torch
from spacy.util import registry
from thinc.api import fix_random_seed


def build(folder):
    tok2vec = registry.architectures.get("spacy_oposum.TransformerTok2Vec.v1")(folder, False)
    tok2vec.initialize(X=[spacy.blank("xx")("lift")])
    return tok2vec, tok2vec.layers[0]


@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta", "electra"])
def test_packed_rows_give_what_the_transformer_gives_alone(family, tiny_encoder, sentences):
    tok2vec, model = build(tiny_encoder(family))
    texts = [*sentences] * 6
    vectors = tok2vec.predict(list(spacy.blank("xx").pipe(texts)))
    for text, found in zip(texts, vectors, strict=True):
        with torch.no_grad():
            alone = model.transformer.eval()(**model.tokenizer(text, return_tensors="pt"))
        numpy.testing.assert_allclose(found, alone.last_hidden_state[0, 1:-1], atol=1e-5)


@pytest.mark.parametrize("family", ["bert", "electra"])
def test_layers_learn_and_wordpiece_embeddings_do_not(family, tiny_encoder):
    tok2vec, model = build(tiny_encoder(family))
    vectors, backprop = tok2vec.begin_update([spacy.blank("xx")("the lift was noisy")])
    backprop([numpy.random.default_rng(0).normal(size=v.shape).astype("f") for v in vectors])
    assert model.transformer.get_input_embeddings().weight.grad is None
    assert model.transformer.encoder.layer[0].attention.self.query.weight.grad.any()


@pytest.mark.parametrize(("name", "rate"), [("tag.weight", 0.1), ("encoder.layer.0.weight", 0.02)])
def test_the_optimizer_is_adamw_at_two_rates(name, rate):
    fix_random_seed(0)
    optimizer = registry.optimizers.get("spacy_oposum.FineTuningAdam.v1")(0.1, 0.2)
    expected = torch.randn(3, 4, requires_grad=True)
    weights = expected.detach().numpy().copy()
    reference = torch.optim.AdamW([expected], lr=rate)
    for _ in range(3):
        expected.grad = torch.randn(3, 4)
        weights, _ = optimizer((0, name), weights, expected.grad.numpy().copy())
        reference.step()
    numpy.testing.assert_allclose(weights, expected.detach(), atol=1e-6)
