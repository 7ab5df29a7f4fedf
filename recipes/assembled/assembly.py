"""From a config's name to a trained pipeline."""

import time
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import spacy
import yaml
from spacy.language import Language
from spacy.util import fix_random_seed, load_config, load_model_from_config

from spacy_oposum.about import __version__
from spacy_oposum.errors import OposumError
from spacy_oposum.extras import install_command
from spacy_oposum.training.gold import without_gold
from spacy_oposum.training.project import CONFIGS

from . import mixtures
from .distillation import distil
from .examples import teach_meanings, teach_polarity
from .mixtures import Rated
from .seed_scorer import fit_seed_scorer

_NEEDED = ("spacy_transformers", "sklearn", "vaderSentiment", "spacy_lookups_data")
_TIMED_DOCS = 30
_TRAINING_COST = 3.5  # of a token, in passes through the encoder
_TEACHERS_WEIGHTS = 70e6  # theirs in the layers, less what their longer rows save


class Assembly:
    """Reads the corpora and loads the encoder, so that bad input fails before any long work."""

    def __init__(
        self,
        name: str,
        *,
        reviews: Iterable[Rated],
        data: Path | None,
        encoder: str | None,
        steps: int | None,
    ):
        if not all(map(find_spec, _NEEDED)):
            raise OposumError(f"This needs two extras: {install_command('transformer', 'train')}")
        config = load_config(CONFIGS / f"{name}.cfg")
        fix_random_seed(config["system"]["seed"])
        model, training = config["components"]["transformer"]["model"], config["training"]
        self.encoder = model["name"] = encoder or model["name"]
        self.data = data
        steps = steps or training["max_steps"]
        if name == "multilingual" and data:
            self.mixture = mixtures.multilingual(spacy.blank("en"), data, steps)
        else:
            self.mixture = mixtures.english(spacy.blank("en"), reviews, data, steps)
        steps = training["max_steps"] = self.mixture.steps
        training["optimizer"]["learn_rate"].update(warmup_steps=steps // 25 + 1, total_steps=steps)
        self.nlp = load_model_from_config(config, auto_fill=True)
        self.nlp.meta.update(_meta(name, self.encoder, with_corpora=data is not None))
        self.nlp.initialize()

    def forecast(self) -> str:
        """Scaled from the time that the encoder takes, on this machine, for a few reviews."""
        transformer: Any = self.nlp.get_pipe("transformer")
        reviews = self.mixture.reviews.docs
        probe = reviews[:_TIMED_DOCS]
        for _ in ("warming up", "timed"):
            start = time.perf_counter()
            transformer.encode([without_gold(doc) for doc in probe])
        a_token = (time.perf_counter() - start) / sum(map(len, probe))
        weights = transformer.model.transformer.num_parameters(exclude_embeddings=True)
        labelling = a_token * sum(map(len, reviews)) * (1 + _TEACHERS_WEIGHTS / weights)
        training = a_token * self.mixture.tokens_a_step * self.mixture.steps * _TRAINING_COST
        return (
            f"This will take about {_minutes(labelling + training)}: {_minutes(labelling)} for the "
            f"teacher models to label the reviews (none where the cache has them), and "
            f"{_minutes(training)} for {self.mixture.steps:,} steps of training. The first run "
            "also downloads 1 GB of teacher models."
        )

    def train(self, cache: Path) -> Language:
        sources = self.mixture.sources
        teach_polarity(self.mixture.reviews.docs, self.data, cache)
        teach_meanings([doc for source in sources for doc in source.docs], self.encoder, cache)
        distil(self.nlp, self.mixture)
        if self.data:
            fit_seed_scorer(self.nlp, self.data)
        return self.nlp


def _meta(name: str, encoder: str, *, with_corpora: bool) -> dict[str, Any]:
    cards = yaml.safe_load(Path(__file__).with_name("cards.yml").read_text(encoding="utf-8"))
    card = cards[name if with_corpora else "without_corpora"]
    return {
        **card,
        "version": __version__,
        "requirements": ["spacy-oposum[transformer]"],
        "sources": [{"name": encoder}, *card["sources"]],
    }


def _minutes(seconds: float) -> str:
    return f"{max(1, round(seconds / 60)):,} min"
