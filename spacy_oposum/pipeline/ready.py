"""The pipelines that `spacy_oposum.load` knows by name, besides the bundled one."""

from typing import Any

import spacy
from spacy.language import Language

from ..about import __version__
from ..extras import require_modules
from ..models.encoder import quantized
from ..models.encoder.bundled import READY
from ..models.fast.bundled import load_bundled
from ..models.fast.opinions import assemble_mate
from ..models.network import set_network
from ..nn.encoder.adaptation import Adaptation
from ..nn.fast.opinions import ContextMilnet
from ..nn.fast.seed_attention import SeedAttention

# An encoder's vectors lie closer together than the table's. About as many pairs of opinions are
# more alike than this as are above the default there.
_MAX_SIMILARITY = 0.6
_BATCH_DOCS = 64  # so that their states stay in the CPU's cache


def ready_pipeline(name: str, adaptation: Adaptation | None = None) -> Language:
    """adaptation: Weights in the place of the bundled ones, which then work without a partner."""
    require_modules("spacy_transformers", *quantized.MODULES)  # before any download
    ready = READY[name]
    weights = adaptation or ready.weights()
    english = ready.languages == ("en",)
    if english and adaptation is None:
        weights.milnet.join(load_bundled(ContextMilnet))
        weights.mate.join(assemble_mate(load_bundled(ContextMilnet), load_bundled(SeedAttention)))
    meta = {
        "name": f"oposum_{name}_2",
        "version": __version__,
        "languages": [*ready.languages],
        "requirements": ["spacy-oposum[transformer]"],
        "sources": [
            {"name": ready.encoder, "author": "Sentence Transformers", "license": "Apache 2.0"},
            {"name": "spacy-oposum's bundled weights; see their model card"},
        ],
    }
    nlp = spacy.blank("en" if english else "xx", meta=meta)
    nlp.config["nlp"]["batch_size"] = nlp.batch_size = _BATCH_DOCS

    def add(factory: str, architecture: str, network: Any, **settings: Any) -> Any:
        model = {"@architectures": f"spacy_oposum.{architecture}", **settings}
        pipe: Any = nlp.add_pipe(factory, config={"model": model})
        set_network(pipe.model, network)
        return pipe

    if english:
        nlp.add_pipe("edu_segmenter")
    encoder = {"@architectures": "spacy_oposum.AdaptedTransformer.v2"}
    encoder |= {"name": ready.encoder, "revision": ready.revision}
    shared: Any = nlp.add_pipe("review_transformer", "transformer", config={"model": encoder})
    set_network(shared.model.get_ref("updates"), weights.updates)
    shared.initialize(list)
    if not english:
        add("edu_segmenter", "EncoderSegmenter.v1", weights.tagger)
    add("mate_aspects", "EncoderMate.v1", weights.mate, english=english)
    add("milnet_polarity", "EncoderMilnet.v1", weights.milnet, english=english)
    if english:
        add("opinion_spans", "EncoderOpinionGraph.v1", weights.graph).cfg["trained"] = True
    add("opinion_points", "EncoderMatcher.v1", weights.matcher, english=english)
    ranker = {} if english else {"model": {"@architectures": "spacy_oposum.PolarMargin.v1"}}
    nlp.add_pipe("opinion_summarizer", config={**ranker, "max_similarity": _MAX_SIMILARITY})
    nlp.add_pipe("doc_cleaner", config={"attrs": {"_.trf_data": None}})
    aspects: Any = nlp.get_pipe("mate_aspects")
    weights.mate.use_aspects(len(aspects.labels))
    return nlp
