"""What the training configs plug into `spacy train`, besides models and readers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import exp
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch, registry

from ..models.encoder.bundled import ready_with
from .gold import GOLD_OPINIONS, SPANS_KEY, TEACHER_OPINIONS, labels
from .targets import opinion_f1, read_answers, read_targets

_SCORED_AT_ONCE = 100


@registry.batchers("spacy_oposum.batch_by_clauses.v1")
def make_clause_batcher(size: int) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Whole reviews, until a batch holds `size` in-domain clauses."""
    return partial(_batch_by_clauses, size=size)


@registry.callbacks("spacy_oposum.score_held_out_fit.v1")
def make_fit_scorer(component: str = "mate_aspects") -> Callable[[Language], Language]:
    """Adds the best-founded score that the dev corpus allows, by which to choose a checkpoint.

    `label_f` is the F1 against its labels; without those, `teacher_f` against a teacher's answers;
    and without either, `aspect_fit` is exp(-loss). The other two are None.
    """

    def add_score(nlp: Language) -> Language:
        pipe: Any = nlp.get_pipe(component)
        pipe.scorer = partial(_with_held_out_score, pipe, pipe.scorer)
        return nlp

    return add_score


@registry.callbacks("spacy_oposum.replace_untrained_matcher.v1")
def make_matcher_replacer(
    encoder: str, component: str = "opinion_points"
) -> Callable[[Language], Language]:
    """Only the ready pipelines' encoders come with a trained point matcher.

    With any other, an English pipeline gets that of `fast`, and one in another language has none.
    """

    def replace(nlp: Language) -> Language:
        if ready_with(encoder) is None and component in nlp.component_names:
            if nlp.get_pipe(component).model.attrs["languages"]:  # type: ignore[attr-defined]
                nlp.replace_pipe(component, "opinion_points")
            else:
                nlp.remove_pipe(component)
        return nlp

    return replace


def _batch_by_clauses(examples: Iterable[Example], *, size: int) -> Iterator[list[Example]]:
    batch: list[Example] = []
    clauses = 0
    for example in examples:
        batch.append(example)
        if not labels(example.reference).get("domain"):
            clauses += len(example.reference.spans[SPANS_KEY])
        if clauses >= size:
            yield batch
            batch, clauses = [], 0
    if batch:
        yield batch


def _with_held_out_score(
    pipe: Any, scorer: Callable, examples: list[Example], **cfg: Any
) -> dict[str, Any]:
    scores = scorer(examples, **cfg) | dict.fromkeys(["label_f", "teacher_f", "aspect_fit"])
    references = [example.reference for example in examples]
    clauses = [example.predicted.spans[pipe.spans_key] for example in examples]
    aspects = pipe.labels[:-1]
    for score, name in {"label_f": GOLD_OPINIONS, "teacher_f": TEACHER_OPINIONS}.items():
        targets = read_targets(references, clauses, aspects, name)
        if len(targets.said):
            found = targets.of_texts(read_answers(clauses, aspects))
            return scores | {score: opinion_f1(found, targets.said)}
    return scores | {"aspect_fit": _fit(pipe, examples)}


def _fit(pipe: Any, examples: list[Example]) -> float:
    losses = []
    for batch in minibatch(examples, _SCORED_AT_ONCE):
        clauses = pipe.read([example.predicted for example in batch])
        if clauses.lengths.any():
            losses.append(pipe.get_loss(batch, pipe.model.predict(clauses))[0])
    return exp(-sum(losses) / max(len(losses), 1))
