"""The coded training domains as labelled Docs and schemes, with the labels of `sources`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.coded import Code, CodedDomain, CodedReview, CodedSentence
from spacy_oposum.summary.records import COMPLAINT, GENERAL, PRAISE, REQUEST
from spacy_oposum.training.gold import SPANS_KEY

from ...held_out import is_held_out
from .brands import brand_name
from .schemes import Aspect, with_candidates
from .sources import MENTIONED, described

_SIGNS = {COMPLAINT: "-", PRAISE: "+", REQUEST: MENTIONED}
_COMPANY = r"th(?:is|e) (?:company|brand|app|product|place|firm)|they(?!['’])|them"
_RENAMED = 0.2  # of the reviews that speak of the company
_FAINT, _CLEAR = 0.12, 0.5  # polarities


class Sentence(NamedTuple):
    """A Doc's label `sentences` lists these."""

    rows: list[int]  # its clauses
    kinds: set[str]  # of its codes, under any aspect or none


def coded_reviews(domain: CodedDomain, data: Path) -> list[CodedReview]:
    """The coded reviews, and some of them again under a made-up brand."""
    reviews = [r for r in domain.reviews if r.sentences and not is_held_out(r.text, data)]
    return reviews + _renamed(reviews, domain)


def coded_docs(nlp: Language, domain: CodedDomain, data: Path) -> Iterator[Doc]:
    """Those, and each point's own wording."""
    reviews = coded_reviews(domain, data)
    for point in domain.codebook.points.values():
        codes = [Code(point.kind, str(point.aspect), point.id)]
        for text in filter(None, (point.label, point.means)):
            reviews.append(
                CodedReview(text, None, None, None, [CodedSentence(0, len(text), codes)])
            )
    for doc, review in nlp.pipe(((review.text, review) for review in reviews), as_tuples=True):
        yield with_codes(doc, domain, review)


def coded_entry(domain: CodedDomain, docs: Sequence[Doc]) -> dict[str, Any]:
    """Its entry in the plan. An aspect's candidates are its seeds, and then the clearest words."""
    clear = with_candidates(docs, [[aspect] for aspect in domain.seeds])
    found = {aspect.categories[0]: aspect.candidates for aspect in clear}
    scheme = [
        Aspect([name], dict.fromkeys([*seeds, *found.get(name, ())], 1.0))
        for name, seeds in domain.seeds.items()
    ]
    entry = {"kind": "coded", "weight": sum(map(len, docs)) ** 0.5, "general": {}}
    return entry | {"schemes": [scheme], "seeds": domain.seeds}


def corrected_polarity(polarity: np.ndarray, sentences: Sequence[Sentence]) -> np.ndarray:
    """A teacher's polarities of a review's clauses, made to agree with the codes; NaN if in doubt.

    A sentence that complains in plain words has the complaint in its least positive clause.
    """
    corrected = polarity.copy()
    for rows, kinds in sentences:
        own, complains, praises = polarity[rows], COMPLAINT in kinds, PRAISE in kinds
        if complains and praises and len(rows) == 1:
            continue
        values = own.clip(
            -1 if complains or REQUEST in kinds else -_FAINT, 1 if praises else _FAINT
        )
        if complains or praises:
            values[abs(values) < 2 * _FAINT] = np.nan
        if complains:
            values[own.argmin()] = min(own.min(), -_CLEAR)
        if praises:
            values[own.argmax()] = max(own.max(), _CLEAR)
        corrected[rows] = values
    return corrected


def with_codes(doc: Doc, domain: CodedDomain, review: CodedReview) -> Doc:
    if review.rating is not None and 1 <= review.rating <= 5:
        doc.cats["rating"] = review.rating
    source, coded = f"coded_{domain.name}", review.sentences or []
    middles = [(span.start_char + span.end_char) / 2 for span in doc.spans[SPANS_KEY]]
    starts = [sentence.start for sentence in coded]
    bags = (np.searchsorted(starts, middles, side="right") - 1).clip(min=0)
    opinions, sentences = [], []
    for bag, sentence in enumerate(coded):
        if rows := np.flatnonzero(bags == bag).tolist():
            said = sorted({(code.aspect, _SIGNS[code.kind]) for code in sentence.codes})
            opinions += [[a, sign, None, rows, False] for a, sign in said if a != GENERAL]
            sentences.append(Sentence(rows, {code.kind for code in sentence.codes}))
    return described(doc, source, bags=bags.tolist(), opinions=opinions, sentences=sentences)


def _renamed(reviews: Sequence[CodedReview], domain: CodedDomain) -> list[CodedReview]:
    """With the company named after one of the seeds, which changes none of the codes."""
    random, renamed = Random(domain.name), []
    seeds = [seed for each in domain.seeds.values() for seed in each if seed.isalpha()]
    for review in reviews:
        own = [re.escape(review.product)] if review.product else []
        company = re.compile(rf"\b(?:{'|'.join([*own, _COMPANY])})\b", re.I)
        if company.search(review.text) and random.random() < _RENAMED:
            brand, text, sentences = brand_name(random.choice(seeds), random), "", []
            for start, end, codes in review.sentences or ():
                sentence = company.sub(brand, review.text[start:end], count=1)
                sentences.append(CodedSentence(len(text), len(text) + len(sentence), codes))
                text += sentence + " "
            renamed.append(review._replace(text=text.rstrip(), sentences=sentences))
    return renamed
