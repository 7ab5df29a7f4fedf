from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import spacy
import torch
from spacy.tokens import Doc
from torch import Tensor

from ...models.clauses import Clauses
from ...models.lexicon import Lexicon
from ...models.pieces import read_pieces
from ...pipeline.glue import unglue
from .fitting import ranges


@dataclass(frozen=True)
class WordStream:
    """Many texts as the arrays that `read_pieces` gives, from which batches are cut cheaply."""

    pieces: np.ndarray
    words: np.ndarray
    shapes: np.ndarray
    lengths: np.ndarray
    boundaries: np.ndarray  # (words,) the probability that a clause starts here

    @classmethod
    def of(cls, lexicon: Lexicon, docs: Sequence[Doc]) -> "WordStream":
        """The boundaries are those of `doc.spans["edus"]`, where it exists."""
        arrays = read_pieces(lexicon, Clauses.whole(docs))
        marked = Clauses.of(docs, [doc.spans.get("edus", []) for doc in docs])
        boundaries = np.zeros(sum(map(len, docs)), "float32")
        boundaries[marked.tokens[marked.lengths.cumsum() - marked.lengths]] = 1
        fields = (arrays[name] for name in ("pieces", "words", "shapes", "lengths"))
        return cls(*fields, boundaries[arrays["positions"]])  # type: ignore[call-arg]

    @classmethod
    def of_texts(cls, lexicon: Lexicon, texts: Sequence[str]) -> "WordStream":
        docs = list(spacy.blank("en").pipe(texts))
        unglue(docs)
        return cls.of(lexicon, docs)

    @classmethod
    def joined(cls, streams: Sequence["WordStream"]) -> "WordStream":
        compact = [np.unique(stream.words, return_inverse=True) for stream in streams]
        shifts = np.cumsum([0, *(len(types) for types, _ in compact)])
        return cls(
            np.concatenate(
                [s.pieces[types] for s, (types, _) in zip(streams, compact, strict=True)]
            ),
            np.concatenate([words + n for (_, words), n in zip(compact, shifts, strict=False)]),
            np.concatenate([stream.shapes for stream in streams]),
            np.concatenate([stream.lengths for stream in streams]),
            np.concatenate([stream.boundaries for stream in streams]),
        )

    @cached_property
    def starts(self) -> np.ndarray:
        return self.lengths.cumsum() - self.lengths

    def cut(self, starts: np.ndarray, lengths: np.ndarray) -> "WordStream":
        """These stretches of words, each as a text of its own."""
        rows = ranges(starts, lengths)
        return WordStream(
            self.pieces, self.words[rows], self.shapes[rows], lengths, self.boundaries[rows]
        )

    def select(self, texts: np.ndarray) -> "WordStream":
        return self.cut(self.starts[texts], self.lengths[texts])

    def keep(self, kept: np.ndarray) -> "WordStream":
        """Only the words where the mask is true."""
        lengths = np.diff(np.append(0, kept.cumsum())[self.lengths.cumsum()], prepend=0)
        return replace(self.cut(np.flatnonzero(kept), np.ones(kept.sum(), int)), lengths=lengths)

    def split_at_boundaries(self) -> tuple["WordStream", np.ndarray]:
        """Each clause as a text of its own, and how many each text had."""
        starts = np.flatnonzero(self.boundaries > 0.5)
        counts = np.diff(np.searchsorted(starts, self.lengths.cumsum()), prepend=0)
        return replace(self, lengths=np.diff(starts, append=len(self.words))), counts

    def inputs(self) -> dict[str, Tensor]:
        types, words = np.unique(self.words, return_inverse=True)
        arrays = {
            "pieces": self.pieces[types],
            "words": words,
            "shapes": self.shapes,
            "lengths": self.lengths,
        }
        return {name: torch.from_numpy(array) for name, array in arrays.items()}
