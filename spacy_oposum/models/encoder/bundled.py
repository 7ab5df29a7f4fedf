"""The ready pipelines' public encoders, and the weights that the package holds for them."""

from pathlib import Path
from typing import Any, NamedTuple

from ...nn.encoder.adaptation import Adaptation
from ...nn.encoder.low_rank import LowRankUpdates
from ...nn.weights import load_weights
from ..fast.pieces import SPACED_SHAPES

LAYERS, _RANK = 6, 32
_BUNDLED = Path(__file__).parents[2] / "bundled" / "encoder"


class Ready(NamedTuple):
    encoder: str
    revision: str
    languages: tuple[str, ...]
    adaptation: Path  # the weights that it adds to the encoder

    def weights(self) -> Adaptation:
        return load_weights(Adaptation, self.adaptation.read_bytes())


READY = {
    "transformer": Ready(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        ("en",),
        _BUNDLED / "transformer.safetensors",
    ),
    "multilingual": Ready(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        ("en", "es", "fr", "de", "nl"),
        _BUNDLED / "multilingual.safetensors",
    ),
}


def ready_with(encoder: str) -> Ready | None:
    return next((ready for ready in READY.values() if ready.encoder == encoder), None)


def starting_weights(name: str, transformer: Any, layers: int) -> Adaptation:
    """Where training starts: the bundled weights for a ready pipeline's encoder, or else new ones.

    New ones are given the layers that read only cosines and scores, which suit any encoder.
    """
    if ready := ready_with(name):
        return ready.weights()
    weights = new_weights(transformer, _RANK, segments=True, layers=layers)
    mate, trained = weights.mate, READY["multilingual"].weights().mate
    mate.form_match = trained.form_match
    mate.attention.match, mate.attention.decide = trained.attention.match, trained.attention.decide
    return weights


def new_weights(transformer: Any, rank: int, *, segments: bool, layers: int) -> Adaptation:
    weights = Adaptation(
        width=transformer.config.hidden_size,
        shapes=LowRankUpdates.shapes_of(transformer, layers),
        rank=rank,
        word_shapes=SPACED_SHAPES * segments,
    )
    weights.mate.form_centre.data[:] = transformer.get_input_embeddings().weight.mean(0).cpu()
    return weights
