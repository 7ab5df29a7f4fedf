"""The English weights and vocabularies that the package holds for `fast`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch

from ...errors import OposumError
from ...nn.fast.opinions import ContextMilnet
from ...nn.fast.salience import SalienceRanker
from ...nn.fast.seed_attention import SeedAttention
from ...nn.fast.segmenter import BoundaryTagger
from ...nn.fast.table import Subwords
from ...nn.weights import Network, NetworkT, load_weights
from ..network import ClauseModel, build_network
from .lexicon import get_lexicon
from .pieces import piece_reader

BUNDLED = Path(__file__).parents[2] / "bundled" / "fast"
PIECES_FILE = "pieces.txt"
FILES: dict[type[Network], str] = {
    Subwords: "subwords.safetensors",
    BoundaryTagger: "segmenter.safetensors",
    ContextMilnet: "polarity.safetensors",
    SeedAttention: "aspects.safetensors",
    SalienceRanker: "salience.safetensors",
}


def load_bundled(kind: type[NetworkT], file: str | None = None) -> NetworkT:
    try:
        return load_weights(kind, (BUNDLED / (file or FILES[kind])).read_bytes())
    except FileNotFoundError as error:
        raise OposumError(f"{error.filename} is missing. Install spacy-oposum again.") from error


@cache
def bundled_pieces() -> str:
    return (BUNDLED / PIECES_FILE).read_text(encoding="utf-8")


@cache
def bundled_subwords() -> Subwords:
    """One copy, on the CPU, which nobody may change or move."""
    return load_bundled(Subwords)


def bundled_model(kind: type[Network], mixed_precision: bool = False) -> ClauseModel:
    """A network over subwords, with its bundled weights."""
    return build_network(
        piece_reader(bundled_pieces()),
        kind,
        network=load_bundled(kind),
        languages=["en"],
        mixed_precision=mixed_precision,
    )


def embed_texts(texts: Sequence[str]) -> np.ndarray:
    """(texts, width) unit vectors of English text, from the subword table."""
    arrays = get_lexicon(bundled_pieces()).look_up_texts(texts)
    return bundled_subwords()(*map(torch.from_numpy, arrays)).numpy()
