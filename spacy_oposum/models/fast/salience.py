from spacy.util import registry

from ...nn.fast.salience import SalienceRanker
from ..network import ClauseModel
from .bundled import bundled_model


@registry.architectures("spacy_oposum.SalienceRanker.v2")
def build_salience_ranker() -> ClauseModel:
    """Ranks clauses by their words, aspects, polarity and position."""
    return bundled_model(SalienceRanker)
