from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..about import __version__


def default_pipeline(seeds: str | Path | Mapping[str, Any] = "products") -> Language:
    """The four components with the bundled English weights."""
    nlp = spacy.blank("en", meta={"name": "oposum_fast", "version": __version__})
    for name in ("edu_segmenter", "mate_aspects", "milnet_polarity", "opinion_summarizer"):
        nlp.add_pipe(name)
    aspects: Any = nlp.get_pipe("mate_aspects")
    aspects.set_seeds(seeds)
    return nlp
