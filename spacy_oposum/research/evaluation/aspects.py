"""Aspects: on OPOSUM under each kind of supervision, and on a user's own labelled clauses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ... import metrics
from ...summary.records import GENERAL
from ...training.clarity import clarity_seeds
from ...training.few_shot import learn_from_labels
from ...training.labelled import name_key
from ...training.oposum import read_aspect_names, read_oposum
from .subject import Subject, annotate, component, gold, predicted
from .tables import Row, Scores, Table, percent

MAJORITY = 'always "general"'
_OTHER_DOMAINS = "the other domains' dev aspects"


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


def aspect_tables(subject: Subject) -> Iterator[Table]:
    rows: dict[tuple[str, str], dict[str, Scores]] = defaultdict(dict)
    for domain in subject.domains:
        dev = read_oposum(subject.nlp, subject.data, domain, "dev")
        if subject.split == "dev":
            folds = [(dev[::2], dev[1::2]), (dev[1::2], dev[::2])]
        else:
            folds = [(dev, read_oposum(subject.nlp, subject.data, domain, "test"))]
        docs = [doc for _, held_out in folds for doc in held_out]
        right = [list(map(name_key, names)) for names in gold(docs, "aspects")]
        rows[MAJORITY, "none"][domain] = aspect_scores([GENERAL] * len(right), right)
        for (system, given), found in _answers(subject, domain, folds, docs).items():
            key = (
                f"{subject.name}, {system}",
                subject.seen(given=given, bundled=_OTHER_DOMAINS, refitted=system != "as trained"),
            )
            rows[key][domain] = aspect_scores(list(map(name_key, found)), right)
    note = f"Gold clauses; the mean over {', '.join(subject.domains)}."
    if subject.split == "dev":
        note += " Seeds and labels come from one half of dev, and are scored on the other."
    yield Table(
        f"Aspects, OPOSUM {subject.split}",
        [
            Row.mean(
                system + ("" if len(by) == len(subject.domains) else f" ({', '.join(by)})"),
                by,
                seen,
            )
            for (system, seen), by in rows.items()
        ],
        note,
    )


def _answers(
    subject: Subject, domain: str, folds: list[tuple[list[Doc], list[Doc]]], docs: list[Doc]
) -> dict[tuple[str, str], list[str]]:
    """Predictions for the folds' held-out reviews, by system and the labels that it was given."""
    names = read_aspect_names(subject.data, domain)
    answers: dict[tuple[str, str], list[str]] = defaultdict(list)
    if subject.pipeline and has_aspects(subject.nlp, names):
        answers["as trained", ""] = predict_aspects(subject.nlp, docs)
    named = {name: [name.replace("_", " ").lower()] for name in names if name != GENERAL}
    answers["aspect names", ""] = predict_aspects(subject.seeded(named, domain), docs)
    answers["the preset", ""] = predict_aspects(subject.seeded(domain, domain), docs)
    for known, held_out in folds:
        nlp = subject.seeded(clarity_seeds(known), domain)
        answers["30 seeds", "seeds from dev"] += predict_aspects(nlp, held_out)
        learn_from_labels(nlp, known)
        answers["labelled reviews", f"{len(known)} dev reviews"] += predict_aspects(nlp, held_out)
    return answers


def labelled_tables(nlp: Language, name: str, docs: Sequence[Doc]) -> Iterator[Table]:
    """Overall and per-aspect scores, and the confusion table. Unlabelled clauses are context."""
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
    yield Table(
        "By aspect",
        [Row(a, {**percent(score), "clauses": score["clauses"]}) for a, score in scores.items()],
    )
    yield Table(
        "Confusion",
        [Row(label, {answer: confusion[label, answer] for answer in scores}) for label in scores],
        "A row is a label, and a column a prediction. A clause with several labels counts under "
        "the predicted one if it has it, and otherwise under its first.",
    )
