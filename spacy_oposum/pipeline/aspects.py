import json
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..models.gold import Objective
from ..models.network import ClauseModel
from ..seeds import Seeds, SeedSource, load_seeds, preset_names, require_positive
from ..summary.records import GENERAL
from . import extensions, store
from .base import ClausePipe, Prediction
from .settings import ReplacesSettings, escaped, unescaped


@Language.factory(
    "mate_aspects",
    assigns=["span._.aspect", "span._.aspects", "span._.aspect_scores"],
    default_config={
        "spans_key": "edus",
        "seeds": None,
        "model": {"@architectures": "spacy_oposum.FastMate.v2"},
        "objective": {"@misc": "spacy_oposum.SelfTrainingObjective.v1"},
        "scorer": {"@scorers": "spacy_oposum.aspects_scorer.v1"},
    },
    default_score_weights={"aspect_micro_f": 1.0, "aspect_macro_f": 0.0},
)
class MateAspects(ReplacesSettings, ClausePipe):
    """Says which aspects each span discusses: `span._.aspect`, `.aspects` and `.aspect_scores`.

    seeds: A mapping from aspect to a list of words or phrases (or to `{word: weight}`), a preset's
        name, or a seed file. The preset "products" by default. "general" always exists, and
        seeds for it are optional. The seeds are saved with the component.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: ClauseModel,
        objective: Objective,
        spans_key: str,
        seeds: Any,
        scorer: Callable | None,
    ):
        super().__init__(nlp, name, model, objective, spans_key, scorer)
        extensions.register("aspect", "aspects", "aspect_scores")
        seeds = unescaped(seeds)
        self.set_seeds("products" if seeds is None else seeds)
        if seeds is not None and seeds not in preset_names():
            seeds = escaped(self.seeds)
            self.replace_setting(nlp, "seeds", seeds)
        self.cfg["seeds_in_config"] = seeds

    def reconcile(self, configured: dict[str, Any]) -> None:
        asked = configured["seeds_in_config"]
        if asked not in (None, self.cfg.get("seeds_in_config")):  # overridden at `spacy.load`
            self.set_seeds(configured["seeds"])
        self.cfg["seeds_in_config"] = asked

    @property
    def seeds(self) -> Seeds:
        return self.cfg["seeds"]

    @property
    def labels(self) -> tuple[str, ...]:
        """The aspects as they were given, and then "general"."""
        return tuple(self.cfg["labels"])

    def set_seeds(self, seeds: SeedSource) -> None:
        """Use other aspects. What training learned about the earlier ones is dropped."""
        seeds = load_seeds(seeds)
        if not self.model.attrs.get("negative_weights"):
            require_positive(seeds)
        if json.dumps(seeds) != json.dumps(self.cfg.get("seeds")):
            labelled = {**seeds, GENERAL: seeds.get(GENERAL, {})}
            self.model.attrs["set_seeds"](self.model, labelled)
            self.cfg.update(seeds=seeds, labels=list(labelled))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        seeds: str | None = None,
    ) -> None:
        """seeds: A preset or seed file that replaces the component's seeds."""
        if seeds:
            self.set_seeds(seeds)
        super().initialize(get_examples, nlp=nlp)

    def set_annotations(self, docs: Iterable[Doc], scores: Prediction) -> None:
        clauses, outputs = scores
        labels = self.cfg["labels"]
        logits = outputs.get("logits", np.zeros((len(clauses), len(labels)), "float32"))
        general = np.arange(len(labels)) == len(labels) - 1
        logits = np.where(clauses.lengths[:, None], logits, np.float32(99) * general)
        weights = np.exp(logits - logits.max(1, keepdims=True))
        probabilities = weights / weights.sum(1, keepdims=True)
        best = probabilities.argmax(1)
        present = (best[:, None] == np.arange(len(labels))) | outputs.get("also", False)
        present[best == len(labels) - 1] = present[:, -1] = False
        vectors = outputs.get("vectors", np.zeros((len(clauses), 1)))
        vectors = np.rint(vectors * (127 / np.abs(vectors).max(1, keepdims=True).clip(1e-9)))
        columns = {"aspect_scores": probabilities, "aspects": present, "vectors": vectors}
        if "aspect_polarity" in outputs or (not outputs and self.model.attrs.get("aspect_signs")):
            columns["aspect_polarity"] = outputs.get("aspect_polarity", np.zeros_like(logits))
        store.write(clauses, self.spans_key, columns, labels=labels)
