"""Fits a pipeline's aspects to a few labelled reviews, in memory."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Adam

from .gold import to_example

# docs/results.md's rows for labelled reviews were measured with these.
_STEPS = 60
_LEARN_RATE = 0.1


def learn_from_labels(nlp: Language, docs: Sequence[Doc]) -> None:
    """Only `mate_aspects` changes. All the reviews are one batch, so nothing is random."""
    examples = [to_example(doc, vocab=nlp.vocab) for doc in docs]
    optimizer = Adam(_LEARN_RATE, L2=0.0, use_averages=False)
    aspects = nlp.get_pipe("mate_aspects")
    for _ in range(_STEPS):
        aspects.update(examples, sgd=optimizer)  # type: ignore[attr-defined]
