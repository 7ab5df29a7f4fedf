"""Whether the right reviews are counted for each aspect and sign, in ten domains; and requests."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import spacy
from spacy.language import Language

from ..seeds import Seeds, load_seeds
from ..summary.records import NEGATIVE, NEUTRAL, POSITIVE
from ..training.gold import SPANS_KEY
from .corpora.categories import (
    FOLDS,
    SCORED_SETS,
    SIGNS,
    TRANSLATED_SETS,
    TRANSLATIONS,
    LabelledText,
    SchemeAspect,
    read_labelled_set,
    read_requests,
    read_schemes,
)
from .experiment import Experiment, component
from .tables import Row, Table, percent

Pairs = set[tuple[str, str]]  # of aspect and sentiment
Scheme = Mapping[str, SchemeAspect]
PairFinder = Callable[[Seeds, list[str]], list[Pairs]]
_VADER_BAND = 0.05  # as its authors advise


def count_tables(experiment: Experiment) -> Iterator[Table]:
    """A pipeline that was trained without a fold is scored on that fold's sets alone."""
    fold = experiment.nlp.meta.get("left_out")
    sets = FOLDS[fold][0] if fold in FOLDS else SCORED_SETS
    schemes = read_schemes(experiment.data)
    records = {name: read_labelled_set(experiment.data, name, experiment.split) for name in sets}

    def row(system: str, seen: str, count: PairFinder, most_seeds: int | None = None) -> Row:
        by_set = {}
        for name, texts in records.items():
            seeds = load_seeds({a: each.seeds[:most_seeds] for a, each in schemes[name].items()})
            found = count(seeds, [record.text for record in texts])
            by_set[name] = count_scores(found, texts, schemes[name])
        return Row.mean(system, by_set, seen)

    seen = experiment.seen(bundled="these sets' training splits")
    seen = "other domains' training splits" if fold in FOLDS else seen
    ours = partial(pipeline_pairs, experiment.load())
    rows = [
        row("keywords and VADER", "none", keyword_pairs),
        row(experiment.name, seen, ours),
        row(f"{experiment.name}, two seeds an aspect", seen, ours, most_seeds=2),
    ]
    yield Table(
        f"Counts, {experiment.split}", rows, f"From raw text; the mean of {len(sets)} sets."
    )
    yield Table(
        f"Counts by set, {experiment.name}",
        [Row(name, scores) for name, scores in rows[1].by_domain.items()],
    )


def language_tables(experiment: Experiment) -> Iterator[Table]:
    """The counts of the translated sets, and of the English ones that they were drawn from."""
    schemes, nlp, rows = read_schemes(experiment.data), experiment.load(), []
    for language in ("en", *TRANSLATIONS):
        by_set = {}
        for name in TRANSLATED_SETS:
            file = name if language == "en" else f"{name}.{language}"
            records = read_labelled_set(experiment.data, file, experiment.split)
            seeds = load_seeds({aspect: each.seeds for aspect, each in schemes[name].items()})
            found = pipeline_pairs(nlp, seeds, [record.text for record in records])
            by_set[name] = count_scores(found, records, schemes[name])
        rows.append(Row.mean(language, by_set, None))
    note = f"With English seeds; the mean of {', '.join(TRANSLATED_SETS)}."
    yield Table(f"Counts by language, {experiment.name}, {experiment.split}", rows, note)


def request_tables(experiment: Experiment) -> Iterator[Table]:
    texts, right = zip(*read_requests(experiment.data, experiment.split), strict=True)
    found = [
        any(s._.oposum_request for s in d.spans[SPANS_KEY]) for d in experiment.nlp.pipe(texts)
    ]
    hits = sum(answer and label for answer, label in zip(found, right, strict=True))
    seen = experiment.seen(bundled="its training split")
    yield Table(
        f"Requests, {experiment.split}",
        [
            Row("always", percent({"F1": _f1(sum(right), len(right), sum(right))}), "none"),
            Row(experiment.name, percent({"F1": _f1(hits, sum(found), sum(right))}), seen),
        ],
        "Sentences from a software forum. One is a request if any of its clauses is.",
    )


def gold_pairs(record: LabelledText, scheme: Scheme) -> Pairs:
    return {
        (aspect, sentiment)
        for label in record.labels
        for aspect, (pattern, _) in scheme.items()
        if pattern.search(label.category or "")
        for sentiment in SIGNS[label.sign]
    }


def count_scores(
    found: Sequence[Pairs], records: Sequence[LabelledText], scheme: Scheme
) -> dict[str, float]:
    predicted: Counter[tuple[str, str]] = Counter()
    gold, hits = predicted.copy(), predicted.copy()
    for pairs, record in zip(found, records, strict=True):
        judged = {p for p in pairs if not any(map(scheme[p[0]].pattern.search, record.unjudged))}
        right = gold_pairs(record, scheme)
        predicted.update(judged)
        gold.update(right)
        hits.update(judged & right)
    complaints = [sum(each[a, NEGATIVE] for a in scheme) for each in (hits, predicted, gold)]
    return percent(
        {
            "F1": _f1(hits.total(), predicted.total(), gold.total()),
            "complaints' F1": _f1(*complaints),
            "count error": ((predicted - gold) + (gold - predicted)).total() / max(gold.total(), 1),
        }
    )


def pipeline_pairs(nlp: Language, seeds: Seeds, texts: list[str]) -> list[Pairs]:
    component(nlp, "milnet_polarity")
    component(nlp, "mate_aspects").set_seeds(seeds)
    return [
        {
            (aspect, sentiment)
            for span in doc.spans[SPANS_KEY]
            for aspect, sentiment in span._.oposum_sentiments.items()
            if sentiment != NEUTRAL
        }
        for doc in nlp.pipe(texts)
    ]


def keyword_pairs(seeds: Seeds, texts: list[str]) -> list[Pairs]:
    """A sentence has each aspect with a seed that starts one of its words, and VADER's sign."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    vader, nlp = SentimentIntensityAnalyzer(), spacy.blank("en")
    nlp.add_pipe("sentencizer")

    def pairs(sentence: str) -> Pairs:
        score = vader.polarity_scores(sentence)["compound"]
        return {
            (aspect, POSITIVE if score > 0 else NEGATIVE)
            for aspect, words in seeds.items()
            if abs(score) >= _VADER_BAND and any(f" {w}" in f" {sentence.lower()}" for w in words)
        }

    return [{pair for s in doc.sents for pair in pairs(s.text)} for doc in nlp.pipe(texts)]


def _f1(hits: int, predicted: int, gold: int) -> float:
    return 2 * hits / max(predicted + gold, 1)
