"""The heads of the ready pipelines. They listen to the encoder that `upstream` names.

With `english`, a head is also given what its partner, the bundled network, reads.
"""

import json
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model, torch2xp

from ...errors import OposumError
from ...nn.encoder.adaptation import Adaptation
from ...nn.encoder.matcher import EncoderMatcher
from ...nn.encoder.opinions import EncoderMate, EncoderMilnet
from ...nn.encoder.segmenter import StateTagger
from ...nn.fast.opinions import ContextMilnet
from ...nn.opinion_graph import OpinionGraph
from ...seeds import Seeds
from ..clauses import Clauses
from ..fast.bundled import bundled_pieces, load_bundled
from ..fast.lexicon import require_readable
from ..fast.opinions import build_context_mate, bundled_words
from ..fast.phrases import PhraseFinder
from ..fast.pieces import SPACED_SHAPES, seed_arrays, seed_weights
from ..network import Arrays, ClauseModel, Tensors, build_network, get_network
from ..opinion_graph import Passages, passage_arrays
from ..sentences import in_sentences
from . import spelling
from .listening import encoder_of, encodings, lexicon_of, listener_of, state_reader, token_states
from .pretrained import mean_rows


@registry.architectures("spacy_oposum.EncoderSegmenter.v1")
def build_encoder_segmenter(upstream: str = "*") -> ClauseModel:
    """Tags each clause's start from the states of an `AdaptedTransformer.v2`, in its languages.

    Training adds a linear model of word endings, for grammar that the encoder does not know.
    """
    reader = state_reader(upstream)
    reader.attrs["endings"] = True
    return build_network(reader, StateTagger, create=_create_tagger)


@registry.architectures("spacy_oposum.EncoderMate.v1")
def build_encoder_mate(
    english: bool = True, upstream: str = "*", grad_factor: float = 1.0
) -> ClauseModel:
    """`FastMate.v2`'s design over an `AdaptedTransformer.v2`, which also encodes the seeds.

    grad_factor: Scales what it teaches the encoder. At 1, that outweighs the other heads.
    """
    reader: Model = Model(
        "seeded", _read, layers=[_reader(upstream, english, grad_factor)], attrs={"seeds": "{}"}
    )
    model = build_network(
        reader, EncoderMate, create=partial(_create_mate, english), languages=["en"] * english
    )
    model.attrs.update(set_seeds=_set_seeds, negative_weights=True, aspect_signs=True)
    return model


@registry.architectures("spacy_oposum.EncoderMilnet.v1")
def build_encoder_milnet(english: bool = True, upstream: str = "*") -> ClauseModel:
    """`FastMilnet.v2`'s design over an `AdaptedTransformer.v2`."""
    model = build_network(
        _reader(upstream, english),
        EncoderMilnet,
        create=partial(_create_milnet, english),
        languages=["en"] * english,
    )
    model.attrs["happy_band"] = 1.0
    return model


@registry.architectures("spacy_oposum.EncoderMatcher.v1")
def build_encoder_matcher(english: bool = True, upstream: str = "*") -> ClauseModel:
    """The point matcher of a ready pipeline, over its `AdaptedTransformer.v2`."""
    listener_of(states := state_reader(upstream)).predicts_only = True
    reader: Model = Model("sentences", _read_sentences, layers=[states])
    return build_network(reader, EncoderMatcher, create=_create_matcher, languages=["en"] * english)


@registry.architectures("spacy_oposum.EncoderOpinionGraph.v1")
def build_encoder_opinion_graph(upstream: str = "*") -> Model[Passages, Tensors]:
    """`OpinionGraph.v1`'s design over an `AdaptedTransformer.v2`."""
    reader: Model = Model("passages", _read_passages, layers=[state_reader(upstream)])
    model: Model = build_network(reader, OpinionGraph)
    return model


def _reader(upstream: str, english: bool, grad_factor: float = 1.0) -> Model[Clauses, Arrays]:
    reader = state_reader(upstream, bundled_pieces() if english else "", grad_factor)
    if english:
        reader.attrs["words"] = bundled_words()
    return reader


