"""The shared encoder as a spacy-transformers model. Importing this needs the extra."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy_transformers.data_classes import FullTransformerBatch, TransformerData, WordpieceBatch
from spacy_transformers.layers.transformer_model import (
    TransformerModel,
    huggingface_from_pretrained,
)
from thinc.api import Model, Ragged, noop, torch2xp, xp2torch
from transformers.modeling_outputs import BaseModelOutput
from transformers.utils import logging

from ...nn.encoder.adaptation import Adaptation
from ...nn.encoder.low_rank import LowRankUpdates
from ..network import build_network, get_network, set_network
from .bundled import starting_weights
from .pretrained import fetch_encoder, in_bfloat16, quiet_hub
from .quantized import Graph, can_quantize, encode_adapted
from .windows import Edges, Windows, read_windows


class AdaptedTransformer(TransformerModel):
    """The settings are not in `attrs`, where saved values would override the config's.

    `start` is set where the weights were made by `initialize` rather than loaded. The updates and
    the heads then learn. Otherwise they are frozen, so that a little training cannot undo them.
    """

    start: Adaptation | None = None

    def __init__(
        self,
        name: str,
        revision: str,
        quantize: bool,
        graph: type[Graph],
        edges: Edges,
        layers: int,
    ):
        plain = TransformerModel(name, get_spans=None)  # type: ignore[arg-type]
        updates = build_network(noop(), LowRankUpdates)  # type: ignore[arg-type]
        Model.__init__(
            self,
            plain.name,
            _forward,
            init=_initialize,
            layers=[*plain.layers, updates],
            refs={"updates": updates},
            dims={"nO": None},
            attrs=plain.attrs,
        )
        self.revision, self.quantize, self.graph, self.edges = revision, quantize, graph, edges
        self.adapted_layers = layers

    @property
    def precision(self) -> str:
        in_integers = self.quantize and self.start is None and can_quantize(self.transformer)
        return "int8" if in_integers else "float32"


class _Batch(FullTransformerBatch):
    """Each Doc's windows lie end to end in one row, so the Docs' rows differ in length."""

    def unsplit_by_doc(self, arrays: Any) -> Any:
        return [gradient[0] for (gradient,) in arrays]


def _initialize(model: AdaptedTransformer, X: Any = None, Y: Any = None) -> None:
    name = model.attrs["name"]
    if model.transformer is None:
        folder, shows_bars = fetch_encoder(name, model.revision), logging.is_progress_bar_enabled()
        logging.disable_progress_bar()  # the download has one, and reading takes no time
        try:
            with quiet_hub():
                loaded = huggingface_from_pretrained(folder, {}, {})
        finally:
            if shows_bars:
                logging.enable_progress_bar()
        loaded.transformer.config.name_or_path = name  # or a saved pipeline would name the cache
        loaded.transformer.float().requires_grad_(False)
        model.attrs["set_transformer"](model, loaded)
    if get_network(model.get_ref("updates")) is None:
        model.start = starting_weights(name, model.transformer, model.adapted_layers)
        set_network(model.get_ref("updates"), model.start.updates)


def _forward(model: AdaptedTransformer, docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    each = [read_windows(model.tokenizer, doc, model.edges) for doc in docs]
    with in_bfloat16(model.transformer, wanted=is_train), torch.set_grad_enabled(is_train):
        states = encode_adapted(
            model.transformer,
            get_network(model.get_ref("updates")),
            *map(torch.from_numpy, Windows.joined(each)[:2]),
            quantize=model.precision == "int8",
            graph=model.graph,
        ).float()
    ends = np.cumsum([len(one.ids) for one in each[:-1]]).tolist()
    by_doc = model.ops.xp.split(torch2xp(states.detach(), ops=model.ops), ends)
    doc_data = list(map(partial(_doc_data, model.tokenizer), each, by_doc))

    def backprop(gradients: list) -> list:
        states.backward(xp2torch(model.ops.xp.concatenate(gradients), device=states.device))
        return []

    return _Batch(**{**vars(_Batch.empty(len(docs))), "cached_doc_data": doc_data}), backprop


def _doc_data(tokenizer: Any, windows: Windows, states: Any) -> TransformerData:
    ids: Any = windows.ids[None]
    mask: Any = np.ones_like(ids, "float32")
    strings = list(map(tokenizer.backend_tokenizer.id_to_token, windows.ids.tolist()))
    align: Any = windows.members.astype("int32"), windows.sizes.astype("int32")
    return TransformerData(
        WordpieceBatch([strings], ids, mask, [ids.size], None),
        BaseModelOutput(last_hidden_state=states[None]),
        Ragged(*align),
    )
