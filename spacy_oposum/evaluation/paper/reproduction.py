"""Tables 4 and 5 of Angelidis and Lapata (2018), from systems trained here, beside the paper's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...models.network import get_network
from ...summary.records import GENERAL
from ...training.clarity import clarity_seeds
from .. import baselines
from ..aspects import aspect_scores, predict_aspects
from ..corpora.oposum import read_oposum
from ..experiment import annotate, gold, predicted
from ..opinosis import opinosis_summary
from ..statistics import paired_bootstrap
from ..summaries import MAP_NOTE, MAX_WORDS, Product, clause_texts, kappa_note, load_products
from ..tables import Results, Row, Table
from .replicas import ABAE, ABAE_INIT, MATE, MATE_MT, Replicas
from .topics import assign_topics, commonest_labels

FULL, WITHOUT_FILTER = "MILNET+MATE+MT+RD", "MILNET+MATE+MT"
_ANNOTATORS, _MAPPED, _THRESHOLD = "Annotators", "ABAE, topics mapped on dev", ", thresholded"
_PUBLISHED_F1 = {"Majority": 40.2, ABAE: 37.9, ABAE_INIT: 43.2, MATE: 46.4, MATE_MT: 49.1}
_PUBLISHED_RANKING = {
    "MILNET": (16.9, 35.2),
    ABAE_INIT: (18.8, 41.3),
    MATE: (21.5, 45.2),
    MATE_MT: (24.7, 49.6),
    "MILNET+ABAE-init": (23.7, 49.4),
    "MILNET+MATE": (25.7, 51.3),
    WITHOUT_FILTER: (28.3, 57.8),
}
_PUBLISHED_ROUGE = {
    "Random": (35.1, 11.3, 34.3),
    "Lead": (35.5, 15.2, 34.8),
    "SumBasic": (34.0, 11.2, 32.6),
    "LexRank": (37.7, 14.1, 36.6),
    "Opinosis": (36.8, 14.3, 35.7),
    "Opinosis+MATE+MT": (38.7, 15.8, 37.4),
    WITHOUT_FILTER: (43.5, 21.7, 42.8),
    FULL: (44.1, 21.8, 43.3),
    _ANNOTATORS: (54.7, 36.6, 53.9),
}
_BASELINES = {
    "Random": baselines.random_summary,
    "Lead": baselines.lead_summary,
    "SumBasic": baselines.sumbasic_summary,
    "LexRank": baselines.lexrank_summary,
    "Opinosis": lambda reviews, words: opinosis_summary([list(chain(*reviews))], words),
}


class Reproduction:
    def __init__(self, replicas: Replicas, runs: int):
        self.replicas, self.runs = replicas, runs
        self.aspects, self.rankings, self.summaries = Results(), Results(), Results()
        self.products: list[Product] = []
        self.milnet = replicas.polarity_pipeline()
        unfiltered = {"components.opinion_summarizer.max_similarity": 1.0}
        self.summarizers: dict[str, Any] = {
            name: replicas.summarizing_pipeline(overrides).get_pipe("opinion_summarizer")
            for name, overrides in {WITHOUT_FILTER: unfiltered, FULL: {}}.items()
        }

    def tables(self, domains: Sequence[str]) -> Iterator[Table]:
        for domain in domains:
            self._score_domain(domain)
        sources = ", ".join(self.replicas.source(domain).name for domain in domains)
        schedule = "the quick schedule" if self.replicas.quick else "the config's schedule"
        yield Table(
            "Table 4, top: aspects, micro-F1",
            [self._aspect_row(system) for system in self.aspects],
            f"OPOSUM test; the mean of {self.runs} runs on {schedule}. Trained on {sources}.",
        )
        yield Table(
            "Table 4, bottom: salience",
            [
                _beside(self.rankings.row(system, _seen(system)), _PUBLISHED_RANKING.get(system))
                for system in ("Random", *_PUBLISHED_RANKING)
            ],
            f"{kappa_note(self.products)} {MAP_NOTE}",
        )
        yield Table(
            "Table 5: summaries",
            [self._summary_row(system) for system in _PUBLISHED_ROUGE],
            f"p: the paired bootstrap over {len(self.products)} products, that {FULL} has no "
            "higher ROUGE-2 than the row.",
        )

    def _score_domain(self, domain: str) -> None:
        data = self.replicas.data
        dev, test = (read_oposum(self.milnet, data, domain, split) for split in ("dev", "test"))
        self.products += (products := load_products(self.milnet, data, domain))
        reviews = [annotate(self.milnet, each.reviews, "milnet_polarity") for each in products]
        right = gold(test, "aspects")
        self.aspects["Majority"][domain, 0].append(aspect_scores([GENERAL] * len(right), right))
        for number, (product, docs) in enumerate(zip(products, reviews, strict=True)):
            self._score_baselines((domain, number), product, docs)
        for system, nlp in self.replicas.aspect_pipelines(domain, clarity_seeds(dev), self.runs):
            self._score_aspects(system, domain, nlp, test)
            if system == ABAE:
                pipe = nlp.get_pipe("mate_aspects")
                assign_topics(pipe, commonest_labels(pipe, dev))
                self._score_aspects(_MAPPED, domain, nlp, test)
                continue
            for number, (product, docs) in enumerate(zip(products, reviews, strict=True)):
                self._score_opinions(system, (domain, number), product, list(nlp.pipe(docs)))

    def _score_baselines(self, item: tuple[str, int], product: Product, docs: list[Doc]) -> None:
        self.rankings["Random"][item].append(product.chance())
        self.rankings["MILNET"][item].append(product.ranking(np.abs(predicted(docs, "polarity"))))
        self.summaries[_ANNOTATORS][item].append(product.annotators())
        for name, baseline in _BASELINES.items():
            self.summaries[name][item].append(product.baseline(baseline))

    def _score_aspects(self, system: str, domain: str, nlp: Language, test: list[Doc]) -> None:
        """As published, and then with the config's threshold for "general"."""
        settings = get_network(nlp.get_pipe("mate_aspects").model).settings  # type: ignore[attr-defined]
        for name, least in {system: None, system + _THRESHOLD: settings["min_similarity"]}.items():
            settings["min_similarity"] = least
            scores = aspect_scores(predict_aspects(nlp, test), gold(test, "aspects"))
            self.aspects[name][domain, 0].append(scores)

    def _score_opinions(
        self, system: str, item: tuple[str, int], product: Product, docs: list[Doc]
    ) -> None:
        margins = [max(p.values()) - p[GENERAL] for p in predicted(docs, "aspect_scores")]
        self.rankings[system][item].append(product.ranking(margins))
        docs = list(self.summarizers[FULL].pipe(docs))
        self.rankings[f"MILNET+{system}"][item].append(product.ranking(predicted(docs, "salience")))
        if system != MATE_MT:
            return
        groups = defaultdict(list)
        for aspect, text in zip(predicted(docs, "aspect"), chain(*clause_texts(docs)), strict=True):
            if aspect != GENERAL:
                groups[aspect].append(text)
        texts = {
            name: pipe.summarize(docs, MAX_WORDS).text for name, pipe in self.summarizers.items()
        }
        largest_first = sorted(groups.values(), key=len, reverse=True)
        texts["Opinosis+MATE+MT"] = opinosis_summary(largest_first, MAX_WORDS)
        for name, text in texts.items():
            self.summaries[name][item].append(product.rouge(text))

    def _aspect_row(self, system: str) -> Row:
        row = self.aspects.row(system, "dev aspects" if _MAPPED in system else _seen(system))
        by_domain = {domain: scores["micro-F1"] for domain, scores in row.by_domain.items()}
        means = {"mean": row.scores["micro-F1"], "paper": _PUBLISHED_F1.get(system)}
        return replace(row, scores={**by_domain, **means, "macro-F1": row.scores["macro-F1"]})

    def _summary_row(self, system: str) -> Row:
        row = _beside(self.summaries.row(system, _seen(system)), _PUBLISHED_ROUGE[system])
        if system in (FULL, _ANNOTATORS):
            return row
        full, own = (
            [scores["ROUGE-2"] for scores in self.summaries.by_item(name).values()]
            for name in (FULL, system)
        )
        return replace(row, scores={**row.scores, "p": paired_bootstrap(full, own)})


def _beside(row: Row, published: Sequence[float] | None) -> Row:
    theirs = zip((f"paper's {name}" for name in row.scores), published or (), strict=False)
    return replace(row, scores={**row.scores, **dict(theirs)})


def _seen(system: str) -> str:
    seen = {"stars": "MILNET" in system, "seeds from dev": MATE in system or ABAE in system}
    return ", ".join(name for name in seen if seen[name]) or "none"
