"""Trains the paper's systems for `reproduce`: many runs in one process, on shared corpora."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config, load_model_from_config
from thinc.api import Config, fix_random_seed

from ...models.paper.words import LEMMAS, WORDS
from ...seeds import Seeds
from ...training.preparation import as_other_domains, open_training_reviews
from ...training.readers import read_docs, write_docs
from ...training.vectors import lemma_vectors, word_vectors
from ..corpora.oposum import DOMAINS
from ..corpora.rated import STAND_INS, rated_path
from ..train_loop import train

ABAE, ABAE_INIT, MATE, MATE_MT = "ABAE", "ABAE-init", "MATE", "MATE+MT"
_MODEL = "components.mate_aspects.model"
SYSTEMS: dict[str, dict[str, Any]] = {
    ABAE: {_MODEL: {"@architectures": "spacy_oposum.Abae.v1", "vectors": "${paths.word_vectors}"}},
    ABAE_INIT: {f"{_MODEL}.seed_weights": "uniform"},
    MATE: {},
    MATE_MT: {},  # MATE, given other domains' reviews as well
}


def _schedule(clauses: int, learn_rate: float, steps: int) -> dict[str, Any]:
    return {
        "training.batcher.size": clauses,
        "training.optimizer.learn_rate": learn_rate,
        "training.max_steps": steps,
    }


# Fewer, longer steps than the config's, so that all the runs take minutes rather than a day.
_QUICK = {"mate_aspects": _schedule(200, 4e-3, 250), "milnet_polarity": _schedule(500, 2e-3, 600)}
_QUICK_RATED_REVIEWS = 2500  # of each domain


@dataclass(frozen=True)
class Replicas:
    """`work` keeps the segmented corpora, the vectors and MILNET for the next time."""

    config: Path
    data: Path
    work: Path
    quick: bool
    tell: Callable[[str], None]

    def source(self, domain: str) -> Path:
        """OPOSUM's own training file where the user has it, or else the stand-in."""
        original = self.data / "oposum" / "train" / f"{domain}.trn"
        return original if original.exists() else rated_path(self.data, STAND_INS[domain])

    def aspect_pipelines(
        self, domain: str, seeds: Seeds, runs: int
    ) -> Iterator[tuple[str, Language]]:
        """Each system, trained from each random seed; the pipeline holds `mate_aspects` alone."""
        docs = list(self._reviews(domain))
        vectors = self._folder(domain)
        if not (vectors / LEMMAS).exists():
            lemma_vectors(docs).write(vectors / LEMMAS)
        others = as_other_domains([self._reviews(d) for d in DOMAINS if d != domain], docs)
        for system, overrides in SYSTEMS.items():
            self.tell(f"Training {system} on {domain}")
            for run in range(runs):
                fix_random_seed(run)
                config = self._config("mate_aspects", vectors, overrides)
                nlp = load_model_from_config(config, auto_fill=True)
                nlp.get_pipe("mate_aspects").set_seeds(seeds)  # type: ignore[attr-defined]
                yield system, _train(nlp, docs + others if system == MATE_MT else docs)

    def polarity_pipeline(self) -> Language:
        """One MILNET for all domains: most stand-ins hold too few low ratings for their own."""
        originals = sum(self.source(domain).suffix == ".trn" for domain in DOMAINS)
        folder = self.work / f"milnet-{'quick' if self.quick else 'full'}-{originals}-trn"
        if not (folder / "pipeline" / "milnet_polarity").exists():
            limit = _QUICK_RATED_REVIEWS if self.quick else None
            docs = [doc for domain in DOMAINS for doc in islice(self._reviews(domain), limit)]
            self.tell(f"Training MILNET on {len(docs):,} reviews")
            folder.mkdir(parents=True, exist_ok=True)
            word_vectors(docs).write(folder / WORDS)
            fix_random_seed(0)
            nlp = load_model_from_config(self._config("milnet_polarity", folder), auto_fill=True)
            _train(nlp, docs).to_disk(folder / "pipeline")
        return spacy.load(folder / "pipeline")

    def summarizing_pipeline(self, overrides: Mapping[str, Any]) -> Language:
        config = self._config("opinion_summarizer", self.work, overrides)
        return load_model_from_config(config, auto_fill=True)

    def _config(self, name: str, vectors: Path, overrides: Mapping[str, Any] = {}) -> Config:
        """The config with one of its components."""
        schedule = _QUICK.get(name, {}) if self.quick else {}
        alone = {"nlp.pipeline": [name], "paths.word_vectors": str(vectors)}
        config = load_config(self.config, overrides={**alone, **schedule})
        for key, value in overrides.items():
            spacy.util.set_dot_to_object(config, key, value)
        return config

    def _folder(self, domain: str) -> Path:
        return self.work / self.source(domain).name

    @cached_property
    def _segmenter(self) -> Language:
        nlp = spacy.blank("en")
        nlp.add_pipe("edu_segmenter")
        return nlp

    def _reviews(self, domain: str) -> Iterator[Doc]:
        nlp, path = self._segmenter, self._folder(domain) / "reviews.spacy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with open_training_reviews(nlp, [self.source(domain)], self.tell) as docs:
                write_docs(docs, path)
        return read_docs(path, nlp.vocab)


def _train(nlp: Language, docs: Sequence[Doc]) -> Language:
    """For the whole schedule, since nothing is held out to stop by."""
    pipe: Any = nlp.pipeline[0][1]
    pipe.initialize(lambda: (Example(doc, doc) for doc in docs), nlp=nlp)
    train(nlp, docs, log=StringIO(), seed=None, patience=0, frozen_components=[])
    return nlp
