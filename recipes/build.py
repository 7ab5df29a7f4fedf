"""Rebuilds the learned files of `bundled/` that have a recipe."""

from collections.abc import Collection
from pathlib import Path

from spacy.language import Language

from spacy_oposum.errors import OposumError
from spacy_oposum.evaluation.ranker import build_ranker
from spacy_oposum.models.fast.bundled import BUNDLED, FILES
from spacy_oposum.nn.fast.salience import SalienceRanker
from spacy_oposum.nn.fast.segmenter import BoundaryTagger
from spacy_oposum.nn.weights import dump_weights
from spacy_oposum.pipeline.ready import READY, ready_pipeline

from .encoder.recipe import packed, train_adaptation
from .opinions.recipe import export_weights, pipeline_with, train_opinions
from .segmenter.recipe import build_segmenter

# In order: a part learns from the output of those before it.
FAST_PARTS = ("segmenter", "opinions", "salience")
PARTS = (*FAST_PARTS, *READY)


def build(part: str, data: Path, cache: Path) -> None:
    """`cache` keeps the teachers' answers between runs."""
    cache.mkdir(parents=True, exist_ok=True)
    if part == "segmenter":
        (BUNDLED / FILES[BoundaryTagger]).write_bytes(dump_weights(build_segmenter(data, cache)))
    elif part == "opinions":
        export_weights(train_opinions(data, cache), BUNDLED)
    elif part in READY:
        READY[part].adaptation.write_bytes(packed(train_adaptation(part, data, cache)))
    else:
        (BUNDLED / FILES[SalienceRanker]).write_bytes(dump_weights(build_ranker(data, cache)))


def build_without(fold: str, parts: Collection[str], data: Path, cache: Path) -> Language:
    """`transformer` if it is among the parts, or else `fast`, with no label of the fold seen."""
    if "multilingual" in parts:
        raise OposumError("--without is for the English pipelines.")
    if "transformer" not in parts:
        return pipeline_with(train_opinions(data, cache, fold), fold)
    nlp = ready_pipeline("transformer", train_adaptation("transformer", data, cache, fold))
    nlp.meta["left_out"] = fold
    return nlp