def _start(reader: Model) -> Adaptation:
    """A copy, since the heads of a saved pipeline share no layer."""
    if (start := getattr(encoder_of(reader).model, "start", None)) is None:
        raise OposumError(
            "This component can start training only with a new encoder. Source it from the "
            "pipeline that its encoder is from."
        )
    return deepcopy(start)


def _create_tagger(model: ClauseModel, _: Clauses) -> StateTagger:
    start = _start(model.get_ref("reader"))
    tagger = start.tagger or StateTagger(width=start.settings["width"], shapes=SPACED_SHAPES)
    tagger.add_endings(spelling.ROWS)
    return tagger


def _create_mate(english: bool, model: ClauseModel, _: Clauses) -> EncoderMate:
    reader = model.get_ref("reader")
    network = _start(reader.layers[0]).mate
    network.join(get_network(build_context_mate()) if english else None)
    network.use_aspects(len(json.loads(reader.attrs["seeds"])))
    network.unfreeze()
    return network


def _create_milnet(english: bool, model: ClauseModel, _: Clauses) -> EncoderMilnet:
    network = _start(model.get_ref("reader")).milnet
    network.join(load_bundled(ContextMilnet) if english else None)
    network.unfreeze()
    return network


def _create_matcher(model: ClauseModel, _: Clauses) -> EncoderMatcher:
    return _start(model.get_ref("reader").layers[0]).matcher


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    reader = model.get_ref("reader")
    if pieces := reader.layers[0].attrs["pieces"]:
        require_readable(pieces, seeds)
    reader.attrs["seeds"] = json.dumps(seeds)
    if (network := get_network(model)) is not None:
        network.use_aspects(len(seeds))


def _read(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    (reader,) = model.layers
    arrays, backprop = reader(clauses, is_train)
    encoder = encoder_of(reader)
    seeds, finder = _prepared(reader, encoder, model.attrs["seeds"])
    phrases, muted = finder.find(clauses)
    if muted is not None:
        arrays["muted"] = muted[arrays["positions"]]
    forms = _forms(encoder.model.transformer, encodings(reader, clauses.docs, is_train))
    forms = forms[clauses.tokens[arrays["positions"]]]
    arrays.update(seeds, phrases=phrases, forms=torch2xp(forms, ops=model.ops))
    return arrays, backprop


def _prepared(reader: Any, encoder: Any, seeds_json: str) -> tuple[Arrays, PhraseFinder]:
    """The last answer is kept on the listener, which is not saved."""
    listener, transformer = listener_of(reader), encoder.model.transformer
    key = seeds_json, id(transformer)
    if getattr(listener, "encoded", (None,))[0] != key:
        seeds = json.loads(seeds_json)
        arrays, (texts, _) = seed_arrays(lexicon_of(reader), seeds), seed_weights(seeds)
        arrays["seed_states"], arrays["seed_forms"] = encoder.embed(texts)
        listener.encoded = key, (arrays, PhraseFinder(seeds, encoder.vocab.lang))
    return listener.encoded[1]


@torch.no_grad()
def _forms(transformer: Any, encoded: list[Any]) -> torch.Tensor:
    """(tokens, width) the mean input vector of each token's pieces."""
    ids = np.concatenate([d.wordpieces.input_ids.ravel()[d.align.data.ravel()] for d in encoded])
    sizes = np.concatenate([d.align.lengths for d in encoded])
    table = transformer.get_input_embeddings().weight
    rows = (torch.from_numpy(array).to(table.device).long() for array in (ids, sizes))
    return mean_rows(table, *rows)


def _read_sentences(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    return model.layers[0].predict(in_sentences(clauses)), lambda gradients: []


def _read_passages(model: Model, passages: Passages, is_train: bool) -> tuple[Arrays, Callable]:
    docs = list({id(doc): doc for doc, _ in passages.places}.values())
    by_doc = dict(zip(map(id, docs), token_states(model.layers[0], docs), strict=True))
    vectors = [by_doc[id(doc)][indexes] for doc, indexes in passages.places]
    return passage_arrays(model, passages, vectors), lambda gradients: []
