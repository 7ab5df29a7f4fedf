"""Training text for segmenters: Docs whose span group's `gold_boundaries` has, for each token, the
probability that a clause starts there, or NaN."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_oposum.models.clauses import Clauses
from spacy_oposum.training.gold import SPANS_KEY, labels, set_clauses

_PASSAGE_TOKENS = 70  # a few sentences, so that a batch draws on many documents
_LABELLED_AT_ONCE = 16  # Docs; few enough for a transformer's states to stay in the CPU's cache


def with_boundaries(doc: Doc, boundaries: ArrayLike | None = None) -> Doc:
    """By default, those of the Doc's clauses."""
    if boundaries is None:
        boundaries = np.isin(range(len(doc)), [span.start for span in doc.spans[SPANS_KEY]])
    return set_clauses(doc, [(0, len(doc))], gold_boundaries=np.array(boundaries, "float32"))


def predict_boundaries(nlp: Language, docs: Iterable[Doc]) -> Iterator[np.ndarray]:
    """Each Doc's probabilities by the pipeline's segmenter; NaN at white space."""
    segmenter: Any = nlp.get_pipe("edu_segmenter")
    for batch in minibatch(docs, _LABELLED_AT_ONCE):
        clauses = Clauses.whole(batch)
        outputs = segmenter.model.predict(clauses)
        found = np.full(clauses.lengths.sum(), np.nan, "float32")
        found[outputs["positions"].tolist()] = outputs["logits"].sigmoid().tolist()
        yield from np.split(found, clauses.lengths.cumsum()[:-1])


def passages(docs: Iterable[Doc]) -> Iterator[Doc]:
    """The Docs cut where a sentence ends or, failing that, a clause."""
    for doc in docs:
        cuts = [0]
        for start in np.flatnonzero(labels(doc)["gold_boundaries"] > 0.5).tolist():
            if start - cuts[-1] > _PASSAGE_TOKENS * (1 if doc[start - 1].text in ".!?" else 2):
                cuts.append(start)
        for first, last in pairwise([*cuts, len(doc)]):
            yield _rewritten(doc, range(first, last))


def retyped(
    doc: Doc, *, case: Literal["text", "lower", "upper"], bare: bool, joined: bool = False
) -> Doc:
    """The same clauses typed in haste: `bare` of punctuation, or `joined` after a full stop."""
    kept = [token.i for token in doc if not (bare and set(token.text) <= set(".,!?…"))]
    return _rewritten(doc, kept or range(len(doc)), case, joined)


def _rewritten(doc: Doc, kept: Sequence[int], case: str = "text", joined: bool = False) -> Doc:
    words = [doc[i].text if case == "text" else getattr(doc[i].text, case)() for i in kept]
    spaces = [
        (bool(doc[i].whitespace_) or after > i + 1) and not (joined and doc[i].text in ".!?")
        for i, after in pairwise(kept)
    ]
    copy = Doc(doc.vocab, words=words, spaces=[*spaces, False])
    return with_boundaries(copy, labels(doc)["gold_boundaries"][list(kept)])
