"""spacy-transformers' encoder, made cheap enough to fine-tune on a CPU."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import torch
from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Model, chain, reduce_mean, xp2torch
from thinc.layers.pytorchwrapper import forward as run_torch
from thinc.types import Floats2d

from ...devices import has_bfloat16
from ...errors import OposumError
from ...extras import install_command
from ...nn.encoder.packing import pack

# The families known to take explicit positions and a mask for each pair of pieces.
PACKABLE = ("bert", "roberta", "xlm-roberta")
_MAX_SENTENCE_CHARS = 320  # about 80 pieces, within what sentence encoders were trained on
_STOPS = ".!?…。！？"
_OPENERS = frozenset('"“‘«([¿¡')


@registry.architectures("spacy_oposum.TransformerTok2Vec.v1")
def build_transformer_tok2vec(
    name: str, mixed_precision: bool = True
) -> Model[list[Doc], list[Floats2d]]:
    """A component's own transformer: one vector a token, the mean of its wordpieces."""
    transformer = build_transformer(name, _whole_docs, mixed_precision)
    from spacy_transformers.layers import split_trf_batch, trfs2arrays

    return chain(transformer, split_trf_batch(), trfs2arrays(reduce_mean(), grad_factor=1.0))


@registry.architectures("spacy_oposum.SentenceTransformer.v1")
def build_sentence_transformer(name: str, mixed_precision: bool = True) -> Model:
    """The shared encoder, which reads each sentence alone, as sentence encoders were trained to.

    name: A model on the Hugging Face hub, or its folder.
    mixed_precision: Train and predict in bfloat16 where the processor has it.
    """
    return build_transformer(name, _sentences, mixed_precision, in_prediction_too=True, dropout=0)


def build_transformer(
    name: str,
    get_spans: Callable,
    mixed_precision: bool,
    *,
    in_prediction_too: bool = False,
    dropout: float = 0.1,
) -> Model:
    """A `TransformerModel` with frozen wordpiece embeddings and batches without padding.

    With `mixed_precision`, it trains in bfloat16 where the processor has it.
    """
    model = transformer_model(
        name,
        get_spans,
        tokenizer_config={"model_max_length": 512},
        # A random number for each pair of pieces costs a CPU more than the attention itself.
        transformer_config={
            "attention_probs_dropout_prob": 0.0,
            "hidden_dropout_prob": float(dropout),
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


def transformer_model(name: str, get_spans: Any, **settings: Any) -> Model:
    try:
        from spacy_transformers.layers import TransformerModel
    except ImportError as error:
        raise OposumError(
            f"This pipeline needs a transformer: {install_command('transformer')}"
        ) from error
    return TransformerModel(name, get_spans, **settings)


def _whole_docs(docs: list[Doc]) -> list[list[Span]]:
    return [[doc[:]] for doc in docs]


def _sentences(docs: list[Doc]) -> list[list[Span]]:
    return [[doc[a:b] for a, b in pairwise([*_sentence_starts(doc), len(doc)])] for doc in docs]


def _sentence_starts(doc: Doc) -> Iterator[int]:
    """The encoder's windows: by punctuation and line breaks alone, and cut where too long.

    Saved weights were trained on exactly these, so they do not follow the Doc's own sentences.
    """
    ended, first = True, 0
    for token in doc:
        text = token.text
        opens = token.i == 0 or text[0].isalnum() or (text in _OPENERS and not token.whitespace_)
        if (ended and opens) or token.idx + len(text) - first > _MAX_SENTENCE_CHARS:
            yield token.i
            ended, first = False, token.idx
        ended = ended or text[0] in _STOPS or "\n" in text


def _forward(
    mixed_precision: bool, in_prediction_too: bool, model: Model, wordpieces: Any, is_train: bool
) -> tuple[Any, Callable]:
    from transformers.modeling_outputs import BaseModelOutput

    shim: Any = model.shims[0]
    transformer, device = shim._model, shim.device
    transformer.get_input_embeddings().requires_grad_(False)
    if transformer.config.model_type not in PACKABLE:
        return run_torch(model, wordpieces, is_train)

    real = xp2torch(wordpieces.attention_mask, device=device).bool()
    slots, owners = pack(real.sum(1).tolist(), device)

    def packed(values: torch.Tensor) -> torch.Tensor:
        return torch.zeros_like(owners).put_(slots, values[real].long())

    # RoBERTa counts positions from after its padding index.
    first_position = getattr(transformer.embeddings, "padding_idx", -1) + 1
    same_sequence = owners[:, None, :, None] == owners[:, None, None, :]
    inputs = {
        "input_ids": packed(xp2torch(wordpieces.input_ids, device=device)),
        "position_ids": packed(real.cumsum(1) - 1 + first_position),
        "token_type_ids": torch.zeros_like(owners),
        "attention_mask": torch.where(same_sequence, 0.0, -torch.inf),
    }
    in_bfloat16 = mixed_precision and (is_train or in_prediction_too) and has_bfloat16(device)
    # On a CPU, the fused kernel's backward pass is several times slower in bfloat16.
    transformer.set_attn_implementation("eager" if in_bfloat16 and device.type == "cpu" else "sdpa")
    # Not through the shim, which turns a GPU's autocast off again.
    autocast = torch.autocast(device.type, torch.bfloat16, enabled=in_bfloat16)
    with autocast, torch.set_grad_enabled(is_train):
        output = transformer.train(is_train)(**inputs)
    states = output.last_hidden_state.flatten(0, 1)[slots].float()
    padded = states.new_zeros((*real.shape, states.shape[1]))
    padded[real] = states.detach()

    def backprop(d_output: Any) -> list:
        (d_padded,) = d_output.values()
        states.backward(d_padded[real])
        return []

    return BaseModelOutput(last_hidden_state=padded), backprop
