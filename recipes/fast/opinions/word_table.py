"""The model's vocabulary of whole words, and what pretrained models know of each."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from spacy_oposum.models.fast.bundled import bundled_pieces
from spacy_oposum.nn.fast.table import PieceTable

from ... import teachers

MEANING_TEACHER = "sentence-transformers/all-mpnet-base-v2"
MEANING_WIDTH = 176
_TONE_WIDTHS = {teachers.SST2: 7, teachers.STARS: 8}
_WORD = re.compile(r"[a-z]+")
_MIN_COUNT = 6  # rarer words that no dictionary has are mostly misspellings
_MIN_COUNT_IF_KNOWN = 1
_MOST_WORDS = 44_000


def choose_words(texts: Iterable[str], required: str) -> list[str]:
    """Padding, the unknown word, and then the commonest first."""
    from spacy.lookups import load_lookups

    counts = Counter(word for text in texts for word in _WORD.findall(text.lower()))
    lemmas = load_lookups("en", ["lemma_lookup"]).get_table("lemma_lookup")
    pieces = [piece for piece in bundled_pieces().split("\n")[2:] if not piece.startswith("##")]
    known = {*pieces, *lemmas.values(), *teachers.word_valences()}
    symbols = [piece for piece in pieces if len(piece) == 1 or (piece.isdigit() and len(piece) < 3)]
    seen = [
        word
        for word, count in counts.most_common()
        if count >= (_MIN_COUNT_IF_KNOWN if word in known or word in lemmas else _MIN_COUNT)
    ]
    # Reviews of other things use other words, which general vocabularies have.
    unseen = [word for word in (*pieces, *teachers.word_valences()) if _WORD.fullmatch(word)]
    faces = [
        ":)",
        ":(",
        ":-)",
        ":-(",
        ";)",
        ":d",
        "<3",
        "...",
        "'s",
        "'m",
        "'ve",
        "'ll",
        "'d",
        "'re",
    ]
    return list(
        dict.fromkeys(
            ["[PAD]", "[UNK]", *symbols, *faces, *seen, *_WORD.findall(required.lower()), *unseen]
        )
    )[:_MOST_WORDS]


def word_table(words: list[str], cache: Path) -> PieceTable:
    """Each row is a unit vector of meaning, followed by the word's tone."""
    meaning = functional.normalize(_principal(words, MEANING_TEACHER, MEANING_WIDTH, cache))
    tones = [_principal(words, model, width, cache) for model, width in _TONE_WIDTHS.items()]
    valences = teachers.word_valences()
    valence = torch.tensor([[valences.get(word, 0.0)] for word in words])
    tone = torch.cat([*(tone / tone.std(0) for tone in tones), 4 * valence], 1)
    rows = torch.cat([meaning, tone / MEANING_WIDTH**0.5], 1)
    rows[:2] = 0
    return PieceTable.quantize(rows)


def _principal(words: list[str], model: str, width: int, cache: Path) -> torch.Tensor:
    vectors = functional.normalize(torch.from_numpy(teachers.sentence_vectors(words, cache, model)))
    vectors -= vectors.mean(0)
    weights = torch.from_numpy(1 / np.sqrt(np.arange(len(words)) + 1000.0))  # common words matter
    return (
        vectors
        @ torch.linalg.eigh(vectors.T.cov(aweights=weights.float())).eigenvectors[:, -width:]
    )
