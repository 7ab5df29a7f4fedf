"""Fits an assembled pipeline's seed scorers, on evidence that is worked out once."""

from collections.abc import Callable, Sequence
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from spacy_oposum.evaluation.train_loop import from_config, train
from spacy_oposum.models.clauses import Clauses
from spacy_oposum.models.gold import Gold
from spacy_oposum.models.network import Arrays, Tensors, build_network, get_network
from spacy_oposum.nn.losses import aspect_loss
from spacy_oposum.nn.weights import Network
from spacy_oposum.stored.piece_mate import SeedScorer
from spacy_oposum.stored.state_mate import View

from .episodes import Episode, make_episodes

CONFIG = Path(__file__).with_name("seed_scorer.cfg")
TABLE, BOTH = range(2)  # an episode's views
# The published figures were measured with these.
_SHARE_BESIDE_BUNDLED = 0.7
_SHRINK = 5e-4
# Half of all clauses are general. This much less of it costs no accuracy, and finds more aspects.
_GENERAL_HANDICAP = 0.5


class _EpisodeScorer(Network):
    def __init__(self, views: Sequence[View]):
        super().__init__()
        self.views = views
        self.scorer = SeedScorer(width=views[0].vectors.shape[1])

    def forward(self, *, episode: Tensor) -> Tensors:
        logits = self.scorer(*self.views[int(episode)])
        return {"logits": logits, "episode": episode, "weights": self.scorer.generality.weight * 1}


def fit_seed_scorer(nlp: Language, data: Path) -> None:
    aspects: Any = nlp.get_pipe("mate_aspects")
    network = get_network(aspects.model)
    network.scorer = train_scorer(list(make_episodes(aspects.model, data)), BOTH)
    network.share.fill_(_SHARE_BESIDE_BUNDLED if nlp.lang == "en" else 1)


def train_scorer(episodes: Sequence[Episode], view: int) -> SeedScorer:
    """spaCy trains on Docs, so each episode is a Doc that holds its number."""
    nlp = from_config(CONFIG)
    network = _EpisodeScorer([episode.views[view] for episode in episodes])
    pipe: Any = nlp.get_pipe("mate_aspects")
    pipe.model = build_network(Model("episode", _read_number), Network, network=network)
    pipe.objective = partial(_objective, episodes)
    train(nlp, [Doc(nlp.vocab, words=[str(i)]) for i in range(len(episodes))], log=StringIO())
    network.scorer.requires_grad_(False).generality.bias.sub_(_GENERAL_HANDICAP)
    return network.scorer


def _read_number(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    (doc,) = clauses.docs
    return {"episode": np.array([int(doc.text)])}, lambda gradients: []


def _objective(episodes: Sequence[Episode], outputs: Tensors, gold: Gold) -> Tensor:
    targets = episodes[int(outputs["episode"])].targets
    return aspect_loss(outputs["logits"], targets) + _SHRINK * outputs["weights"].square().sum()
