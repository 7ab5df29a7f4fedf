"""The point matcher of `fast`: a weighted sum of word vectors, corrected by their context."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..convolution import RaggedConvolutions
from ..points import GATES, PointScorer, surroundings
from ..ragged import group_max, group_mean, group_of_row, group_sum
from ..weights import Network
from .table import PieceTable

_MEANING = 176  # columns of the word table; the rest are the word's tone
_STATE, _HIDDEN = 64, 384
# These parts learn more slowly than the rest, or they would undo the pretrained space.
_PROJECTION_RATE, _CORRECTION_RATE, _RESIDUAL_RATE = 0.3, 0.3, 0.15
_DROPOUT, _CORRECTION_DROPOUT = 0.03, 0.1


class FastMatcher(Network):
    """t = W [subwords; word] + correction[word]               h = convolutions over the sentence

    u = sum_i weight(h_i) t_i + MLP(that, sum_i mark(h_i) t_i, pooled h)        a clause's own
    v = unit(u + gates(h) . [the u of its sentence; of the sentences beside it; of its review])

    The second sum can pick out words, such as the negated ones, that change what the others mean.

    Both tables are pretrained and frozen. Only the `corrected` words that training saw in several
    domains have a vector of their own on top; `slots` gives each row of `words` its place there.
    """

    slots: Tensor

    def __init__(
        self,
        *,
        words: dict[str, int],
        subwords: dict[str, int],
        vocabulary: int,
        width: int,
        corrected: int,
    ):
        super().__init__(vocabulary=vocabulary, width=width, corrected=corrected)
        self.use_tables(PieceTable(**words), PieceTable(**subwords))
        self.register_buffer("slots", torch.zeros(vocabulary, dtype=torch.int16))
        self.project = nn.Linear(subwords["width"] + _MEANING, width)
        self.corrections = nn.Embedding(corrected + 1, width, padding_idx=0)
        self.narrow = nn.Linear(subwords["width"] + words["width"] + 1, _STATE)
        self.convolutions = RaggedConvolutions(width=_STATE, dilations=[1, 2])
        self.weigh = nn.Linear(_STATE, 2)
        self.residual = _perceptron(2 * width + 2 * _STATE, _HIDDEN, width)
        self.gates = _perceptron(width + 6 * _STATE, 128, GATES + 3)
        self.scorer = PointScorer()
        nn.init.normal_(self.narrow.weight, std=0.4)
        for start_at_0 in (self.corrections, self.weigh, self.residual[-1]):
            for parameter in start_at_0.parameters():
                nn.init.zeros_(parameter)

    def use_tables(self, words: PieceTable, subwords: PieceTable) -> None:
        self.words, self.subwords = words, subwords
        for name, table in (("words", words), ("subwords", subwords)):
            self.settings[name] = dict(zip(("rows", "width"), table.codes.shape, strict=True))

    @torch.no_grad()
    def start_from(self, pieces: Tensor) -> None:
        """Project on the main directions of these words' meanings, about their mean."""
        meanings = self.pretrained(pieces)[0]
        directions = torch.linalg.eigh(meanings.T.cov()).eigenvectors[:, -self.settings["width"] :]
        self.project.weight[:] = 0.8 * directions.T / _PROJECTION_RATE
        self.project.bias[:] = -self.project.weight @ meanings.mean(0)

    def pretrained(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """(word types, pieces), the first a row of `words` -> their meanings, and their features"""
        subwords, word = self.subwords(pieces[:, 1:]), self.words(pieces[:, :1])
        size = subwords.norm(dim=1, keepdim=True)
        meanings = torch.cat([subwords, word[:, :_MEANING] * size], 1)
        return meanings, torch.cat([subwords / size.clamp(min=1e-6), word, size.log1p()], 1)

    def forward(
        self,
        *,
        pieces: Tensor,
        words: Tensor,
        lengths: Tensor,
        sentences: Tensor,
        reviews: Tensor,
        **_: Tensor,
    ) -> dict[str, Tensor]:
        """lengths: words in each clause; sentences: clauses in each; reviews: sentences in each

        -> vectors: (clauses, width); gates: (clauses, GATES)
        """
        meanings, features = self.pretrained(pieces)
        corrections = self.corrections(self.slots[pieces[:, 0]].long())
        corrections = functional.dropout1d(corrections, _CORRECTION_DROPOUT, self.training)
        types = _PROJECTION_RATE * self.project(meanings) + _CORRECTION_RATE * corrections
        inputs = self._noisy(self.narrow(self._noisy(features)).index_select(0, words))
        states = self.convolutions(inputs, group_sum(lengths, sentences))
        weight, mark = self.weigh(states).unbind(1)
        offsets = lengths.cumsum(0) - lengths
        sums, marked = (
            functional.embedding_bag(words, types, offsets, mode="sum", per_sample_weights=each)
            for each in (self._noisy(3 * (weight / 2).sigmoid()) + 0.02, mark.tanh())
        )
        pooled = torch.cat([group_max(states, lengths), group_mean(states, lengths)], 1)
        sizes = (sums.square().sum(1, keepdim=True) + 1e-2).sqrt()
        read = self._noisy(torch.cat([8 * sums / sizes, 8 * marked / sizes, pooled], 1))
        own = (sums / sizes + _RESIDUAL_RATE * self.residual(read)) * sizes**0.75

        sentence_of, review_of = group_of_row(sentences), group_of_row(reviews)
        whole = group_sum(own, sentences)
        in_sentence = group_mean(pooled, sentences)
        around = torch.cat([in_sentence, group_mean(in_sentence, reviews)[review_of]], 1)
        meaning = 8 * functional.normalize(own + whole[sentence_of])
        gates = self.gates(self._noisy(torch.cat([pooled, around[sentence_of], meaning], 1)))

        near, rest = surroundings(whole, reviews)
        of_sentence, of_near, of_rest = (gates[:, GATES:] / 2).sigmoid().split(1, 1)
        vectors = own + of_sentence * (whole[sentence_of] - own)
        vectors += 0.4 * (of_near * near[sentence_of] + of_rest * rest[sentence_of])
        return {"vectors": functional.normalize(vectors), "gates": gates[:, :GATES]}

    def _noisy(self, values: Tensor) -> Tensor:
        return functional.dropout(values, _DROPOUT, self.training)


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs))
