"""The factory of the shared encoder. Its class needs an extra, so it is imported when used."""

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Model

from ...models.fast.phrases import split_elisions


@Language.factory(
    "review_transformer",
    assigns=["doc._.trf_data"],
    retokenizes=True,
    default_config={
        "model": {
            "@architectures": "spacy_oposum.AdaptedTransformer.v2",
            "name": "sentence-transformers/all-MiniLM-L6-v2",
        }
    },
)
def make_review_transformer(nlp: Language, name: str, model: Model) -> TrainablePipe:
    """spacy-transformers' shared encoder, extended to split joined words and to encode seeds."""
    from .component import ReviewTransformer

    if nlp.lang == "xx":
        split_elisions(nlp)
    return ReviewTransformer(nlp.vocab, model, name=name)
