"""Training text from sentences with annotated opinions: polarity, and where clauses part."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
import yaml
from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.opinions import extent, read_sentences
from spacy_oposum.pipeline.opinion_tuples import OpinionTuple, get_opinions
from spacy_oposum.pipeline.rules import clause_starts

from .examples import as_typed, labelled

_SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
_STRONG, _STANDARD = 0.9, 0.65  # the polarity given to each of the corpora's two intensities
_AND = frozenset({"and", "i", "eta"})


def opinion_docs(nlp: Language, data: Path, language: str, random: Random) -> Iterator[Doc]:
    """Each clause has the mean polarity of the opinions in it, and each expression its own."""
    glossary = basque_glossary()
    for gold in read_sentences(nlp, data, language, "train"):
        doc = Doc(nlp.vocab, words=[token.text for token in gold], spaces=as_typed(gold, random))
        opinions = [opinion for opinion in get_opinions(gold) if opinion.expression]
        boundaries = _boundaries(doc, opinions, language)
        clauses = list(pairwise([*np.flatnonzero(boundaries == 1).tolist(), len(doc)]))
        expressions = [extent(opinion, "expression") for opinion in opinions]
        values = [_SIGNS[o.sentiment] * (_STRONG if o.strong else _STANDARD) for o in opinions]
        inside = [
            [value for (first, _), value in zip(expressions, values, strict=True) if a <= first < b]
            for a, b in clauses
        ]
        texts = [doc[a:b].text for a, b in clauses]
        if language == "eu":
            texts = [_glossed(text, glossary) for text in texts]
        yield labelled(
            doc,
            clauses + expressions,
            boundaries=boundaries if language != "en" else None,
            polarity=[fmean(found or [0]) for found in inside] + values,
            meanings=[text or None for text in texts] + [None] * len(expressions),
        )


def basque_glossary() -> dict[str, str]:
    text = Path(__file__).with_name("basque.yml").read_text(encoding="utf-8")
    return {
        stem: english for english, stems in yaml.safe_load(text).items() for stem in stems.split()
    }


def _glossed(text: str, glossary: Mapping[str, str]) -> str:
    """The English of the words that the glossary has, each by its longest stem."""
    stems = (
        next((word[:size] for size in range(len(word), 2, -1) if word[:size] in glossary), None)
        for word in text.lower().split()
    )
    return " ".join(glossary[stem] for stem in stems if stem)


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
