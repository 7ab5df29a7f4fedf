from typing import Any

from spacy.util import registry
from thinc.api import Model

from ...extras import require_modules
from .quantized import MODULES, Graph


@registry.architectures("spacy_oposum.AdaptedTransformer.v2")
def build_adapted_transformer(name: str, revision: str = "main", quantize: bool = True) -> Model:
    """A frozen public encoder with low-rank updates, which reads whole reviews.

    name, revision: A model on the Hugging Face hub, or its folder.
    quantize: On a CPU, predict in 8-bit integers with ONNX Runtime. This is for the BERT, MPNet,
        RoBERTa and XLM-RoBERTa families; others run in full precision.
    """
    return adapted_transformer(name, revision, quantize, Graph)


def adapted_transformer(name: str, revision: str, quantize: bool, graph: type[Graph]) -> Any:
    require_modules("spacy_transformers", *MODULES * quantize)
    from .model import AdaptedTransformer

    return AdaptedTransformer(name, revision, quantize, graph)
