from typing import Any

from spacy.util import registry
from thinc.api import Model

from ...extras import require_modules
from .bundled import READY
from .quantized import MODULES, Graph
from .windows import Edges, sentence_edges


@registry.architectures("spacy_oposum.AdaptedTransformer.v2")
def build_adapted_transformer(
    name: str, revision: str | None = None, quantize: bool = True
) -> Model:
    """A frozen public encoder with low-rank updates, which reads a sentence at a time.

    name: A model on the Hugging Face hub, or its folder.
    revision: By default the latest, or for a ready pipeline's encoder the one that it uses.
    quantize: On a CPU, predict in 8-bit integers with ONNX Runtime. This is for the BERT, MPNet,
        RoBERTa and XLM-RoBERTa families; others run in full precision.
    """
    pinned = {ready.encoder: ready.revision for ready in READY.values()}
    revision = revision or pinned.get(name, "main")
    return adapted_transformer(name, revision, quantize, Graph, sentence_edges)


def adapted_transformer(
    name: str, revision: str, quantize: bool, graph: type[Graph], edges: Edges
) -> Any:
    require_modules("spacy_transformers", *MODULES * quantize)
    from .model import AdaptedTransformer

    return AdaptedTransformer(name, revision, quantize, graph, edges)
