"""An encoder that is fine-tuned whole, as for `opinion_spans`, made cheap enough for a CPU."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Model, chain, reduce_mean, xp2torch
from thinc.types import Floats2d

from ...extras import require_modules
from ...nn.encoder.low_rank import encode
from .pretrained import in_bfloat16


@registry.architectures("spacy_oposum.TransformerTok2Vec.v1")
def build_transformer_tok2vec(
    name: str, mixed_precision: bool = True
) -> Model[list[Doc], list[Floats2d]]:
    """A component's own transformer: one vector a token, the mean of its wordpieces."""
    transformer = build_transformer(name, _whole_docs, mixed_precision)
    from spacy_transformers.layers import split_trf_batch, trfs2arrays

    return chain(transformer, split_trf_batch(), trfs2arrays(reduce_mean(), grad_factor=1.0))


def build_transformer(
    name: str,
    get_spans: Callable,
    mixed_precision: bool,
    *,
    in_prediction_too: bool = False,
) -> Model:
    """A `TransformerModel` with frozen wordpiece embeddings and batches without padding.

    With `mixed_precision`, it trains in bfloat16 where the processor has it.
    """
    require_modules("spacy_transformers")
    from spacy_transformers.layers import TransformerModel

    model = TransformerModel(
        name,
        get_spans,
        tokenizer_config={"model_max_length": 512},
        # A random number for each pair of pieces costs a CPU more than the attention itself.
        transformer_config={
            "attention_probs_dropout_prob": 0.0,
            "hidden_dropout_prob": 0.1,
        },
    )
    wrapper = model.layers[0]
    model.layers[0] = Model(
        "packed-transformer",
        # Not in `attrs`, where the saved value would override the config's.
        partial(_forward, mixed_precision, in_prediction_too),
        shims=wrapper.shims,
        attrs=wrapper.attrs,
    )
    return model


def _whole_docs(docs: list[Doc]) -> list[list[Span]]:
    return [[doc[:]] for doc in docs]


def _forward(
    mixed_precision: bool, in_prediction_too: bool, model: Model, wordpieces: Any, is_train: bool
) -> tuple[Any, Callable]:
    from transformers.modeling_outputs import BaseModelOutput

    shim: Any = model.shims[0]
    transformer, device = shim._model, shim.device
    transformer.get_input_embeddings().requires_grad_(False)
    ids = xp2torch(wordpieces.input_ids, device=device).long()
    real = xp2torch(wordpieces.attention_mask, device=device).bool()
    # Not through the shim, which turns a GPU's autocast off again.
    precision = in_bfloat16(transformer, wanted=mixed_precision and (is_train or in_prediction_too))
    with precision, torch.set_grad_enabled(is_train):
        states = encode(transformer.train(is_train), ids[real], real.sum(1)).float()
    padded = states.new_zeros((*real.shape, states.shape[1]))
    padded[real] = states.detach()

    def backprop(d_output: Any) -> list:
        (d_padded,) = d_output.values()
        states.backward(d_padded[real])
        return []

    return BaseModelOutput(last_hidden_state=padded), backprop
