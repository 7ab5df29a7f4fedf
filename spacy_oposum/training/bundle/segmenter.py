"""Trains the small segmenter on the treebanks, and on reviews that the teacher has labelled."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...models import lexicon as shape
from ...models.lexicon import SHAPES, Lexicon
from ...models.pieces import GLUED, SPACED, SPACED_SHAPES
from ...nn.boundaries import BoundaryTagger
from .boundary_teacher import ENCODER
from .fitting import LearnedTable, fit
from .vocabulary import pretrained_vectors
from .word_stream import WordStream

_TABLE_WIDTH = 64
_STRETCH = 64


def train_segmenter(
    lexicon: Lexicon, gold: WordStream, taught: WordStream, lists: WordStream, steps: int = 5000
) -> BoundaryTagger:
    network = BoundaryTagger(
        rows=len(lexicon.ids),
        table_width=_TABLE_WIDTH,
        shapes=SPACED_SHAPES,
        width=96,
        dilations=[1, 2, 4, 1, 2, 1],
    )
    table = LearnedTable(pretrained_vectors(ENCODER, lexicon), width=_TABLE_WIDTH)
    network.table = table
    random = np.random.default_rng(0)

    def loss() -> Tensor:
        batch = WordStream.joined(
            [
                _stretches(gold, 9, random),
                _stretches(taught, 28, random),
                _careless(_stretches(taught, 10, random), lexicon, random),
                lists.select(random.integers(len(lists.lengths), size=12)),
            ]
        )
        scored = np.ones(len(batch.words), bool)
        scored[batch.starts[batch.lengths > 0]] = False
        logits = network(**batch.inputs())["logits"].float()
        targets = torch.from_numpy(batch.boundaries)
        return functional.binary_cross_entropy_with_logits(logits[scored], targets[scored])

    fit(network, loss, steps=steps, rate=4e-3, decay=0.05)
    network.table = table.frozen()
    return network


def _stretches(stream: WordStream, count: int, random: np.random.Generator) -> WordStream:
    """Stretches that each lie within one text; a fair share of them start or end with it."""
    centres = random.integers(len(stream.words), size=count)
    texts = np.searchsorted(stream.starts, centres, side="right") - 1
    starts = np.maximum(centres - _STRETCH // 2, stream.starts[texts])
    ends = np.minimum(starts + _STRETCH, stream.starts[texts] + stream.lengths[texts])
    return stream.cut(starts, ends - starts)


def _careless(batch: WordStream, lexicon: Lexicon, random: np.random.Generator) -> WordStream:
    """The same clauses typed in haste: no capitals, no punctuation, no spaces."""
    kinds, before = batch.shapes % SHAPES, batch.shapes // SHAPES

    def in_some_texts(share: float) -> np.ndarray:
        return np.repeat(random.random(len(batch.lengths)) < share, batch.lengths)

    after_stop = np.roll(kinds == shape.STOP, 1) & (before == SPACED)
    bare = in_some_texts(0.5)
    before = np.where(in_some_texts(0.3) & after_stop & ~bare, GLUED, before)
    cased = (kinds == shape.TITLE) | (kinds == shape.UPPER)
    lowered = np.where(in_some_texts(0.6) & cased, shape.LOWER, kinds)
    lowered = np.where(in_some_texts(0.05) & (cased | (kinds == shape.LOWER)), shape.UPPER, lowered)
    comma = batch.pieces[batch.words, 0] == lexicon.ids[","]
    dropped = bare & ((kinds == shape.STOP) | comma)
    before = np.where(np.roll(dropped, 1) & (before == GLUED), SPACED, before)
    return replace(batch, shapes=lowered + SHAPES * before).keep(~dropped)
