"""Rebuilds the learned files of `bundled/` that have a recipe."""

from collections.abc import Callable
from pathlib import Path

from ...models.fast import BUNDLED
from ...nn.weights import Network, dump_weights
from .ranker import build_ranker
from .segmenter import build_segmenter

# Each takes the folder of corpora, and one that keeps the teachers' answers between runs. A part
# learns from the output of those before it.
RECIPES: dict[str, Callable[[Path, Path], Network]] = {
    "segmenter": build_segmenter,
    "salience": build_ranker,
}


def build(part: str, data: Path, cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    (BUNDLED / f"{part}.safetensors").write_bytes(dump_weights(RECIPES[part](data, cache)))
