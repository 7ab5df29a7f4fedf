"""What training reads, in the layout of the bundled model's corpus. No teacher labels it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.categories import (
    TRANSLATED_SETS,
    TRANSLATIONS,
    LabelledText,
    read_schemes,
)
from spacy_oposum.pipeline.opinion_links import EXPRESSION, TARGET
from spacy_oposum.pipeline.rules import clause_starts
from spacy_oposum.training.gold import SPANS_KEY, labels, set_clauses
from spacy_oposum.training.readers import write_docs

from ..opinions import schemes, sources
from ..opinions.corpus import collect, plan_of
from ..opinions.episodes import as_row
from ..opinions.sign_teacher import certain_signs, public_polarity
from .translations import separate

# The sets whose annotators marked expressions as well as targets.
_WITH_SPANS = {*sources.LABELLED_SETS} - {
    "lectures",
    "neighbourhoods",
    "restaurants_edited",
    "restaurants_mixed",
}
_SENTIMENTS = {"-": 0, "0": 1, "+": 2}
# A label gives a sign and no strength. That is taken in part from the model that learned stars.
_LEAST_STRENGTH, _EARLIER_SHARE = 0.5, 0.4
_WATCHED = 20  # reviews; `spacy train` needs some to score, and nothing is chosen by them


def prepare(data: Path, output: Path, cache: Path, *, multilingual: bool) -> None:
    output.mkdir(parents=True, exist_ok=True)
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    translations, originals = separate(data, cache) if multilingual else ({}, [])
    real, others = collect(nlp, data, also_held_out=originals)
    foreign = [doc for name, each in translations.items() for doc in _translated(name, each)]
    for doc in real:
        if not multilingual and labels(doc)["source"] in _WITH_SPANS:
            labels(doc)["spans"] = _opinion_spans(doc)

    plan = plan_of(real + others, data)
    if multilingual:
        _add_translations(plan, foreign, data)
    docs = real + others + foreign
    srsly.write_jsonl(output / "reviews.jsonl", map(as_row, docs))
    write_docs(islice(sources.oposum_docs(nlp, data), _WATCHED), output / "dev.spacy")
    targets = _sign_targets(docs, public_polarity(real, cache))
    np.save(output / "teacher.npy", targets)
    srsly.write_json(output / "schemes.json", plan)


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


def _sign_targets(docs: Sequence[Doc], earlier: np.ndarray) -> np.ndarray:
    """(clauses, 3) as `sign_teacher.teach` gives them, but NaN where the labels leave doubt.

    earlier: The polarities of the first Docs' clauses.
    """
    classes = np.concatenate([certain_signs(doc) for doc in docs])
    signs = np.array([0, 1, -1, np.nan])[classes]
    earlier = np.concatenate([earlier, np.nan_to_num(signs[len(earlier) :]) / 2])
    polarity = _LEAST_STRENGTH * signs + _EARLIER_SHARE * earlier * (signs * earlier >= 0)
    graded = np.array(
        [
            each
            for doc in docs
            for each in labels(doc).get("gold_polarity", [None] * len(doc.spans[SPANS_KEY]))
        ],
        "float32",
    )
    polarity = np.where(np.isnan(graded), polarity, graded)
    return np.column_stack([signs.clip(0), (-signs).clip(0), polarity]).astype("float32")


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
