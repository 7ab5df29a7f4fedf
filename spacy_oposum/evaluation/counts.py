"""Whether the right reviews are counted for each aspect and sign; and requests."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import spacy
from spacy.language import Language

from ..metrics import f1
from ..seeds import Seeds, load_seeds
from ..summary.records import COMPLAINT, NEGATIVE, NEUTRAL, POSITIVE, PRAISE, REQUEST
from ..training.gold import SPANS_KEY
from .corpora.categories import (
    SCORED_SETS,
    SIGNS,
    TRANSLATED_SETS,
    TRANSLATIONS,
    Label,
    LabelledText,
    SchemeAspect,
    read_labelled_set,
    read_requests,
    read_schemes,
)
from .corpora.coded import CodedDomain, coded_domains
from .experiment import Experiment, component
from .tables import Row, Table, percent

Pairs = set[tuple[str, str]]  # of aspect and sentiment
Scheme = Mapping[str, SchemeAspect]
PairFinder = Callable[[Seeds, list[str]], list[Pairs]]
LabelledSet = tuple[list[LabelledText], Scheme]
_SIGN_OF_KIND = {COMPLAINT: "-", PRAISE: "+", REQUEST: "0"}
_VADER_BAND = 0.05  # as its authors advise


def count_tables(experiment: Experiment) -> Iterator[Table]:
    """By people's labels, in ten sets whose training splits the ready pipelines have seen."""
    data, schemes = experiment.data, read_schemes(experiment.data)
    sets = {n: (read_labelled_set(data, n, experiment.split), schemes[n]) for n in SCORED_SETS}
    seen = experiment.seen(bundled="these sets' training splits")
    return _tables("Counts", experiment, sets, seen)


def coded_aspect_tables(experiment: Experiment) -> Iterator[Table]:
    """By a large language model's labels, in domains that the ready pipelines have not seen."""
    domains = coded_domains(experiment.data, experiment.split)
    sets = {domain.name: as_labelled_set(domain) for domain in domains}
    return _tables("Coded aspects", experiment, sets, experiment.seen(bundled="other domains"))


def as_labelled_set(domain: CodedDomain) -> LabelledSet:
    """A point stands for its aspect and its kind. Requests are left out."""
    records = []
    for review in domain.reviews:
        if review.sentences is not None:
            codes = [code for sentence in review.sentences for code in sentence.codes]
            labels = [Label(code.aspect, _SIGN_OF_KIND[code.kind], None, None) for code in codes]
            records.append(LabelledText(review.text, labels, [], None))
    return records, {
        aspect: SchemeAspect(re.compile(f"^{re.escape(aspect)}$"), list(seeds))
        for aspect, seeds in domain.seeds.items()
    }


def _tables(
    title: str, experiment: Experiment, sets: Mapping[str, LabelledSet], seen: str
) -> Iterator[Table]:
    def row(system: str, seen: str, count: PairFinder, most_seeds: int | None = None) -> Row:
        by_set = {name: set_scores(count, *each, most_seeds) for name, each in sets.items()}
        return Row.mean(system, by_set, seen)

    ours = partial(pipeline_pairs, experiment.load())
    rows = [
        row("keywords and VADER", "none", keyword_pairs),
        row(experiment.name, seen, ours),
        row(f"{experiment.name}, two seeds an aspect", seen, ours, most_seeds=2),
    ]
    note = f"From raw text; the mean of {len(sets)} sets."
    yield Table(f"{title}, {experiment.split}", rows, note)
    by_set = [Row(name, scores) for name, scores in rows[1].by_domain.items()]
    yield Table(f"{title} by set, {experiment.name}", by_set)


def language_tables(experiment: Experiment) -> Iterator[Table]:
    """The counts of the translated sets, and of the English ones that they were drawn from."""
    schemes, rows = read_schemes(experiment.data), []
    ours = partial(pipeline_pairs, experiment.load())
    for language in ("en", *TRANSLATIONS):
        by_set = {}
        for name in TRANSLATED_SETS:
            file = name if language == "en" else f"{name}.{language}"
            records = read_labelled_set(experiment.data, file, experiment.split)
            by_set[name] = set_scores(ours, records, schemes[name])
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
            Row("always", percent({"F1": f1(sum(right), len(right), sum(right))}), "none"),
            Row(experiment.name, percent({"F1": f1(hits, sum(found), sum(right))}), seen),
        ],
        "Sentences from a software forum. One is a request if any of its clauses is.",
    )


def scheme_seeds(scheme: Scheme, most: int | None = None) -> Seeds:
    return load_seeds({aspect: each.seeds[:most] for aspect, each in scheme.items()})


def set_scores(
    count: PairFinder, records: list[LabelledText], scheme: Scheme, most_seeds: int | None = None
) -> dict[str, float]:
    found = count(scheme_seeds(scheme, most_seeds), [record.text for record in records])
    return count_scores(found, records, scheme)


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
            "F1": f1(hits.total(), predicted.total(), gold.total()),
            "complaints' F1": f1(*complaints),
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
