from typing import Any

from spacy.util import registry
from thinc.api import Model

from ...nn.paper.salience import PolarMargin
from ..clauses import Clauses
from ..network import Arrays, ClauseModel, build_network


@registry.architectures("spacy_oposum.PolarMargin.v1")
def build_polar_margin() -> ClauseModel:
    """Equation 12. It has no weights, and so serves any language."""
    return build_network(Model("values", _read_values), PolarMargin, network=PolarMargin())


def _read_values(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Any]:
    return dict(clauses.values), lambda gradients: []
