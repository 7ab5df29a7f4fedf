"""The network that is trained: aspects and polarity at once, under each episode's seeds."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from spacy.util import registry
from thinc.api import Model
from torch import Tensor

from spacy_oposum.models.clauses import Clauses
from spacy_oposum.models.fast.bundled import load_bundled
from spacy_oposum.models.fast.opinions import (
    WORDS_FILE,
    lexicon_of,
    mate_model,
    read_with_seeds,
    read_words,
)
from spacy_oposum.models.fast.pieces import SPACED_SHAPES, seed_arrays
from spacy_oposum.models.network import Arrays, ClauseModel
from spacy_oposum.nn.fast.context import States
from spacy_oposum.nn.fast.opinions import ContextMate, PolarityHead
from spacy_oposum.nn.fast.table import Subwords
from spacy_oposum.training.gold import SPANS_KEY

from .episodes import episodes_of
from .word_table import MEANING_WIDTH


class JointNetwork(ContextMate):
    """match_only: The share of episodes in which the learned queries are switched off."""

    def __init__(self, *, match_only: float, **settings: Any):
        super().__init__(**settings)
        self.settings.update(match_only=match_only)
        self.head = PolarityHead(width=settings["encoder"]["width"])

    def forward(self, **inputs: Any) -> dict[str, Tensor]:  # type: ignore[override]
        """-> the polarity head's outputs, and "mention.N" and "signs.N" for each episode N.

        The rows are in the order of the episodes.
        """
        if "episode_docs" not in inputs:
            return super().forward(**inputs)
        pieces, words, lengths, counts = map(
            inputs.__getitem__, ("pieces", "words", "lengths", "counts")
        )
        states = self.encode(pieces[:, 0], words, inputs["shapes"], lengths, counts)
        outputs = self.head(states.clauses, counts)
        meanings = self.meanings(pieces)[0]
        by_episode = counts.split(inputs["episode_docs"].tolist())
        clauses = [int(each.sum()) for each in by_episode]
        sizes = [int(each.sum()) for each in lengths.split(clauses)]
        parts = zip(
            by_episode,
            lengths.split(clauses),
            words.split(sizes),
            map(States, states.words.split(sizes), states.clauses.split(clauses)),
            strict=True,
        )
        for i, (own_counts, own_lengths, own_words, own_states) in enumerate(parts):
            seeds = {k.partition(".")[0]: v for k, v in inputs.items() if k.endswith(f".{i}")}
            if seeds:
                types, own_words = own_words.unique(return_inverse=True)
                outputs[f"mention.{i}"], outputs[f"signs.{i}"] = self.attention(
                    self.seed_matrices(**seeds),
                    meanings[types],
                    own_states,
                    words=own_words,
                    lengths=own_lengths,
                    counts=own_counts,
                    by_match_alone=self.training
                    and torch.rand(()).item() < self.settings["match_only"],
                )
        return outputs


@registry.architectures("spacy_oposum.JointOpinions.v1")
def build_joint_opinions(
    corpus: str, width: int, dilations: list[int], corrected: int, match_only: float
) -> ClauseModel:
    """For rebuilding the bundled weights. `corpus` holds the vocabulary and its table."""
    table, subwords = load_file(Path(corpus, "words.safetensors")), load_bundled(Subwords).table
    rows, table_width = table["codes"].shape
    network = JointNetwork(
        encoder={
            "rows": rows,
            "table_width": table_width,
            "corrected": min(corrected, rows),
            "shapes": SPACED_SHAPES,
            "width": width,
            "dilations": dilations,
        },
        revision=None,
        subwords=dict(zip(("rows", "width"), subwords.codes.shape, strict=True)),
        meaning_width=subwords.codes.shape[1] + MEANING_WIDTH,
        match_only=match_only,
    )
    network.encoder.table.load_state_dict(table)
    network.subwords = subwords
    return mate_model(network, Path(corpus, WORDS_FILE).read_text("utf-8"), _read_episodes)


def _read_episodes(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    if not (episodes := episodes_of(clauses.docs)):
        return read_with_seeds(model, clauses, is_train)
    docs = [clauses.docs[i] for _, members in episodes for i in members]
    arrays, backprop = read_words(
        model, Clauses.of(docs, [d.spans[SPANS_KEY] for d in docs]), is_train
    )
    arrays = {**arrays, "episode_docs": np.array([len(members) for _, members in episodes])}
    for i, (episode, _) in enumerate(episodes):
        if episode["categories"]:
            seeds = seed_arrays(lexicon_of(model), episode["seeds"])
            arrays |= {f"{name}.{i}": array for name, array in seeds.items()}
    return arrays, backprop
