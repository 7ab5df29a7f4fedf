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
from ..corpora.oposum import read_aspect_names, read_oposum
from .experiment import Experiment, annotate, component, gold, predicted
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
            key = (
                f"{experiment.name}, {system}",
                experiment.seen(
                    given=given,
                    bundled="OPOSUM's dev aspects",
                    refitted="" if system == "as trained" else _OTHER_DOMAINS,
                ),
            )
            rows[key][domain] = aspect_scores(list(map(name_key, found)), right)
    note = f"Gold clauses; the mean over {', '.join(experiment.domains)}."
    if experiment.split == "dev":
        note += " Seeds and labels come from one half of dev, and are scored on the other."
    yield Table(
        f"Aspects, OPOSUM {experiment.split}",
        [
            Row.mean(
                system + ("" if len(by) == len(experiment.domains) else f" ({', '.join(by)})"),
                by,
                seen,
            )
            for (system, seen), by in rows.items()
        ],
        note,
    )


def _answers(
    experiment: Experiment, domain: str, folds: list[tuple[list[Doc], list[Doc]]], docs: list[Doc]
) -> dict[tuple[str, str], list[str]]:
    """Predictions for the folds' held-out reviews, by system and the labels that it was given."""
    names = read_aspect_names(experiment.data, domain)
    answers: dict[tuple[str, str], list[str]] = defaultdict(list)
    if experiment.pipeline and has_aspects(experiment.nlp, names):
        answers["as trained", ""] = predict_aspects(experiment.nlp, docs)
    named = {name: [name.replace("_", " ").lower()] for name in names if name != GENERAL}
    answers["aspect names", ""] = predict_aspects(experiment.seeded(named, domain), docs)
    answers["the preset", ""] = predict_aspects(experiment.seeded(domain, domain), docs)
    for known, held_out in folds:
        nlp = experiment.seeded(clarity_seeds(known), domain)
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
