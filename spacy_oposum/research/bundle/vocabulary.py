"""The bundled subwords: the sentence encoder's English ones, and the emoji that reviewers use."""

import unicodedata
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor

from ...models.lexicon import Lexicon
from ..corpora.rated import read_rated
from .teachers import SENTENCE_ENCODER
from .texts import SHARES


def choose_pieces(data: Path) -> list[str]:
    from transformers import AutoTokenizer
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    known = AutoTokenizer.from_pretrained(SENTENCE_ENCODER).get_vocab()
    english = [
        piece
        for piece in sorted(known, key=known.__getitem__)
        if (piece.isascii() and not (piece.startswith("[") and len(piece) > 1))
        or piece in "–—…•£€₹°"
    ]
    characters: Counter[str] = Counter()
    for corpus in SHARES:
        for review in read_rated(data, corpus):
            if not review.text.isascii():
                characters.update(set(review.text))
    used = {character for character, reviews in characters.items() if reviews > 1}
    faces = {
        emoji
        for emoji, name in SentimentIntensityAnalyzer().emojis.items()
        if len(emoji) == 1 and {"face", "heart", "thumbs"} & set(name.split())
    }
    emoji = sorted(c for c in used | faces if unicodedata.category(c) == "So" and c not in english)
    return ["[PAD]", "[UNK]", *english, *emoji]


def pretrained_vectors(model: str, lexicon: Lexicon) -> Tensor:
    """The model's input vector for each of our pieces; its unknown-word vector for emoji."""
    from transformers import AutoModel, AutoTokenizer

    ids = AutoTokenizer.from_pretrained(model).convert_tokens_to_ids(list(lexicon.ids))
    return (
        AutoModel.from_pretrained(model).get_input_embeddings().weight.detach()[torch.tensor(ids)]
    )
