"""What an encoder learns from: the bundled models' sources, and for `multilingual` translations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_oposum.evaluation.corpora.categories import (
    TRANSLATED_SETS,
    TRANSLATIONS,
    LabelledText,
    read_schemes,
)
from spacy_oposum.evaluation.corpora.coded import CodedDomain, coded_domains
from spacy_oposum.models.clauses import Clauses
from spacy_oposum.models.fast.opinions import build_context_milnet
from spacy_oposum.pipeline.opinion_links import EXPRESSION, TARGET
from spacy_oposum.pipeline.rules import clause_starts
from spacy_oposum.training.gold import SPANS_KEY, labels, set_clauses

from ..fast.opinions import schemes, sources
from ..fast.opinions.coded import coded_entry, coded_reviews, corrected_polarity, with_codes
from ..fast.opinions.corpus import collect, plan_of
from ..fast.opinions.episodes import Plan
from ..fast.opinions.sign_teacher import certain_signs
from ..fast.points.corpus import Domain, coded_domain, segmenter, written_domains
from .translations import separate

# The sets whose annotators marked expressions as well as targets.
_WITH_SPANS = {*sources.LABELLED_SETS} - {
    "lectures",
    "neighbourhoods",
    "restaurants_edited",
    "restaurants_mixed",
}
_SENTIMENTS = {"-": 0, "0": 1, "+": 2}
# A label gives a sign and no strength. That is taken in part from the bundled model.
_LEAST_STRENGTH, _EARLIER_SHARE = 0.5, 0.4
_LONGEST = 300  # tokens; a few long reviews would take most of the time

_segmenter = cache(segmenter)


class Corpus(NamedTuple):
    docs: dict[str, list[Doc]]  # by source
    plan: Plan
    coded: list[Domain]  # their Docs are labelled for opinions too, and the plan has their sources
    written: list[Domain]  # for points alone


def prepare(data: Path, cache: Path, *, multilingual: bool) -> Corpus:
    nlp = _segmenter("en")
    translations, originals = separate(data, cache) if multilingual else ({}, [])
    real, others = collect(nlp, data, also_held_out=originals)
    foreign = [doc for name, each in translations.items() for doc in _translated(name, each)]
    for doc in real:
        if not multilingual and labels(doc)["source"] in _WITH_SPANS:
            labels(doc)["spans"] = _opinion_spans(doc)

    plan, by_source = plan_of(real + others, data), defaultdict(list)
    if multilingual:
        _add_translations(plan, foreign, data)
    for doc in real + others + foreign:
        by_source[labels(doc)["source"]].append(doc)
    for docs in by_source.values():
        docs[:] = [doc for doc in docs if len(doc) <= _LONGEST] or docs
        _add_sign_targets(docs)
    domains = coded_domains(data, "train", english=None if multilingual else True)
    coded = [_coded(domain, data, plan) for domain in domains]
    return Corpus(dict(by_source), plan, coded, written_domains(nlp))


def _coded(domain: CodedDomain, data: Path, plan: Plan) -> Domain:
    reviews = coded_reviews(domain, data)
    by_text = {review.text: review for review in reviews}
    made = coded_domain(domain, reviews, _segmenter(domain.language))
    kept = [review for review in made.reviews if len(review.doc) <= _LONGEST]
    docs = [with_codes(review.doc, domain, by_text[review.doc.text]) for review in kept]
    for doc in docs if domain.language != "en" else ():
        labels(doc)["language"] = domain.language
    _add_sign_targets(docs)
    plan[labels(docs[0])["source"]] = coded_entry(domain, docs)
    return made._replace(reviews=kept)


def _translated(source: str, records: Sequence[LabelledText]) -> Iterator[Doc]:
    nlp, language = spacy.blank("xx"), source.partition(".")[2]
    for record in records:
        if doc := nlp(record.text):
            starts = clause_starts(doc, language)
            set_clauses(doc, list(zip(starts, [*starts[1:], len(doc)], strict=True)))
            doc = sources.with_labels(doc, source, [record])
            labels(doc).update(language=language, requests=[None] * len(starts))
            yield doc


def _add_translations(plan: dict[str, Any], docs: Sequence[Doc], data: Path) -> None:
    """Reviews in any of the languages meet seeds in any, mostly their own or English ones."""
    published = read_schemes(data)
    for name in TRANSLATED_SETS:
        own = {
            source: [doc for doc in docs if labels(doc)["source"] == source]
            for source in (f"{name}.{language}" for language in TRANSLATIONS)
        }
        found = {s: schemes.labelled_schemes(each, published[name]) for s, each in own.items()}
        english, foreign = plan[name]["schemes"], [each[-1] for each in found.values()]
        for source, each in own.items():
            plan[source] = {
                "kind": "labelled",
                "weight": sum(map(len, each)) ** 0.5,
                "schemes": 2 * english + 2 * found[source] + foreign,
                "general": {},
            }
        plan[name]["schemes"] = 3 * english + foreign


def _add_sign_targets(docs: Sequence[Doc]) -> None:
    """Of one source. Each clause's chances of praise and of complaint, and its polarity."""
    bundled = build_context_milnet()
    for some in minibatch(docs, 500):
        clauses = Clauses.of(some, [doc.spans[SPANS_KEY] for doc in some])
        polarity = np.zeros(len(clauses), "float32")
        if "language" not in labels(some[0]):
            polarity = bundled.predict(clauses)["polarity"].cpu().numpy()
        for doc, rows in zip(some, clauses.slices, strict=True):
            labels(doc)["teacher"] = _sign_targets(doc, polarity[rows]).astype("float32")


