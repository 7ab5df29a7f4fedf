"""Rebuilds the learned files of `bundled/` that have a recipe."""

from pathlib import Path

from ...models.fast import BUNDLED, FILES, RANKER_V2
from ...nn.boundaries import BoundaryTagger
from ...nn.weights import dump_weights
from ..opinion_model.recipe import export_weights, train_opinions
from .ranker import build_ranker
from .segmenter import build_segmenter

# In order: a part learns from the output of those before it.
PARTS = ("segmenter", "opinions", "salience")
OTHER_NAMES = {"pieces": "opinions", "aspects": "opinions", "polarity": "opinions"}


def build(part: str, data: Path, cache: Path) -> None:
    """`cache` keeps the teachers' answers between runs."""
    cache.mkdir(parents=True, exist_ok=True)
    if part == "segmenter":
        (BUNDLED / FILES[BoundaryTagger]).write_bytes(dump_weights(build_segmenter(data, cache)))
    elif part == "opinions":
        export_weights(train_opinions(data, cache), BUNDLED)
    else:
        (BUNDLED / RANKER_V2).write_bytes(dump_weights(build_ranker(data, cache)))
