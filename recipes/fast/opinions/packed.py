"""Labelled reviews as the network's arrays, worked out once so that a training step is cheap."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc

from spacy_oposum.models.clauses import Clauses
from spacy_oposum.models.fast.pieces import read_pieces, seed_arrays
from spacy_oposum.models.fast.whole_words import WordLexicon
from spacy_oposum.models.network import Tensors
from spacy_oposum.training.gold import SPANS_KEY, labels

from .joint import JointNetwork


class PackedReview(NamedTuple):
    pieces: np.ndarray  # (words, pieces): each word's own, so that reviews can be mixed freely
    shapes: np.ndarray  # (words,)
    lengths: np.ndarray  # (clauses,)
    stars: float  # NaN where there are none
    gold: dict[str, Any]


class Episode(NamedTuple):
    drawn: dict[str, Any]  # by `episodes.draw_episode`
    reviews: Sequence[PackedReview]


def pack(docs: Sequence[Doc], lexicon: WordLexicon) -> list[PackedReview]:
    arrays = read_pieces(lexicon, Clauses.of(docs, [doc.spans[SPANS_KEY] for doc in docs]))
    lengths = np.split(arrays["lengths"], arrays["counts"].cumsum()[:-1])
    cuts = np.cumsum([each.sum() for each in lengths])[:-1]
    pieces = np.split(arrays["pieces"].astype("int32")[arrays["words"]], cuts)
    stars = [doc.cats.get("rating", np.nan) for doc in docs]
    golds = [dict(labels(doc)) for doc in docs]
    return list(map(PackedReview, pieces, np.split(arrays["shapes"], cuts), lengths, stars, golds))


def run_network(
    network: JointNetwork, episodes: Sequence[Episode], lexicon: WordLexicon
) -> Tensors:
    reviews = [review for _, members in episodes for review in members]
    pieces = np.concatenate([review.pieces for review in reviews])
    rows = pieces.view(f"V{pieces[0].nbytes}")[:, 0]
    _, firsts, words = np.unique(rows, return_index=True, return_inverse=True)
    arrays = {
        "pieces": pieces[firsts].astype("int64"),
        "words": words,
        "shapes": np.concatenate([review.shapes for review in reviews]),
        "lengths": np.concatenate([review.lengths for review in reviews]),
        "counts": np.array([len(review.lengths) for review in reviews]),
        "episode_docs": np.array([len(members) for _, members in episodes]),
    }
    for i, (episode, _) in enumerate(episodes):
        if episode["categories"]:
            seeds = seed_arrays(lexicon, episode["seeds"])
            arrays |= {f"{name}.{i}": array for name, array in seeds.items()}
    device = network.bias.device
    return network(**{name: torch.from_numpy(array).to(device) for name, array in arrays.items()})
