"""A larger pipeline's answers on the user's own reviews, kept on the Docs to learn from."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..codebook import Codebook
from ..findings.matching import Assigner
from ..pipeline.matchers import matcher_of
from .gold import (
    SPANS_KEY,
    TEACHER_ASPECTS,
    TEACHER_CHANCES,
    TEACHER_OPINIONS,
    is_labelled,
    labels,
    without_gold,
)
from .objective import clause_chances
from .points import add_points
from .targets import read_answers

MAX_CLAUSES = 20_000  # a few minutes of the teacher's time
_BATCH_DOCS = 64
_NOT_ASKED = (
    "edu_segmenter",
    "opinion_spans",
    "opinion_points",
    "opinion_summarizer",
    "doc_cleaner",
)


def worth_asking(docs: Sequence[Doc]) -> list[Doc]:
    """A random part of the reviews that have no labels."""
    docs = [doc for doc in docs if not is_labelled(doc)]
    random.Random(0).shuffle(docs)
    sizes = np.cumsum([len(doc.spans[SPANS_KEY]) for doc in docs])
    return docs[: np.searchsorted(sizes, MAX_CLAUSES) + 1]


def add_answers(
    teacher: Language,
    docs: Sequence[Doc],
    *,
    opinions: bool = True,
    codebook: Codebook | None = None,
) -> None:
    """The teacher reads the Docs' own clauses, once. `gold.py` lists what is kept."""
    pipe: Any = teacher.get_pipe("mate_aspects")
    assigner = codebook and Assigner(codebook, matcher_of(teacher))
    for batch in minibatch(docs, _BATCH_DOCS):
        copies = [without_gold(doc, vocab=teacher.vocab) for doc in batch]
        outputs = dict(_outputs(teacher, copies))
        if opinions and outputs["mate_aspects"]:  # some clause has a word
            _add_opinions(batch, copies, outputs, list(pipe.labels[:-1]))
        if assigner:
            rows = iter(matcher_of(teacher).meanings(copies, SPANS_KEY))
            for doc in (doc for doc in batch if doc.spans[SPANS_KEY]):
                add_points(doc, islice(rows, len(doc.spans[SPANS_KEY])), assigner)


def _add_opinions(
    docs: list[Doc],
    copies: list[Doc],
    outputs: dict[str, dict[str, np.ndarray]],
    aspects: list[str],
) -> None:
    tensors = {name: torch.from_numpy(each) for name, each in outputs["mate_aspects"].items()}
    chances = clause_chances(tensors).half().numpy()
    answers = read_answers((copy.spans[SPANS_KEY] for copy in copies), aspects)
    ends = np.cumsum([len(doc.spans[SPANS_KEY]) for doc in docs])
    for doc, rows in zip(docs, map(slice, [0, *ends], ends), strict=True):
        signs: Any = answers[rows, :, 1:].any(0).tolist()
        labels(doc)[TEACHER_ASPECTS] = aspects
        labels(doc)[TEACHER_CHANCES] = chances[rows]
        labels(doc)[TEACHER_OPINIONS] = dict(zip(aspects, signs, strict=True))
        for name in outputs["milnet_polarity"].keys() & {"polarity", "request"}:
            labels(doc)[f"teacher_{name}"] = outputs["milnet_polarity"][name][rows].tolist()


def _outputs(teacher: Language, docs: list[Doc]) -> Iterator[tuple[str, dict[str, np.ndarray]]]:
    """Annotates the Docs, and gives what each component's model returned."""
    pipe: Any
    for name, pipe in teacher.pipeline:
        if name in ("mate_aspects", "milnet_polarity"):
            prediction = pipe.predict(docs)
            pipe.set_annotations(docs, prediction)
            yield name, prediction.outputs
        elif name not in _NOT_ASKED:
            list(pipe.pipe(docs) if hasattr(pipe, "pipe") else map(pipe, docs))
