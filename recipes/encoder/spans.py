"""Trains the head for opinion spans to its end, over the finished encoder.

A joint step shows it only a few marked sentences. Once the encoder stands still, each sentence
is read once, and the head can pass over it many times.
"""

from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from random import Random
from typing import Any

import torch
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words
from torch import Tensor

from spacy_oposum.training.gold import labels
from spacy_oposum.training.matcher import fit

from ..fast.opinions.episodes import endless
from .corpus import Corpus
from .joint import JointLosses

# Chosen on the labelled sets' development splits.
_SOURCE_TOKENS = 35_000  # at most, of each set
_STEPS, _DOCS_A_STEP, _RATE = 6000, 16, 2e-3
_READ_TOKENS = 1000

Marked = list[tuple[Doc, Tensor]]


def read_marked(corpus: Corpus, losses: JointLosses) -> Marked:
    """Docs whose spans were marked, each with its tokens' states."""
    marked: Marked = []
    for docs in corpus.docs.values():
        docs = [doc for doc in docs if "spans" in labels(doc)]
        Random(0).shuffle(docs)
        for batch in islice(minibatch_by_words(docs, _READ_TOKENS), _SOURCE_TOKENS // _READ_TOKENS):
            with torch.no_grad():
                states = losses.encode([batch])[0].states.half()
            marked += zip(batch, states.split(list(map(len, batch))), strict=True)
    return marked


def finish_spans(marked: Marked, losses: JointLosses) -> None:
    """In place."""
    graph: Any = losses.weights.graph
    averaged, stream = deepcopy(graph), endless(marked, Random(0))

    def each_step() -> Iterator[Tensor]:
        for _ in range(_STEPS):
            docs, states = zip(*islice(stream, _DOCS_A_STEP), strict=True)
            tokens = torch.cat(states).float()
            if (loss := losses.of_spans(docs, tokens)).requires_grad:
                yield loss / len(tokens)

    graph.train().requires_grad_(True)
    for _ in fit(graph, each_step(), lambda step: _RATE, averaged):
        pass
    graph.load_state_dict(averaged.state_dict())