def _sign_targets(doc: Doc, earlier: np.ndarray) -> np.ndarray:
    """(clauses, 3), NaN where the labels leave doubt. earlier: The bundled model's polarities."""
    gold = labels(doc)
    if "sentences" in gold:
        polarity = corrected_polarity(earlier, gold["sentences"])
        for rows, kinds in gold["sentences"] if "language" in gold else ():
            if kinds and len(rows) > 1:  # nothing says which clause has the sign
                polarity[rows] = np.nan
        return np.column_stack([np.full((len(polarity), 2), np.nan), polarity])
    signs = np.array([0, 1, -1, np.nan])[certain_signs(doc)]
    earlier = signs / 2 if "language" in gold else earlier
    polarity = _LEAST_STRENGTH * signs + _EARLIER_SHARE * earlier * (signs * earlier >= 0)
    graded = np.array(gold.get("gold_polarity", [None] * len(signs)), "float32")
    polarity = np.where(np.isnan(graded), polarity, graded)
    return np.column_stack([signs.clip(0), (-signs).clip(0), polarity])


def _opinion_spans(doc: Doc) -> list[tuple[int, list[tuple[int, int, int]]]]:
    """Each opinion's sentiment, and the tokens and role of its parts. Labels give only words."""
    opinions = []
    for sign, target, expression, start, end in labels(doc)["quoted"]:
        saying, naming = (_places(doc, words, start, end) for words in (expression, target))
        pairs = [[(*a, EXPRESSION), (*b, TARGET)] for a in saying for b in naming]
        parts = min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]), default=None)
        parts = parts or [(*a, EXPRESSION) for a in saying[:1]] + [(*b, TARGET) for b in naming[:1]]
        if parts and sign in _SENTIMENTS:
            opinions.append((_SENTIMENTS[sign], parts))
    return opinions


def _places(doc: Doc, words: str | None, start: int, end: int) -> list[tuple[int, int]]:
    if not (pattern := r"\s*".join(map(re.escape, (words or "").split()))):
        return []
    matches = re.compile(rf"(?<!\w){pattern}(?!\w)", re.I).finditer(doc.text, start, end)
    spans = (doc.char_span(*match.span(), alignment_mode="expand") for match in matches)
    return [(span.start, span.end) for span in spans if span]
