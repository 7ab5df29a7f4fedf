"""Distils the sentence encoder into a table: a clause's vector is the sum of its subwords'."""

from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...models.lexicon import Lexicon
from ...nn.ragged import group_sum
from ...nn.table import PieceTable
from .fitting import fit
from .teachers import sentence_vectors
from .word_stream import WordStream

WIDTH = 256
_EPOCHS = 6
_BATCH = 1024


class _Student(nn.Module):
    """A piece starts as the teacher's vector for it alone; a common one counts for less."""

    def __init__(self, alone: Tensor, frequencies: Tensor):
        super().__init__()
        self.alone = alone
        self.map = nn.Parameter(torch.eye(WIDTH))
        self.log_weights = nn.Parameter((3e-3 / (3e-3 + frequencies)).log() / 10)
        self.corrections = nn.Parameter(torch.zeros_like(alone))

    def rows(self, ids: Tensor) -> Tensor:
        shape = self.alone[ids] @ (torch.eye(WIDTH) * 0.9 + self.map / 10) + self.corrections[ids]
        return shape * (10 * self.log_weights[ids]).exp()[:, None] * (ids > 0)[:, None]

    def forward(self, *, pieces: Tensor, words: Tensor, lengths: Tensor, **_: Tensor) -> Tensor:
        ids, places = pieces.unique(return_inverse=True)
        types = functional.embedding_bag(places, self.rows(ids), mode="sum")
        return group_sum(types.index_select(0, words), lengths)


def distil_table(lexicon: Lexicon, clauses: list[str], cache: Path) -> PieceTable:
    # Seeds are single words, so the commoner ones that take several pieces are taught alone too.
    words = Counter(word for clause in clauses for word in clause.lower().split() if word.isalpha())
    texts = clauses + [word for word, n in words.items() if n > 1 and word not in lexicon.ids]
    teacher = torch.from_numpy(sentence_vectors(texts, cache))
    alone = torch.from_numpy(sentence_vectors([p.removeprefix("##") for p in lexicon.ids], cache))
    teacher, alone = functional.normalize(teacher), functional.normalize(alone)
    centre, alone = teacher[: len(clauses)].mean(0), alone - alone.mean(0)
    spread = (teacher - centre).T.cov() + 0.3 * alone.T.cov()
    axes = torch.linalg.eigh(spread).eigenvectors[:, -WIDTH:]
    targets = functional.normalize((teacher - centre) @ axes)

    stream = WordStream.of_texts(lexicon, texts)
    counts = np.bincount(stream.pieces[stream.words].ravel(), minlength=len(lexicon.ids))
    alone = functional.normalize(alone @ axes)
    alone[[not piece[-1].isalnum() for piece in lexicon.ids]] *= 0.2
    student = _Student(alone, torch.from_numpy(counts / len(stream.words)).float())

    def loss() -> Tensor:
        rows = torch.randint(len(texts), (_BATCH,))
        vectors = student(**stream.select(rows.numpy()).inputs())
        return 1 - functional.cosine_similarity(vectors, targets[rows]).mean()

    fit(student, loss, steps=_EPOCHS * len(texts) // _BATCH, rate=3e-3, decay=0, bfloat16=False)
    with torch.no_grad():
        return PieceTable.quantize(student.rows(torch.arange(len(alone))))
