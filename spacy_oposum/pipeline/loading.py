from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..about import __version__
from ..codebook import CodebookSource, load_codebook
from ..errors import OposumError
from ..seeds import SeedSource, load_seeds
from .ready import READY, ready_pipeline

NAMES = ("fast", *READY)
_FAST = ("edu_segmenter", "mate_aspects", "milnet_polarity", "opinion_points", "opinion_summarizer")


def default_pipeline(seeds: SeedSource = "products") -> Language:
    """The components with the bundled English weights."""
    nlp = spacy.blank("en", meta={"name": "oposum_fast", "version": __version__})
    for name in _FAST:
        nlp.add_pipe(name)
    aspects: Any = nlp.get_pipe("mate_aspects")
    aspects.set_seeds(seeds)
    return nlp


def load(
    name: str = "fast", *, seeds: SeedSource | None = None, codebook: CodebookSource | None = None
) -> Language:
    """A whole pipeline, ready to use.

    name: "fast" is the bundled English one. "transformer" is more accurate, and also finds opinion
        spans. "multilingual" reads English, Spanish, French, German and Dutch. Those two need the
        `transformer` extra, and each downloads a public encoder the first time.
    seeds: A mapping of seeds, a preset's name or a seed file. By default the codebook's aspects,
        or else the preset "products".
    codebook: The points that `span._.points` names: a codebook's file, or a mapping of its shape.
    """
    if name not in NAMES:
        raise OposumError(
            f"There is no pipeline {name!r}; there are {', '.join(NAMES)}. "
            "`spacy.load` opens a saved one."
        )
    # A mistake in either fails before any download.
    points = None if codebook is None else load_codebook(codebook)
    seeds = load_seeds((points and points.aspects) or "products" if seeds is None else seeds)
    nlp = ready_pipeline(name) if name in READY else default_pipeline()
    aspects: Any = nlp.get_pipe("mate_aspects")
    aspects.set_seeds(seeds)
    if points is not None:
        matcher: Any = nlp.get_pipe("opinion_points")
        matcher.set_codebook(points)
    return nlp


def is_named(pipeline: object) -> bool:
    """Whether it is the default or one of `NAMES`. A saved pipeline so called comes first."""
    if pipeline is None:
        return True
    return isinstance(pipeline, str) and pipeline.lower() in NAMES and not _is_saved(pipeline)


def _is_saved(pipeline: str | Path) -> bool:
    return spacy.util.is_package(str(pipeline)) or Path(pipeline, "config.cfg").is_file()


def load_pipeline(pipeline: str | Path | None) -> Language:
    """An installed, saved or named pipeline, or the bundled one."""
    if pipeline is None or is_named(pipeline):
        return load(str(pipeline or "fast").lower())
    if not _is_saved(pipeline):
        raise OposumError(
            f"{pipeline} is neither an installed pipeline nor a folder with a config.cfg, "
            f"nor one of {', '.join(NAMES)}."
        )
    try:
        return spacy.load(pipeline)
    except OposumError:
        raise
    except Exception as error:  # whatever its config, its files or its components raise
        raise OposumError(f"The pipeline {pipeline} cannot be loaded: {error}") from error


def precision(nlp: Language) -> str:
    """The least in which a component computes. Values differ slightly from one to another."""
    found = {getattr(pipe, "precision", None) for _, pipe in nlp.pipeline}
    return "int8" if "int8" in found else "float32"
