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
    lexicon: Lexicon, gold: WordStream, taught: WordStream, lists: WordStream, steps: int = 6000
) -> BoundaryTagger:
    network = BoundaryTagger(
        rows=len(lexicon.ids),
        table_width=_TABLE_WIDTH,
        shapes=SPACED_SHAPES,
        width=64,
        dilations=[1, 2, 4, 1, 2],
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
                lists.select(random.integers(len(lists.lengths), size=24)),
            ]
        )
        scored = ~np.isnan(batch.boundaries)
        scored[batch.starts[batch.lengths > 0]] = False
        logits = network(**batch.inputs())["logits"].float()
        targets = torch.from_numpy(batch.boundaries)
        return functional.binary_cross_entropy_with_logits(logits[scored], targets[scored])

    fit(network, loss, steps=steps, rate=4e-3, decay=0.05)
    network.table = table.frozen()
    return network


def without_list_labels(stream: WordStream, lexicon: Lexicon, adjectives: set[str]) -> WordStream:
    """Forgets the teacher's "no" inside `Great sound, poor case.`

    The treebanks keep such a list whole, but each item is an opinion of its own.
    """
    ids = stream.pieces[stream.words, 0]
    known = {tuple(row) for row in lexicon.look_up_words(adjectives)[:, :-1].tolist()}
    adjective = np.array([tuple(row) in known for row in stream.pieces.tolist()])[stream.words]
    comma = ids == lexicon.ids[","]
    plain = ~adjective & ~comma & (stream.shapes % SHAPES != shape.STOP)
    plain &= ~np.isin(ids, [lexicon.ids["and"], lexicon.ids["but"]])
    item = adjective & (np.roll(plain, -1) | (np.roll(adjective, -1) & np.roll(plain, -2)))
    after_item = np.roll(comma, 1) & np.roll(plain, 2) & (np.roll(item, 3) | np.roll(item, 4))
    doubtful = item & after_item & (stream.boundaries < 0.5)
    return replace(stream, boundaries=np.where(doubtful, np.nan, stream.boundaries))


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
