from typing import Any

from spacy.util import registry
from thinc.api import Model

from ...errors import OposumError
from ...extras import require_modules
from .bundled import LAYERS, ready_with
from .quantized import MODULES, Graph
from .windows import Edges, sentence_edges


@registry.architectures("spacy_oposum.AdaptedTransformer.v2")
def build_adapted_transformer(
    name: str, revision: str | None = None, quantize: bool = True, layers: int = LAYERS
) -> Model:
    """A frozen public encoder with low-rank updates, which reads a sentence at a time.

    name: A model on the Hugging Face hub, or its folder.
    revision: By default the latest, or for a ready pipeline's encoder the one that it uses.
    quantize: On a CPU, predict in 8-bit integers with ONNX Runtime. This is for the BERT, MPNet,
        RoBERTa and XLM-RoBERTa families; others run in full precision.
    layers: How many of the last layers learn. A new language needs them all. In a ready
        pipeline's encoder all twelve do, as in its bundled weights.
    """
    if layers < 1:
        raise OposumError(f"layers is {layers}; at least one must learn.")
    revision = revision or (ready.revision if (ready := ready_with(name)) else "main")
    return adapted_transformer(name, revision, quantize, Graph, sentence_edges, layers)


def adapted_transformer(
    name: str, revision: str, quantize: bool, graph: type[Graph], edges: Edges, layers: int = LAYERS
) -> Any:
    require_modules("spacy_transformers", *MODULES * quantize)
    from .model import AdaptedTransformer

    return AdaptedTransformer(name, revision, quantize, graph, edges, layers)
