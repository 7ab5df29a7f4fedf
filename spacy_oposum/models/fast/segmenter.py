from spacy.util import registry

from ...nn.fast.segmenter import BoundaryTagger
from ..network import ClauseModel
from .bundled import bundled_model


@registry.architectures("spacy_oposum.FastSegmenter.v1")
def build_fast_segmenter(mixed_precision: bool = False) -> ClauseModel:
    """The bundled English segmenter: convolutions over subwords, which tag each clause's start."""
    return bundled_model(BoundaryTagger, mixed_precision)
