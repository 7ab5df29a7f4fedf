"""The encoder of the `transformer` and `multilingual` pipelines that release 0.1.0 saved."""

from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ..models.encoder.adapted import adapted_transformer
from ..models.encoder.quantized import Graph
from ..models.encoder.windows import MOST_PIECES

_FEWEST_PIECES = 32
_STOPS = frozenset(".!?…\n")


@registry.architectures("spacy_oposum.AdaptedTransformer.v1")
def build_adapted_transformer(name: str, revision: str, quantize: bool = True) -> Model:
    """For saved pipelines: version 2, with long windows that in integers share one scale each."""
    return adapted_transformer(name, revision, quantize, _WindowScaledGraph, _long_windows)


def _long_windows(text: str, ends: np.ndarray) -> list[int]:
    """Each window ends with the last sentence that fits, where one does."""
    stops, edges = [text[end - 1] in _STOPS for end in ends.tolist()], [0]
    while (last := edges[-1] + MOST_PIECES) < len(stops):
        places = range(last, edges[-1] + _FEWEST_PIECES, -1)
        edges.append(next((end for end in places if stops[end - 1]), last))
    return [*edges, len(stops)]


class _WindowScaledGraph(Graph):
    batch_pieces = 1

    def linear(self, source: str, *layers: Any, floor: float = 0.0) -> list[str]:
        return [
            self.node("DynamicQuantizeMatMul", source, *self.weights(x), "", x.bias, fused=True)
            for x in layers
        ]
