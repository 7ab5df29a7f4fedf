"""The reader of the heads: clauses as subwords and as the encoder's states."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model, reduce_mean

from ...errors import OposumError
from ..clauses import Clauses
from ..fast.lexicon import Lexicon, get_lexicon
from ..fast.pieces import read_pieces
from ..fast.whole_words import get_word_lexicon
from ..network import Arrays
from .spelling import ENDINGS, SPELLING


def state_reader(
    upstream: str, pieces: str = "", grad_factor: float = 1.0
) -> Model[Clauses, Arrays]:
    """Gives what `read_pieces` does, and `states` (words, width), the mean of a word's pieces.

    pieces: The vocabulary of subwords. Without one, words are read by their spelling.
    """
    from spacy_transformers.architectures import transformer_listener_tok2vec_v1

    tok2vec = transformer_listener_tok2vec_v1(reduce_mean(), grad_factor, upstream)
    return Model("states", _forward, layers=[tok2vec], attrs={"pieces": pieces})


def lexicon_of(reader: Model) -> Lexicon:
    if reader.attrs.get("endings"):
        return ENDINGS
    if "words" in reader.attrs:
        return get_word_lexicon(reader.attrs["pieces"], reader.attrs["words"])
    return get_lexicon(reader.attrs["pieces"]) if reader.attrs["pieces"] else SPELLING


def token_states(reader: Model, docs: list[Doc]) -> list[Any]:
    """Each Doc's (tokens, width)."""
    # A listener would read zeros where the component is used apart from its pipeline.
    encoder_of(reader).encode([doc for doc in docs if not _is_encoded(doc)])
    return reader.layers[0].predict(docs)


def encodings(reader: Model, docs: Sequence[Doc], is_train: bool) -> list[Any]:
    """Each Doc's `TransformerData`, once the reader has read them."""
    learning = _is_learning(reader, is_train)
    return listener_of(reader)._outputs if learning else [doc._.trf_data for doc in docs]


def _is_learning(reader: Model, is_train: bool) -> bool:
    return is_train and listener_of(reader)._batch_id is not None


def _forward(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    docs = list(clauses.docs)
    if learning := _is_learning(model, is_train):
        by_doc, backprop_tokens = model.layers[0](docs, learning)
    else:
        by_doc = token_states(model, docs)
    tokens = model.ops.xp.concatenate([rows for rows in by_doc if len(rows)])
    arrays = read_pieces(lexicon_of(model), clauses)
    rows = model.ops.asarray1i(clauses.tokens[arrays["positions"]])

    def backprop(gradients: Arrays) -> list:
        if not learning:
            return []
        d_tokens = model.ops.alloc2f(*tokens.shape)
        if "states" in gradients:
            model.ops.scatter_add(d_tokens, rows, model.ops.as_contig(gradients["states"]))
        ends = np.cumsum([len(doc) for doc in docs])[:-1].tolist()
        return backprop_tokens(model.ops.xp.split(d_tokens, ends))

    return {**arrays, "states": tokens[rows]}, backprop


def _is_encoded(doc: Doc) -> bool:
    return doc._.trf_data is not None and len(doc._.trf_data.align) == len(doc)


def listener_of(reader: Model) -> Any:
    return reader.layers[0].layers[0]


def encoder_of(reader: Model) -> Any:
    encoder = getattr(listener_of(reader), "encoder", None)
    if encoder is None:
        raise OposumError(
            "This component listens to a review_transformer, and its pipeline has none before "
            "it. Load, or source, the encoder together with the components."
        )
    return encoder
