"""The recipe for the subwords and their table, which is distilled from a sentence encoder."""

import unicodedata
from collections import Counter
from pathlib import Path

import torch
from thinc.api import fix_random_seed
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from spacy_oposum.models.encoder.pretrained import quiet_hub
from spacy_oposum.models.fast.lexicon import Lexicon
from spacy_oposum.nn.fast.table import PieceTable, Subwords
from spacy_oposum.nn.ragged import gathered_sum, place_in_group

from .. import teachers
from ..held_out import training_reviews
from ..texts import SHARES, clause_pool

CLAUSES, WIDTH = 110_000, 256
_EPOCHS, _BATCH, _RATE, _WARM_UP = 6, 1024, 3e-3, 0.05
_SMOOTHING = 3e-3  # a piece of frequency p starts with the weight a / (a + p) (Arora et al. 2017)
_PUNCTUATION_WEIGHT = 0.2


@quiet_hub()
def choose_pieces(data: Path) -> list[str]:
    """The encoder's English subwords, in order of frequency, and the emoji that reviewers use."""
    from transformers import AutoTokenizer
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    known = AutoTokenizer.from_pretrained(teachers.SENTENCE_ENCODER).get_vocab()
    english = [
        piece
        for piece in sorted(known, key=known.__getitem__)
        if (piece.isascii() and not (piece.startswith("[") and len(piece) > 1))
        or piece in "–—…•£€₹°"
    ]
    reviews = (review for corpus in SHARES for review in training_reviews(data, corpus))
    characters = Counter(c for review in reviews for c in set(review.text))
    used = {character for character, count in characters.items() if count > 1}
    faces = {
        emoji
        for emoji, name in SentimentIntensityAnalyzer().emojis.items()
        if len(emoji) == 1 and {"face", "heart", "thumbs"} & set(name.split())
    }
    emoji = sorted(c for c in used | faces if unicodedata.category(c) == "So" and c not in english)
    return ["[PAD]", "[UNK]", *english, *emoji]


class _Student(nn.Module):
    """A piece starts as the teacher's vector for it alone. The factors of 10 set learning rates."""

    def __init__(self, alone: Tensor, frequencies: Tensor):
        super().__init__()
        self.alone = alone
        self.map = nn.Parameter(torch.zeros(alone.shape[1], alone.shape[1]))
        self.log_weights = nn.Parameter((_SMOOTHING / (_SMOOTHING + frequencies)).log() / 10)
        self.corrections = nn.Parameter(torch.zeros_like(alone))

    def rows(self, ids: Tensor) -> Tensor:
        rows = self.alone[ids] + self.alone[ids] @ self.map / 10 + self.corrections[ids]
        return rows * (10 * self.log_weights[ids]).exp()[:, None] * (ids > 0)[:, None]

    def forward(self, pieces: Tensor, lengths: Tensor) -> Tensor:
        """(words, most pieces), (texts,) -> (texts, width)"""
        ids, places = pieces.unique(return_inverse=True)
        return gathered_sum(self.rows(ids), places.flatten(), lengths * pieces.shape[1])


def build_subwords(pieces: str, data: Path, cache: Path) -> Subwords:
    """The sum of a clause's subwords learns to point where the teacher's vector of it does."""
    fix_random_seed(0)
    lexicon, clauses = Lexicon(pieces), clause_pool(data, CLAUSES)
    # Seeds are single words, so the commoner ones that take several pieces are taught alone too.
    counts = Counter(w for clause in clauses for w in clause.lower().split() if w.isalpha())
    texts = clauses + [word for word, n in counts.items() if n > 1 and word not in lexicon.ids]
    targets, alone = _projected(texts, [p.removeprefix("##") for p in lexicon.ids], cache)
    alone[[not piece[-1].isalnum() for piece in lexicon.ids]] *= _PUNCTUATION_WEIGHT

    types, words, lengths = map(torch.from_numpy, lexicon.look_up_texts(texts))
    student = _Student(alone, types[words].flatten().bincount(minlength=len(alone)) / len(words))
    optimizer = torch.optim.Adam(student.parameters(), fused=True)
    starts, steps = lengths.cumsum(0) - lengths, _EPOCHS * len(texts) // _BATCH + 1
    for step in trange(steps, desc="subwords"):
        done = (step + 0.5) / steps
        optimizer.param_groups[0]["lr"] = _RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        rows = torch.randint(len(texts), (_BATCH,))
        places = starts[rows].repeat_interleave(lengths[rows]) + place_in_group(lengths[rows])
        vectors = student(types[words[places]], lengths[rows])
        optimizer.zero_grad()
        (-functional.cosine_similarity(vectors, targets[rows]).mean()).backward()
        optimizer.step()
    network = Subwords(rows=len(alone), width=alone.shape[1])
    network.table = PieceTable.quantize(student.rows(torch.arange(len(alone))).detach())
    return network


def _projected(texts: list[str], pieces: list[str], cache: Path) -> list[Tensor]:
    """The teacher's vectors of both, centred, on the axes along which they vary most."""

    def centred(each: list[str]) -> Tensor:
        vectors = teachers.sentence_vectors(each, cache, teachers.SENTENCE_ENCODER)
        units = functional.normalize(torch.from_numpy(vectors))
        return units - units.mean(0)

    whole, alone = centred(texts), centred(pieces)
    axes = torch.linalg.eigh(whole.T.cov() + 0.3 * alone.T.cov()).eigenvectors[:, -WIDTH:]
    return [functional.normalize(each @ axes) for each in (whole, alone)]
