"""The encoder and heads of the pipelines that `spacy-oposum assemble` saved.

`english` is whether a `fast` network works beside the head. The saved weights say so too.
"""

import json
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc, Span
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model

from ..models.clauses import Clauses
from ..models.encoder.fine_tuned import build_transformer
from ..models.encoder.listening import encoder_of, lexicon_of, listener_of, state_reader
from ..models.fast.pieces import seed_arrays
from ..models.network import Arrays, ClauseModel, build_network, get_network
from ..nn.weights import Network
from ..seeds import Seeds
from .state_heads import EnsembleTagger, StateMilnet
from .state_mate import StateMate

_MAX_SENTENCE_CHARS = 320  # about 80 pieces, within what sentence encoders were trained on
_STOPS = ".!?…。！？"
_OPENERS = frozenset('"“‘«([¿¡')


@registry.architectures("spacy_oposum.ListeningSegmenter.v1")
def build_listening_segmenter(english: bool = True, upstream: str = "*") -> ClauseModel:
    """For saved pipelines: segments from the `upstream` transformer."""
    return _build(state_reader(upstream), EnsembleTagger)


@registry.architectures("spacy_oposum.ListeningMate.v1")
def build_listening_mate(english: bool = True, upstream: str = "*") -> ClauseModel:
    """For saved pipelines: aspects from the `upstream` transformer."""
    layers = [state_reader(upstream)]
    reader: Model = Model("seeded", _read_with_seeds, layers=layers, attrs={"seeds": "{}"})
    model = _build(reader, StateMate)
    model.attrs["set_seeds"] = _set_seeds
    return model


@registry.architectures("spacy_oposum.ListeningMilnet.v1")
def build_listening_milnet(english: bool = True, upstream: str = "*") -> ClauseModel:
    """For saved pipelines: polarity from the `upstream` transformer."""
    return _build(state_reader(upstream), StateMilnet)


def _build(reader: Model, kind: type[Network]) -> ClauseModel:
    model = build_network(reader, kind)
    model.attrs["stored"] = True
    return model


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    model.get_ref("reader").attrs["seeds"] = json.dumps(seeds)
    if (network := get_network(model)) is not None:
        network.use_aspects(len(seeds))


def _read_with_seeds(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    (reader,) = model.layers
    seeds = json.loads(model.attrs["seeds"])
    arrays, backprop = reader(clauses, is_train)
    states = _seed_states(reader, [text for words in seeds.values() for text in words])
    return {**arrays, **seed_arrays(lexicon_of(reader), seeds), "seed_states": states}, backprop


@registry.architectures("spacy_oposum.SentenceTransformer.v1")
def build_sentence_transformer(name: str, mixed_precision: bool = True) -> Model:
    """For saved pipelines: a fine-tuned encoder, which reads each sentence alone."""
    return build_transformer(name, _sentences, mixed_precision, in_prediction_too=True)


def _seed_states(reader: Model, texts: list[str]) -> Any:
    """(texts, width) the mean state of each. The last answer is kept."""
    encoder, listener = encoder_of(reader), listener_of(reader)
    key = texts, id(encoder.model.transformer)
    if getattr(listener, "encoded", (None,))[0] != key:
        vocab = Vocab()
        docs = [Doc(vocab, words=text.split()) for text in texts]
        encoder.encode(docs)
        means = [states.mean(0) for states in reader.layers[0].predict(docs)]
        listener.encoded = key, reader.ops.xp.stack(means)
    return listener.encoded[1]


def _sentences(docs: list[Doc]) -> list[list[Span]]:
    return [[doc[a:b] for a, b in pairwise([*_sentence_starts(doc), len(doc)])] for doc in docs]


def _sentence_starts(doc: Doc) -> Iterator[int]:
    """The encoder's windows: by punctuation and line breaks alone, and cut where too long.

    Saved weights were trained on exactly these, so they do not follow the Doc's own sentences.
    """
    ended, first = True, 0
    for token in doc:
        text = token.text
        opens = token.i == 0 or text[0].isalnum() or (text in _OPENERS and not token.whitespace_)
        if (ended and opens) or token.idx + len(text) - first > _MAX_SENTENCE_CHARS:
            yield token.i
            ended, first = False, token.idx
        ended = ended or text[0] in _STOPS or "\n" in text
