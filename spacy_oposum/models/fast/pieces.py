"""The reader of the `fast` models: clauses as subwords."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from ...seeds import Seeds
from ..clauses import Clauses
from ..network import Arrays
from .lexicon import CLOSING, LOWER, NEWLINE, NUMBER, SHAPES, SPACE, STOP, Lexicon, get_lexicon

# A word's shape, by what is before it: nothing, a space, a line break, or the start of the text.
GLUED, SPACED, NEW_LINE, FIRST = range(4)
SPACED_SHAPES = 4 * SHAPES
_WEIGHT_RANGE = 1e-30, 1e30  # beyond it, sums in float32 make every score NaN


def piece_reader(pieces: str) -> Model[Clauses, Arrays]:
    """The vocabulary is saved with the model, so a pipeline outlives the bundled one."""
    return Model("pieces", _forward, attrs={"pieces": pieces})


def _forward(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    return read_pieces(get_lexicon(model.attrs["pieces"]), clauses), lambda gradients: []


def read_pieces(lexicon: Lexicon, clauses: Clauses) -> Arrays:
    """Words are the clauses' tokens without white space.

    pieces: (word types, MAX_PIECES)
    words: (words,) each one's type
    shapes: (words,) below SPACED_SHAPES
    positions: (words,) each one's index in `clauses.tokens`
    lengths: (clauses,) words in each
    counts: (docs,) clauses in each
    """
    hashes, spaces = clauses.table.take(clauses.tokens, axis=0).T[:2]
    rows, words = lexicon.look_up(hashes, clauses.docs[0].vocab.strings)
    shapes = rows[words, -1]
    after = np.where(shapes == NEWLINE, NEW_LINE, (shapes == SPACE) | (spaces > 0))
    (positions,) = (shapes > NEWLINE).nonzero()
    lengths = clauses.count(positions)
    before = after[positions - 1]
    before[(lengths.cumsum() - lengths)[lengths > 0]] = FIRST
    return {
        "pieces": rows[:, :-1],
        "words": words[positions],
        "shapes": shapes[positions] + SHAPES * before,
        "positions": positions,
        "lengths": lengths,
        "counts": clauses.counts,
        **clauses.values,
    }


def seed_arrays(lexicon: Lexicon, seeds: Seeds) -> Arrays:
    """The seeds as the networks over subwords take them."""
    texts, weights = seed_weights(seeds)
    pieces, words, lengths = lexicon.look_up_texts(texts)
    pieces = np.ascontiguousarray(pieces)
    return {"seed_pieces": pieces, "seed_words": words, "seed_lengths": lengths, **weights}


def seed_weights(seeds: Seeds) -> tuple[list[str], Arrays]:
    """The seeds of positive weight, one aspect after another; their weights and counts."""
    kept = [{word: z for word, z in each.items() if z > 0} for each in seeds.values()]
    weights = np.clip([z for each in kept for z in each.values()], *_WEIGHT_RANGE)
    return [word for each in kept for word in each], {
        "seed_weights": weights.astype("float32"),
        "seed_counts": np.array([len(each) for each in kept], "int64"),
    }


def forced_boundaries(shapes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The words at which no clause starts, and those at which one must, whatever a model says."""
    before, kinds = np.divmod(shapes, SHAPES)
    wordlike = (kinds >= LOWER) & (kinds <= NUMBER)
    trailing = (kinds == STOP) | (kinds == CLOSING)
    same_word = (before == GLUED) & wordlike  # "3.5mm", "isn't"
    same_word[1:] &= wordlike[:-1]
    return trailing | same_word, before >= NEW_LINE
