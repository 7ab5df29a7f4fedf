"""Salience and summaries: of OPOSUM's products, and of SPACE's hotels."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from spacy.language import Language
from spacy.tokens import Doc

from ..metrics import ranking_scores
from ..summary.records import GENERAL, NEUTRAL, ScoredReview, Source
from ..training.clarity import clarity_seeds
from ..training.gold import SPANS_KEY
from .aspects import has_aspects
from .baselines import Reviews, lead_summary, random_summary
from .corpora.oposum import read_aspect_names, read_oposum, read_products, read_summaries
from .corpora.space import ASPECTS, read_space, read_space_seeds
from .experiment import Experiment, annotate, component, gold
from .rouge import annotator_rouge, rouge
from .statistics import mean_kappa
from .tables import Results, Row, Scores, Table, mean_scores, percent

MAX_WORDS = 100  # the OPOSUM paper's budget
SCORERS = ("mate_aspects", "milnet_polarity", "opinion_summarizer")
MAP_NOTE = (
    "MAP is over the whole ranking. By that measure chance scores above the paper's best, 28.3, "
    "so the paper's MAP is another quantity."
)
_HOTEL_WORDS, _HOTEL_ASPECT_WORDS = 75, 40
_SHUFFLES = 20


class Product(NamedTuple):
    reviews: list[Doc]
    references: list[str]

    def ranking(self, salience: ArrayLike) -> dict[str, float]:
        average_precision, at_five = ranking_scores(salience, gold(self.reviews, "votes"))
        return percent({"MAP": average_precision, "P@5": at_five})

    def chance(self) -> dict[str, float]:
        orders = np.random.default_rng(0).random((_SHUFFLES, len(gold(self.reviews, "votes"))))
        return mean_scores(map(self.ranking, orders))

    def rouge(self, summary: str) -> dict[str, float]:
        return percent(rouge(summary, self.references))

    def baseline(self, summarize: Callable[[Reviews, int], str]) -> dict[str, float]:
        return self.rouge(summarize(clause_texts(self.reviews), MAX_WORDS))

    def annotators(self) -> dict[str, float]:
        return percent(annotator_rouge(self.references))


def load_products(nlp: Language, data: Path, domain: str) -> list[Product]:
    references = read_summaries(data, domain)
    return [
        Product(docs, references[key]) for key, docs in read_products(nlp, data, domain).items()
    ]


def clause_texts(docs: Iterable[Doc]) -> list[list[str]]:
    return [[" ".join(span.text.split()) for span in doc.spans[SPANS_KEY]] for doc in docs]


def kappa_note(products: Iterable[Product]) -> str:
    votes = [vote for product in products for vote in gold(product.reviews, "votes")]
    return f"Cohen's kappa between the annotators is {mean_kappa(votes):.2f}."


def summary_tables(experiment: Experiment) -> Iterator[Table]:
    salience, summaries, products = Results(), Results(), []
    for domain in experiment.domains:
        nlp, names = experiment.nlp, read_aspect_names(experiment.data, domain)
        if not (experiment.pipeline and has_aspects(nlp, names)):
            seeds = clarity_seeds(read_oposum(nlp, experiment.data, domain, "dev"))
            nlp = experiment.seeded(seeds, ranker_without=domain)
        summarizer = component(nlp, "opinion_summarizer")
        for number, product in enumerate(load_products(nlp, experiment.data, domain)):
            products.append(product)
            item, docs = (domain, number), annotate(nlp, product.reviews, *SCORERS)
            salience["Random"][item] = [product.chance()]
            salience[experiment.name][item] = [product.ranking(summarizer.rank(docs))]
            summaries["Random"][item] = [product.baseline(random_summary)]
            summaries["Lead"][item] = [product.baseline(lead_summary)]
            summary = summarizer.summarize(docs, MAX_WORDS).text
            summaries[experiment.name][item] = [product.rouge(summary)]
            summaries["one annotator against the others"][item] = [product.annotators()]

    def rows(results: Results) -> list[Row]:
        bundled = "supervised: dev aspects; the other domains' salience"
        seen = {experiment.name: experiment.seen(given="seeds", bundled=bundled)}
        return [results.row(system, seen.get(system, "none")) for system in results]

    scope = f"{len(products)} products, gold clauses; there is no dev split."
    yield Table("Salience, OPOSUM", rows(salience), f"{scope} {kappa_note(products)} {MAP_NOTE}")
    yield Table("Summaries, OPOSUM", rows(summaries), f"{scope} At most {MAX_WORDS} words.")


def space_tables(experiment: Experiment) -> Iterator[Table]:
    nlp = experiment.seeded(read_space_seeds(experiment.data))
    summarizer = component(nlp, "opinion_summarizer")
    hotels = read_space(experiment.data)
    scores: dict[str, list[Scores]] = defaultdict(list)
    for hotel in hotels:
        docs = list(nlp.pipe(hotel.reviews))
        budgets = {GENERAL: _HOTEL_WORDS, **dict.fromkeys(ASPECTS, _HOTEL_ASPECT_WORDS)}
        clauses = clause_texts(docs)
        lead = {kind: lead_summary(clauses, words) for kind, words in budgets.items()}
        scores["Lead"].append(_hotel_scores(lead, hotel.summaries))
        own = _aspect_summaries(summarizer, docs)
        own[GENERAL] = summarizer.summarize(docs, _HOTEL_WORDS).text
        scores[experiment.name].append(_hotel_scores(own, hotel.summaries))
    seen = experiment.seen(given="SPACE's seeds", bundled="OPOSUM's aspects and salience")
    yield Table(
        "Summaries, SPACE",
        [
            Row(name, mean_scores(each), "none" if name == "Lead" else seen)
            for name, each in scores.items()
        ],
        f"{len(hotels)} hotels, which also served for tuning. At most {_HOTEL_WORDS} words in "
        f"general, and {_HOTEL_ASPECT_WORDS} for an aspect.",
    )


def _aspect_summaries(summarizer: Any, docs: Sequence[Doc]) -> dict[str, str]:
    """Of each aspect's opinions. The others stay as neutral, since a quote may need them."""
    reviews = [
        (Source(number, doc.text), summarizer.opinions(doc)) for number, doc in enumerate(docs)
    ]
    summaries = {}
    for aspect in ASPECTS:
        others = {"sentiment": NEUTRAL, "sentiments": (), "aspects": ()}
        scored = (
            ScoredReview(source, [o if aspect in o.aspects else o._replace(**others) for o in each])
            for source, each in reviews
        )
        summaries[aspect] = summarizer.summarize_scored(scored, ASPECTS, _HOTEL_ASPECT_WORDS).text
    return summaries


def _hotel_scores(summaries: Mapping[str, str], references: Mapping[str, list[str]]) -> Scores:
    scores = {kind: percent(rouge(text, references[kind])) for kind, text in summaries.items()}
    means = {GENERAL: scores[GENERAL], "aspect": mean_scores(scores[name] for name in ASPECTS)}
    return {
        f"{kind} {name}": means[kind][name] for kind in means for name in ("ROUGE-1", "ROUGE-2")
    }
