"""The encoder of the `transformer` and `multilingual` pipelines that release 0.1.0 saved."""

from typing import Any

from spacy.util import registry
from thinc.api import Model

from ..models.encoder.adapted import adapted_transformer
from ..models.encoder.quantized import Graph


@registry.architectures("spacy_oposum.AdaptedTransformer.v1")
def build_adapted_transformer(name: str, revision: str, quantize: bool = True) -> Model:
    """For saved pipelines: version 2, but in integers a whole window shares one scale."""
    return adapted_transformer(name, revision, quantize, _WindowScaledGraph)


class _WindowScaledGraph(Graph):
    batch_pieces = 1

    def linear(self, source: str, *layers: Any, floor: float = 0.0) -> list[str]:
        return [
            self.node("DynamicQuantizeMatMul", source, *self.weights(x), "", x.bias, fused=True)
            for x in layers
        ]
