"""What the training configs plug into `spacy train`, besides models and readers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import exp
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch, registry

from .gold import SPANS_KEY, labels

_SCORED_AT_ONCE = 100


@registry.batchers("spacy_oposum.batch_by_clauses.v1")
def make_clause_batcher(size: int) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Whole reviews, until a batch holds `size` in-domain clauses."""
    return partial(_batch_by_clauses, size=size)


@registry.callbacks("spacy_oposum.score_held_out_fit.v1")
def make_fit_scorer(component: str = "mate_aspects") -> Callable[[Language], Language]:
    """Adds `aspect_fit`, exp(-loss) on the dev corpus, which chooses a checkpoint without gold."""

    def add_score(nlp: Language) -> Language:
        pipe: Any = nlp.get_pipe(component)
        pipe.scorer = partial(_with_fit, pipe, pipe.scorer)
        return nlp

    return add_score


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


def _with_fit(pipe: Any, scorer: Callable, examples: list[Example], **cfg: Any) -> dict[str, Any]:
    losses = []
    for batch in minibatch(examples, _SCORED_AT_ONCE):
        clauses = pipe.read([example.predicted for example in batch])
        if clauses.lengths.any():
            losses.append(pipe.get_loss(batch, pipe.model.predict(clauses))[0])
    return {**scorer(examples, **cfg), "aspect_fit": exp(-sum(losses) / max(len(losses), 1))}
