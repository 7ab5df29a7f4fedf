"""The point matcher of the encoder pipelines, which has a sentence encoder of its own."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model, torch2xp

from ...nn.encoder.matcher import EncoderMatcher, MatcherAdaptation
from ...nn.weights import load_weights
from ..clauses import Clauses
from ..fast.bundled import BUNDLED
from ..network import Arrays, ClauseModel, build_network, get_network, set_network
from ..sentences import sentence_sizes
from .adapted import build_adapted_transformer
from .bundled import READY
from .quantized import encode_adapted
from .windows import encode_text

_MOST_PIECES = 254  # that are read of a sentence


class ReadyMatcher(NamedTuple):
    encoder: str
    revision: str
    adaptation: Path  # the weights that it adds to the encoder


MATCHERS = {
    "transformer": ReadyMatcher(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        BUNDLED / "transformer_points.safetensors",
    ),
    "multilingual": ReadyMatcher(
        READY["multilingual"].encoder,
        READY["multilingual"].revision,
        BUNDLED / "multilingual_points.safetensors",
    ),
}


@registry.architectures("spacy_oposum.EncoderMatcher.v1")
def build_encoder_matcher(pipeline: str = "transformer", quantize: bool = True) -> ClauseModel:
    """The matcher of a ready pipeline. `initialize` fetches its encoder, which is saved with it.

    pipeline: "transformer", for English, or "multilingual".
    quantize: On a CPU, predict in 8-bit integers with ONNX Runtime.
    """
    ready = MATCHERS[pipeline]
    encoder = build_adapted_transformer(ready.encoder, ready.revision, quantize)
    reader: Model = Model("sentences", _read, layers=[encoder])
    languages = ["en"] if pipeline == "transformer" else None
    create = partial(_create, ready)
    return build_network(reader, EncoderMatcher, create=create, languages=languages)


def _create(ready: ReadyMatcher, model: ClauseModel, clauses: Clauses) -> EncoderMatcher:
    weights = load_weights(MatcherAdaptation, ready.adaptation.read_bytes())
    encoder = model.get_ref("reader").layers[0]
    set_network(encoder.get_ref("updates"), weights.updates)
    encoder.initialize()
    return weights.matcher


def read_sentences(tokenizer: Any, clauses: Clauses) -> dict[str, np.ndarray]:
    """ids: (pieces,); windows: (sentences,) pieces in each; lengths: (clauses,) the same"""
    sizes = sentence_sizes(clauses.values["starts"])
    firsts = sizes.cumsum() - sizes
    texts = [doc.text for doc in clauses.docs]
    owners = np.repeat(np.arange(len(texts)), clauses.counts)
    windows, lengths = [], []
    for first, size in zip(firsts.tolist(), sizes.tolist(), strict=True):
        offsets = clauses.offsets[first : first + size]
        start = offsets[0, 0]
        encoding = encode_text(tokenizer, texts[owners[first]][start : offsets[-1, 1]].rstrip())
        ends = [start + end for _, end in encoding.offsets[:_MOST_PIECES]]
        windows.append([tokenizer.cls_token_id, *encoding.ids[: len(ends)], tokenizer.sep_token_id])
        cuts = np.searchsorted(ends, offsets[1:, 0], "right") + 1
        lengths.append(np.diff(cuts, prepend=0, append=len(ends) + 2))
    return {
        "ids": np.fromiter(chain.from_iterable(windows), "int64"),
        "windows": np.fromiter(map(len, windows), "int64"),
        "lengths": np.concatenate(lengths),
        "sentences": sizes,
    }


@torch.no_grad()
def _read(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    encoder: Any = model.layers[0]
    arrays = read_sentences(encoder.tokenizer, clauses)
    states = encode_adapted(
        encoder.transformer,
        get_network(encoder.get_ref("updates")),
        torch.from_numpy(arrays.pop("ids")),
        torch.from_numpy(arrays.pop("windows")),
        quantize=encoder.quantize,
    )
    return {**arrays, "states": torch2xp(states, ops=model.ops)}, lambda gradients: []
