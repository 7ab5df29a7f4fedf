"""Short Docs with whatever is known of each, which all train one encoder together.

Their clauses are `doc.spans["edus"]`, and may overlap. The group's `attrs` hold arrays with NaN
where nothing is known: `gold_boundaries` (tokens,) and `polarity` (clauses,). `meanings` has, for
each clause, None or a text whose sentence vector the clause should have.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_oposum.pipeline.rules import clause_starts
from spacy_oposum.training.gold import labels, set_clauses

from .. import teachers
from ..opinions import patterns as written
from ..segmenter.boundaries import passages, retyped, with_boundaries
from ..texts import tokenize
from . import polarity_teacher

_MAX_CLAUSES = 12  # a rating says little about each clause of a longer review
_MAX_TAUGHT_TOKENS = 30  # the teachers read 64 pieces at most
_CARELESS_SHARE = 0.1  # of treebank passages that get a second copy, typed in haste
_CLOSING = frozenset(".,;:!?)")


def labelled(
    doc: Doc,
    bounds: Sequence[tuple[int, int]],
    *,
    boundaries: Sequence[float] | np.ndarray | None = None,
    polarity: Sequence[float] | None = None,
    meanings: Sequence[str | None] | None = None,
) -> Doc:
    return set_clauses(
        doc,
        bounds,
        gold_boundaries=np.array(
            [np.nan] * len(doc) if boundaries is None else boundaries, "float32"
        ),
        polarity=np.array([np.nan] * len(bounds) if polarity is None else polarity, "float32"),
        meanings=meanings or [None] * len(bounds),
    )


def review_docs(nlp: Language, text: str, stars: float | None) -> Iterator[Doc]:
    """The review's clauses by the rules, for the teachers to label. A long review is cut."""
    doc = tokenize(nlp, text)
    edges = [*clause_starts(doc, "en"), len(doc)]
    for first in range(0, len(edges) - 1, _MAX_CLAUSES):
        part = edges[first : first + _MAX_CLAUSES + 1]
        piece = _copy(doc[part[0] : part[-1]])
        if stars is not None and len(part) == len(edges):
            piece.cats["rating"] = stars
        bounds = list(pairwise(edge - part[0] for edge in part))
        texts = [
            " ".join(piece[a:b].text.split()) if b - a <= _MAX_TAUGHT_TOKENS else ""
            for a, b in bounds
        ]
        if any(texts):
            yield labelled(piece, bounds, meanings=[text or None for text in texts])


def treebank_docs(docs: Sequence[Doc], random: Random) -> Iterator[Doc]:
    """Stretches of whole sentences with their gold boundaries, a few of them typed in haste."""
    for doc in passages(map(with_boundaries, docs)):
        yield _boundaries_only(doc)
        if random.random() < _CARELESS_SHARE:
            yield _boundaries_only(retyped(doc, case="lower", bare=True))


def run_on_docs(nlp: Language, count: int) -> Iterator[Doc]:
    for doc in written.Patterns().run_on_docs(nlp, count):
        yield _boundaries_only(with_boundaries(doc))


def written_docs(nlp: Language, patterned: int, random: Random) -> Iterator[Doc]:
    """Negation, plain facts, and praise or blame that uses no sentiment word."""
    clauses = written.Patterns().clauses(patterned)
    for text, polarity in clauses + 3 * written.judged_clauses():
        doc = tokenize(nlp, text + random.choice([".", ".", "!", ""]))
        yield labelled(doc, [(0, len(doc))], polarity=[polarity])


def word_docs(nlp: Language, meanings: dict[str, str]) -> Iterator[Doc]:
    """Words alone, which is how the encoder reads seeds."""
    for word, meaning in meanings.items():
        doc = Doc(nlp.vocab, words=word.split())
        yield labelled(doc, [(0, len(doc))], meanings=[meaning])


def teach_polarity(docs: Sequence[Doc], data: Path | None, cache: Path) -> None:
    texts = meanings_of(docs)
    known = dict(
        zip(texts, polarity_teacher.blended_polarity(texts, data, cache).tolist(), strict=True)
    )
    for attrs in map(labels, docs):
        attrs["polarity"][:] = [known.get(text, np.nan) for text in attrs["meanings"]]


def teach_meanings(docs: Sequence[Doc], encoder: str, cache: Path) -> None:
    """Adds `vectors` (clauses, width): the encoder's own, before fine-tuning, less their mean."""
    texts = meanings_of(docs)
    vectors = teachers.sentence_vectors(texts, cache, encoder)
    known = dict(zip(texts, vectors - vectors.mean(0), strict=True))
    unknown = np.full(vectors.shape[1], np.nan, "float32")
    for attrs in map(labels, docs):
        attrs["vectors"] = np.stack([known.get(text, unknown) for text in attrs["meanings"]])


def meanings_of(docs: Sequence[Doc]) -> list[str]:
    return list(dict.fromkeys(text for doc in docs for text in labels(doc)["meanings"] if text))


def as_typed(doc: Doc, random: Random) -> list[bool]:
    """Spaces for a corpus that was split on them: as they are, or none before punctuation."""
    tight = random.random() < 0.5
    return [
        bool(token.whitespace_) and not (tight and after.text in _CLOSING)
        for token, after in pairwise(doc)
    ] + [False]


def _copy(span: Span) -> Doc:
    words, spaces = [t.text for t in span], [bool(t.whitespace_) for t in span]
    return Doc(span.doc.vocab, words=words, spaces=spaces)


def _boundaries_only(doc: Doc) -> Doc:
    return labelled(doc, [(0, len(doc))], boundaries=labels(doc)["gold_boundaries"])
