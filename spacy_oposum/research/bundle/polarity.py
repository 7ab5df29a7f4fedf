"""Trains MILNET on reviews' ratings, while its clauses also learn from the teachers' polarities."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from ...models.lexicon import Lexicon
from ...models.objectives import rating_likelihood_loss
from ...nn.milnet import PieceMilnet
from . import teachers, written
from .fitting import LearnedTable, fit, ranges
from .vocabulary import pretrained_vectors
from .word_stream import WordStream

_TABLE_WIDTH = 96
_LONGEST_REVIEW = 12  # clauses; a rating says little about each clause of a longer one
_RATING_WEIGHT = 0.02
_OPENERS = ["but ", "and ", "also ", "however, ", "although ", "though ", "yet ", *[""] * 11]
_TAILS = (
    "on these|on this one|for me|so far|at night|as well|too|though|here|in my case|for sure|"
    "for what it is|this time|in the morning|as others said|whatsoever|now|at home|overall"
).split("|")
_HEDGES = [
    *"really actually honestly also seriously definitely just simply indeed always".split(),
    "on these",
]
_ENDINGS = [".", ".", ",", "!", "", ""]


def train_polarity(
    lexicon: Lexicon,
    taught: Mapping[str, float],
    reviews: WordStream,
    ratings: Sequence[float],
    cache: Path,
    steps: int = 8000,
) -> PieceMilnet:
    """`taught` is clauses with the teachers' polarity; `reviews` has its boundaries marked."""
    random = np.random.default_rng(0)
    valences = teachers.word_valences()
    sources = [  # with the clauses that each gives to a batch
        (list(taught.items()), 256),
        (_varied(written.Patterns(list(taught)).clauses(200_000), 1), 80),
        (_varied(written.judged_clauses(), 8), 10),
        ([(word, value) for word, value in valences.items() if abs(value) > 0.35], 12),
    ]
    clauses = WordStream.of_texts(lexicon, [text for texts, _ in sources for text, _ in texts])
    targets = torch.tensor([float(value) for texts, _ in sources for _, value in texts])
    edges = np.cumsum([0, *(len(texts) for texts, _ in sources)])
    sizes = [size for _, size in sources]
    lows, highs = np.repeat(edges[:-1], sizes), np.repeat(edges[1:], sizes)

    review_clauses, counts = reviews.split_at_boundaries()
    firsts = counts.cumsum() - counts
    stars = np.array(ratings, int)
    usable = (counts > 0) & (counts <= _LONGEST_REVIEW)
    chances = usable / np.sqrt(np.bincount(stars[usable]).clip(1))[stars]

    network = PieceMilnet(
        rows=len(lexicon.ids), table_width=_TABLE_WIDTH, width=96, dilations=[1, 2, 2], classes=5
    )
    table = LearnedTable(_piece_features(lexicon, valences, cache), width=_TABLE_WIDTH, dropout=0.1)
    network.table = table

    def loss() -> Tensor:
        rows = random.integers(lows, highs)
        rated = random.choice(len(counts), 16, p=chances / chances.sum())
        batch = WordStream.joined(
            [clauses.select(rows), review_clauses.select(ranges(firsts[rated], counts[rated]))]
        )
        vectors = network.encode(**batch.inputs()).float()
        with torch.autocast("cpu", enabled=False):
            _, polarity = network.head.classify(vectors[: len(rows)])
            review = network.head(vectors[len(rows) :], torch.from_numpy(counts[rated]))["review"]
        rating_loss = rating_likelihood_loss(review, torch.from_numpy((stars[rated] - 1) / 4))
        return (polarity - targets[rows]).square().mean() + _RATING_WEIGHT * rating_loss.mean()

    fit(network, loss, steps=steps, rate=2e-3, decay=0.1)
    network.table = table.frozen()
    return network


def _varied(clauses: Sequence[written.Judged], copies: int) -> list[written.Judged]:
    """With the padding and punctuation of real clauses, so that neither marks them as written."""
    random = Random(0)

    def vary(text: str) -> str:
        words = text.split()
        if random.random() < 0.2:
            words.insert(random.randrange(len(words)), random.choice(_HEDGES))
        if random.random() < 0.3:
            words.append(random.choice(_TAILS))
        return random.choice(_OPENERS) + " ".join(words) + random.choice(_ENDINGS)

    return [(vary(text), polarity) for text, polarity in clauses for _ in range(copies)]


def _piece_features(lexicon: Lexicon, valences: Mapping[str, float], cache: Path) -> Tensor:
    pieces = [piece.removeprefix("##") for piece in lexicon.ids]
    meaning = torch.from_numpy(teachers.sentence_vectors(pieces, cache))
    spelling = pretrained_vectors(teachers.SST2, lexicon)
    valence = torch.tensor([[12.0 * valences.get(piece, 0)] for piece in lexicon.ids])
    centred = [part - part.mean(0) for part in (meaning, spelling)]
    return torch.cat([*(part / part.std() for part in centred), valence.expand(-1, 4)], 1)
