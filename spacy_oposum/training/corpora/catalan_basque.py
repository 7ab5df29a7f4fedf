"""The training splits from which `configs/multilingual.cfg` learns Catalan and Basque."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from math import ceil
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ...models.encoder.bundled import READY
from ...pipeline.loading import load
from ...pipeline.opinion_tuples import OpinionTuple, get_opinions
from ...pipeline.rules import clause_starts
from ..distillation import add_answers
from ..gold import SPANS_KEY, TEACHER_CHANCES, labels, set_clauses, to_example
from .edus import OPEN_GENRES, read_edus
from .opinions import CORPORA, extent, read_sentences

Reader = Callable[[Language], list[Example]]

_SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
_STRONG, _STANDARD = 0.9, 0.65  # the polarity given to each of the corpora's two intensities
_AND = frozenset({"and", "i", "eta"})
_CLOSING = frozenset(".,;:!?)")
_PASSAGE_CLAUSES = 8
_ENGLISH_PASSAGES = 200  # so that English is not forgotten, and drowns nothing
_TREEBANK_COPIES = 2  # it is small, and the only true Basque clauses
_TERMS = {
    "license": "CC BY-NC 3.0",
    "description": "Finds what reviews praise and complain about, in Catalan and Basque too. For "
    "non-commercial use only: it learned from MultiBooked (Barnes, Badia and Lambert 2018), the "
    "Basque RST TreeBank (Iruskieta et al. 2013), OpeNER (Agerri et al. 2013) and GUM.",
}


@registry.readers("spacy_oposum.MultilingualCorpus.v1")
def make_multilingual_corpus(reviews: Reader, corpora: str | None, seeds: str | None) -> Reader:
    """A user's reviews and, from the folder `corpora`, the Catalan and Basque training splits.

    It records the languages, and the corpora's non-commercial terms, in the pipeline's meta.
    """

    @cache
    def read(nlp: Language) -> list[Example]:
        languages = {*READY["multilingual"].languages, nlp.lang, *(CORPORA if corpora else ())}
        nlp.meta["languages"] = sorted(languages - {"xx"})
        own = list(reviews(nlp))
        if not corpora:
            return own
        nlp.meta.update(_TERMS)
        for example in own if nlp.lang != "en" else ():  # rules cut them, and treebanks know better
            labels(example.reference)["gold_boundaries"] = np.full(len(example), np.nan)
        public = list(map(to_example, _public_docs(nlp, Path(corpora), seeds)))
        return own + public * max(1, ceil(len(own) / len(public)))

    return read


def _public_docs(nlp: Language, data: Path, seeds: str | None) -> list[Doc]:
    random = Random(0)

    def passages(docs: list[Doc]) -> list[Doc]:
        return [passage for doc in docs for passage in _passages(doc, random)]

    gum = [d for d in read_edus(nlp, data, "gum", "train") if labels(d)["genre"] in OPEN_GENRES]
    english, basque = passages(gum), passages(read_edus(nlp, data, "basque", "train"))
    opinions = [
        doc
        for language in CORPORA
        for sentence in read_sentences(nlp, data, language, "train")
        for doc in _with_polarities(sentence, language, random)
    ]
    # The corpora name no aspects. The ready pipeline's are kept, and given the corpora's signs.
    add_answers(load("multilingual", seeds=seeds or None), opinions)
    for gold in map(labels, opinions):
        polarity = np.array(gold["gold_polarity"])[:, None]
        signs = np.stack([np.ones_like(polarity), polarity > 0, polarity < 0], 2)
        gold[TEACHER_CHANCES] = gold[TEACHER_CHANCES][..., :1] * signs
    return [
        *random.sample(english, min(len(english), _ENGLISH_PASSAGES)),
        *basque * _TREEBANK_COPIES,
        *opinions,
    ]


def _passages(doc: Doc, random: Random) -> Iterator[Doc]:
    edges = [*(span.start for span in doc.spans[SPANS_KEY]), len(doc)]
    for first in range(0, len(edges) - 1, _PASSAGE_CLAUSES):
        part = edges[first : first + _PASSAGE_CLAUSES + 1]
        bounds = list(pairwise(edge - part[0] for edge in part))
        yield set_clauses(_as_typed(doc[part[0] : part[-1]], random), bounds)


def _with_polarities(gold: Doc, language: str, random: Random) -> Iterator[Doc]:
    """Cut into clauses, each with its opinions' mean polarity, and again into expressions.

    In one Doc, a clause would learn to copy the sign of the expression beside it.
    """
    opinions = [opinion for opinion in get_opinions(gold) if opinion.expression]
    boundaries = _boundaries(gold, opinions, language)
    polarities = {
        extent(o, "expression"): _SIGNS[o.sentiment] * (_STRONG if o.strong else _STANDARD)
        for o in opinions
    }
    clauses = {
        (a, b): fmean([value for (first, _), value in polarities.items() if a <= first < b] or [0])
        for a, b in pairwise([*np.flatnonzero(boundaries == 1).tolist(), len(gold)])
    }
    for spans in filter(None, (clauses, polarities)):
        doc = _as_typed(gold[:], random)
        yield set_clauses(
            doc, [*spans], gold_boundaries=boundaries, gold_polarity=[*spans.values()]
        )


def _boundaries(doc: Doc, opinions: list[OpinionTuple], language: str) -> np.ndarray:
    """None inside an opinion; one where the rules, a comma or "and" part two; else unknown."""
    boundaries = np.full(len(doc), np.nan)
    ruled = clause_starts(doc, language)
    boundaries[[i for i in ruled if doc[i - 1].text != ","]] = 1
    extents = sorted(extent(opinion, "target", "expression") for opinion in opinions)
    for (_, end), (start, _) in pairwise(extents):
        gap = range(end, start + 1)
        joints = [i for i in gap if i in ruled or doc[i].lower_ in _AND or doc[i - 1].text == ","]
        boundaries[joints[:1]] = 1
    for start, end in extents:
        boundaries[start + 1 : end] = 0
    boundaries[0] = 1
    return boundaries


def _as_typed(span: Span, random: Random) -> Doc:
    """The corpora have a space before punctuation. Half of the copies lose it."""
    tight = random.random() < 0.5
    spaces = [bool(t.whitespace_) and not (tight and u.text in _CLOSING) for t, u in pairwise(span)]
    return Doc(span.doc.vocab, words=[token.text for token in span], spaces=[*spaces, False])
