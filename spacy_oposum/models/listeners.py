"""The `transformer` architectures: small networks that listen to one shared encoder.

Each takes `upstream`, the encoder's name in the pipeline, and `english`: whether the bundled
English network works beside it. Without that one, it serves the encoder's languages.
"""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.util import registry
from thinc.api import Model

from ..nn.aspects import PieceMate
from ..nn.boundaries import BoundaryTagger
from ..nn.heads import StateMilnet, StateTagger
from ..nn.milnet import PieceMilnet
from ..nn.state_aspects import StateMate
from ..nn.weights import Network
from ..seeds import Seeds
from .clauses import Clauses
from .fast import load_bundled
from .listening import encode_texts, encoder_width, lexicon_of, state_reader
from .network import Arrays, ClauseModel, build_network, get_network
from .pieces import SPACED_SHAPES, seed_arrays
from .spelling import spelling_table

# Of a trained head beside the bundled network; docs/results.md's figures were measured with it.
_HEAD_SHARE = 0.6


@registry.architectures("spacy_oposum.ListeningSegmenter.v1")
def build_listening_segmenter(english: bool = True, upstream: str = "*") -> ClauseModel:
    """Segments from the `upstream` transformer; with `english`, beside the bundled network."""
    return _build(state_reader(upstream, english=english), StateTagger, _create_tagger, english)


@registry.architectures("spacy_oposum.ListeningMate.v1")
def build_listening_mate(english: bool = True, upstream: str = "*") -> ClauseModel:
    """Aspects from the `upstream` transformer; with `english`, beside the bundled network."""
    layers = [state_reader(upstream, english=english)]
    reader: Model = Model("seeded", _read_with_seeds, layers=layers, attrs={"seeds": "{}"})
    model = _build(reader, StateMate, _create_mate, english)
    model.attrs["set_seeds"] = _set_seeds
    return model


@registry.architectures("spacy_oposum.ListeningMilnet.v1")
def build_listening_milnet(english: bool = True, upstream: str = "*") -> ClauseModel:
    """Polarity from the `upstream` transformer; with `english`, beside the bundled network."""
    return _build(state_reader(upstream, english=english), StateMilnet, _create_milnet, english)


def _build(reader: Model, kind: type[Network], create: Callable, english: bool) -> ClauseModel:
    languages = ["en"] if english else None
    return build_network(reader, kind, create=partial(create, english), languages=languages)


def _create_tagger(english: bool, model: ClauseModel, _: Clauses) -> Network:
    fast = load_bundled(BoundaryTagger) if english else None
    return _ensemble(StateTagger, model, fast, shapes=SPACED_SHAPES, share=_HEAD_SHARE)


def _create_milnet(english: bool, model: ClauseModel, _: Clauses) -> Network:
    fast = load_bundled(PieceMilnet) if english else None
    return _ensemble(StateMilnet, model, fast, share=_HEAD_SHARE)


def _ensemble(kind: Any, model: ClauseModel, fast: Network | None, **settings: Any) -> Network:
    width = encoder_width(model.get_ref("reader"))
    network = kind(width=width, fast=fast and fast.settings, **settings)
    if fast is not None:
        network.partnership.partner.load_state_dict(fast.state_dict())
    return network


def _create_mate(english: bool, model: ClauseModel, _: Clauses) -> Network:
    reader = model.get_ref("reader")
    fast = load_bundled(PieceMate)
    table = fast.table if english else spelling_table()
    rows, table_width = table.codes.shape
    network = StateMate(
        width=encoder_width(reader.layers[0]),
        rows=rows,
        table_width=table_width,
        aspects=len(json.loads(reader.attrs["seeds"])),
    )
    network.table.load_state_dict(table.state_dict())
    # What it makes of the evidence holds for any table; what it knows of "general" is English.
    network.table_scorer.load_state_dict(fast.scorer.state_dict())
    if not english:
        network.table_scorer.generality.weight.zero_()
    return network


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    model.get_ref("reader").attrs["seeds"] = json.dumps(seeds)
    if (network := get_network(model)) is not None:
        network.use_aspects(len(seeds))


def _read_with_seeds(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    (reader,) = model.layers
    seeds = json.loads(model.attrs["seeds"])
    arrays, backprop = reader(clauses, is_train)
    states = encode_texts(reader, [text for words in seeds.values() for text in words], is_train)
    return {**arrays, **seed_arrays(lexicon_of(reader), seeds), "seed_states": states}, backprop
