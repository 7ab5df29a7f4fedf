"""Aspects: on OPOSUM under each kind of supervision, and on a user's own labelled clauses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Adam

from .. import metrics
from ..seeds import load_seeds
from ..summary.records import GENERAL, SENTIMENTS
from ..training.clarity import clarity_seeds
from ..training.gold import to_example
from ..training.label_tables import name_key
from .corpora.oposum import read_aspect_names, read_oposum
from .experiment import Experiment, annotate, component, gold, predicted
from .tables import Row, Scores, Table, percent

MAJORITY = 'always "general"'
_STEPS, _LEARN_RATE = 60, 0.1  # of learning from labelled reviews


def aspect_scores(found: Sequence[str], right: Sequence[Sequence[str]]) -> dict[str, float]:
    return percent(
        {
            "micro-F1": metrics.aspect_micro_f1(found, right),
            "macro-F1": metrics.aspect_macro_f1(found, right),
        }
    )


def predict_aspects(nlp: Language, docs: Sequence[Doc]) -> list[str]:
    return predicted(annotate(nlp, docs, "mate_aspects"), "aspect")


def has_aspects(nlp: Language, names: Sequence[str]) -> bool:
    """Whether the pipeline's own aspects are these, however they are spelt."""
    return set(map(name_key, component(nlp, "mate_aspects").labels)) == set(map(name_key, names))


def aspect_tables(experiment: Experiment) -> Iterator[Table]:
    rows: dict[tuple[str, str], dict[str, Scores]] = defaultdict(dict)
    for domain in experiment.domains:
        dev = read_oposum(experiment.nlp, experiment.data, domain, "dev")
        if experiment.split == "dev":
            folds = [(dev[::2], dev[1::2]), (dev[1::2], dev[::2])]
        else:
            folds = [(dev, read_oposum(experiment.nlp, experiment.data, domain, "test"))]
        docs = [doc for _, held_out in folds for doc in held_out]
        right = [list(map(name_key, names)) for names in gold(docs, "aspects")]
        rows[MAJORITY, "none"][domain] = aspect_scores([GENERAL] * len(right), right)
        for (system, given), found in _answers(experiment, domain, folds, docs).items():
            seen = experiment.seen(given=given, bundled="OPOSUM's dev aspects")
            scores = aspect_scores(list(map(name_key, found)), right)
            rows[f"{experiment.name}, {system}", seen][domain] = scores
    note = f"Gold clauses; the mean over {', '.join(experiment.domains)}."
    if experiment.split == "dev":
        note += " Seeds and labels come from one half of dev, and are scored on the other."
    means = []
    for (system, seen), by_domain in rows.items():
        only = "" if len(by_domain) == len(experiment.domains) else f" ({', '.join(by_domain)})"
        means.append(Row.mean(system + only, by_domain, seen))
    yield Table(f"Aspects, OPOSUM {experiment.split}", means, note)


def _answers(
    experiment: Experiment, domain: str, folds: list[tuple[list[Doc], list[Doc]]], docs: list[Doc]
) -> dict[tuple[str, str], list[str]]:
    """Predictions for the folds' held-out reviews, by system and the labels that it was given."""
    names = read_aspect_names(experiment.data, domain)
    answers: dict[tuple[str, str], list[str]] = defaultdict(list)
    if experiment.pipeline and has_aspects(experiment.nlp, names):
        answers["as trained", ""] = predict_aspects(experiment.nlp, docs)
    named = {name: [name.replace("_", " ").lower()] for name in names if name != GENERAL}
    answers["aspect names", ""] = predict_aspects(experiment.seeded(named), docs)
    # Presets also cover what OPOSUM's annotators called general.
    annotated = set(map(name_key, names))
    preset = {a: words for a, words in load_seeds(domain).items() if name_key(a) in annotated}
    answers["the preset", ""] = predict_aspects(experiment.seeded(preset), docs)
    for known, held_out in folds:
        nlp = experiment.seeded(clarity_seeds(known))
        answers["30 seeds", "seeds from dev"] += predict_aspects(nlp, held_out)
        _learn_from_labels(nlp, known)
        answers["labelled reviews", f"{len(known)} dev reviews"] += predict_aspects(nlp, held_out)
    return answers


def _learn_from_labels(nlp: Language, docs: Sequence[Doc]) -> None:
    """All the reviews are one batch, so nothing is random."""
    examples = [to_example(doc, vocab=nlp.vocab) for doc in docs]
    optimizer = Adam(_LEARN_RATE, L2=0.0, use_averages=False)
    for _ in range(_STEPS):
        component(nlp, "mate_aspects").update(examples, sgd=optimizer)


def labelled_tables(nlp: Language, name: str, docs: Sequence[Doc]) -> Iterator[Table]:
    """Of aspects and of sentiment, whichever have labels. Unlabelled clauses are context."""
    if any(gold(docs, "aspects")):
        yield from _labelled_aspect_tables(nlp, name, docs)
    if any(polarity is not None for polarity in gold(docs, "polarity")):
        yield from _labelled_sentiment_tables(nlp, name, docs)


def _labelled_sentiment_tables(nlp: Language, name: str, docs: Sequence[Doc]) -> Iterator[Table]:
    answers = predicted(annotate(nlp, docs, "mate_aspects", "milnet_polarity"), "sentiment")
    given = zip(answers, gold(docs, "polarity"), strict=True)
    pairs = [(SENTIMENTS[sign], answer) for answer, sign in given if sign is not None]
    right = Counter(label for label, _ in pairs)
    [(commonest, _)] = right.most_common(1)

    def row(system: str, confusion: metrics.Confusion) -> Row:
        accuracy = sum(confusion[label, label] for label in right) / len(pairs)
        macro = fmean(metrics.per_aspect(confusion)[label]["f1"] for label in right)
        return Row(system, percent({"accuracy": accuracy, "macro-F1": macro}))

    always = row(f'always "{commonest}"', Counter((label, commonest) for label, _ in pairs))
    yield Table(
        f"Sentiment of {len(pairs):,} labelled clauses", [always, row(name, Counter(pairs))]
    )
    yield Table("By sentiment", _class_rows(metrics.per_aspect(Counter(pairs))))


def _class_rows(scores: dict[str, dict[str, float]]) -> list[Row]:
    return [Row(c, {**percent(score), "clauses": score["clauses"]}) for c, score in scores.items()]


def _labelled_aspect_tables(nlp: Language, name: str, docs: Sequence[Doc]) -> Iterator[Table]:
    pairs = zip(predict_aspects(nlp, docs), gold(docs, "aspects"), strict=True)
    found, right = zip(*((answer, names) for answer, names in pairs if names), strict=True)
    yield Table(
        f"Aspects of {len(right):,} labelled clauses",
        [
            Row(MAJORITY, aspect_scores([GENERAL] * len(right), right)),
            Row(name, aspect_scores(found, right)),
        ],
    )
    confusion = metrics.aspect_confusion(found, right)
    scores = metrics.per_aspect(confusion)
    yield Table("By aspect", _class_rows(scores))
    yield Table(
        "Confusion",
        [Row(label, {answer: confusion[label, answer] for answer in scores}) for label in scores],
        "A row is a label, and a column a prediction. A clause with several labels counts under "
        "the predicted one if it has it, and otherwise under its first.",
    )
