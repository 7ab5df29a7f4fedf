from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..about import __version__
from ..errors import OposumError
from ..seeds import SeedSource


def default_pipeline(seeds: SeedSource = "products") -> Language:
    """The four components with the bundled English weights."""
    nlp = spacy.blank("en", meta={"name": "oposum_fast", "version": __version__})
    for name in ("edu_segmenter", "mate_aspects", "milnet_polarity", "opinion_summarizer"):
        nlp.add_pipe(name)
    aspects: Any = nlp.get_pipe("mate_aspects")
    aspects.set_seeds(seeds)
    return nlp


def load_pipeline(pipeline: str | Path | None) -> Language:
    """An installed or saved pipeline, or the bundled one."""
    if pipeline is None:
        return default_pipeline()
    if not spacy.util.is_package(str(pipeline)) and not Path(pipeline, "config.cfg").is_file():
        raise OposumError(
            f"{pipeline} is neither an installed pipeline nor a folder with a config.cfg."
        )
    try:
        return spacy.load(pipeline)
    except OposumError:
        raise
    except Exception as error:  # whatever its config, its files or its components raise
        raise OposumError(f"The pipeline {pipeline} cannot be loaded: {error}") from error
