"""The shared encoder of the ready pipelines: a public one, frozen, with our low-rank updates."""

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, Ragged, noop, torch2xp

from ...extras import require_modules
from ...nn.encoder.low_rank import LowRankUpdates, encode
from ..network import build_network, get_network
from .fine_tuned import transformer_model
from .pretrained import fetch_encoder
from .windows import Windows, read_windows

QUANTIZING_MODULES = ("onnx", "onnxruntime")
# Apart from the models, which are copied and sent to other processes.
_quantized: WeakKeyDictionary[LowRankUpdates, Callable] = WeakKeyDictionary()


@registry.architectures("spacy_oposum.AdaptedTransformer.v1")
def build_adapted_transformer(name: str, revision: str, quantize: bool = True) -> Model:
    """The encoder of `spacy_oposum.load`'s pipelines, which reads whole reviews and never trains.

    name, revision: A BERT model on the Hugging Face hub, or its folder.
    quantize: On a CPU, run in 8-bit integers with ONNX Runtime.
    """
    model = transformer_model(name, get_spans=None)
    require_modules(*QUANTIZING_MODULES * quantize)
    updates = build_network(noop(), LowRankUpdates)  # type: ignore[arg-type]
    model.layers.append(updates)
    model.set_ref("updates", updates)
    # Not in `attrs`, where the saved values would override the config's.
    model._func, model.init = partial(_forward, quantize), partial(_initialize, revision)
    model.attrs["frozen"] = True
    return model


def _initialize(revision: str, model: Any, X: Any = None, Y: Any = None) -> None:
    from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
    from transformers.utils import logging

    if model.transformer is None:
        name = model.attrs["name"]
        folder, shows_bars = fetch_encoder(name, revision), logging.is_progress_bar_enabled()
        logging.disable_progress_bar()  # the download has one, and reading takes no time
        try:
            loaded = huggingface_from_pretrained(folder, {}, {})
        finally:
            if shows_bars:
                logging.enable_progress_bar()
        loaded.transformer.config.name_or_path = name  # or a saved pipeline would name the cache
        model.attrs["set_transformer"](model, loaded)


@torch.no_grad()
def _forward(quantize: bool, model: Any, docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    from spacy_transformers import FullTransformerBatch

    each = [read_windows(model.tokenizer, doc) for doc in docs]
    states = _states(model, Windows.joined(each), quantize)
    by_doc = model.ops.xp.split(states, np.cumsum([len(one.ids) for one in each[:-1]]).tolist())
    batch = FullTransformerBatch.empty(len(docs))
    batch.cached_doc_data = list(map(partial(_doc_data, model.tokenizer), each, by_doc))
    return batch, lambda gradients: []


def _states(model: Any, windows: Windows, quantize: bool) -> Any:
    """(pieces, width)"""
    transformer, updates = model.transformer.eval(), get_network(model.get_ref("updates"))
    updates = updates or LowRankUpdates(shapes={}, rank=1)
    ids, lengths = (torch.from_numpy(array).to(transformer.device) for array in windows[:2])
    if quantize and transformer.device.type == "cpu":
        from .quantized import QuantizedEncoder

        if updates not in _quantized:
            _quantized[updates] = QuantizedEncoder(transformer, updates)
        return np.concatenate(_quantized[updates](ids, lengths), 1)[0]
    with updates.applied_to(transformer):
        return torch2xp(encode(transformer, ids, lengths), ops=model.ops)


def _doc_data(tokenizer: Any, windows: Windows, states: Any) -> Any:
    """A Doc's windows lie end to end in one row."""
    from spacy_transformers.data_classes import TransformerData, WordpieceBatch
    from transformers.modeling_outputs import BaseModelOutput

    ids: Any = windows.ids[None]
    mask: Any = np.ones_like(ids, "float32")
    strings = list(map(tokenizer.backend_tokenizer.id_to_token, windows.ids.tolist()))
    align: Any = windows.members.astype("int32"), windows.sizes.astype("int32")
    return TransformerData(
        WordpieceBatch([strings], ids, mask, [ids.size], None),
        BaseModelOutput(last_hidden_state=states[None]),
        Ragged(*align),
    )
