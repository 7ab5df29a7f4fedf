"""Real text to learn from, as segmented Docs whose span group's `attrs` hold the labels.

source: the set's name.
bags: for each clause, the number of the passage that annotators labelled as one.
opinions: [category, sign, target, the clauses that may express it, whether those are sure].
quoted: [sign, target, expression, and the characters within which those two stand].
unjudged: categories that nobody looked for.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.categories import (
    SCORED_SETS,
    LabelledText,
    read_labelled_set,
    read_requests,
)
from spacy_oposum.evaluation.corpora.oposum import DOMAINS, read_oposum
from spacy_oposum.summary.records import GENERAL
from spacy_oposum.training.gold import SPANS_KEY, labels

from ...held_out import is_held_out, training_reviews

LABELLED_SETS = (
    "books clothing groceries hotels inns laptops lectures neighbourhoods online_courses phones "
    "products_spans restaurants restaurants_edited restaurants_mixed"
).split()
# Tokens from each collection. `mixed` is the only one that goes beyond gadgets, shoes and hotels.
RATED_TOKENS = {
    "mixed": 750_000,
    "bluetooth": 330_000,
    "hotels": 400_000,
    "electronics": 250_000,
    "vacuums": 150_000,
    "shoes": 120_000,
    "keyboards": 50_000,
}
_MOST_EDITED = 7000  # of `restaurants_edited`, whose records come in near-identical sevens
_LONGEST_REVIEW = 1200  # characters
_SHORTEST_SHARED = 20  # letters; shorter sentences, as "Great hotel", recur by chance too
MENTIONED = "?"  # the sign of an aspect whose annotators gave none


def labelled_docs(nlp: Language, data: Path, also_held_out: Sequence[str] = ()) -> Iterator[Doc]:
    """The training splits, less every sentence that is in a dev or test record."""
    held_out = {
        key
        for name in {*LABELLED_SETS, *SCORED_SETS}
        for split in ("dev", "test")
        for record in read_labelled_set(data, name, split)
        for key in _keys(record.text)
    }.union(*map(_keys, also_held_out))
    for name in LABELLED_SETS:
        records = read_labelled_set(data, name, "train")
        records = [record for record in records if held_out.isdisjoint(_keys(record.text))]
        records = [record for record in records if not is_held_out(record.text, data)]
        if name == "restaurants_edited":
            records = Random(0).sample(records, min(_MOST_EDITED, len(records)))
        reviews = _reviews(records, joined=name in ("groceries", "hotels", "online_courses"))
        texts = [" ".join(record.text for record in review) for review in reviews]
        for doc, review in zip(nlp.pipe(texts), reviews, strict=True):
            yield with_labels(doc, name, review)


def oposum_docs(nlp: Language, data: Path) -> Iterator[Doc]:
    for domain in DOMAINS:
        for doc in read_oposum(nlp, data, domain, "dev"):
            named = enumerate(labels(doc)["gold_aspects"])
            opinions = [
                [a, MENTIONED, None, [i], False] for i, each in named for a in each if a != GENERAL
            ]
            bags = list(range(len(doc.spans[SPANS_KEY])))
            yield described(doc, f"oposum_{domain}", bags=bags, opinions=opinions)


def rated_docs(nlp: Language, data: Path) -> Iterator[Doc]:
    """Unhappy reviews are few, and complaints matter most, so half of the happy ones are left."""
    for name, left in RATED_TOKENS.items():
        plenty = name in ("hotels", "bluetooth")
        reviews = (
            (review.text if i % 3 else f"{review.title}\n{review.text}".strip(), review.rating)
            for i, review in enumerate(training_reviews(data, name))
            if len(review.text) <= _LONGEST_REVIEW and not (plenty and review.rating > 3 and i % 2)
        )
        for doc, rating in nlp.pipe(reviews, as_tuples=True):
            doc.cats["rating"] = rating
            yield described(doc, f"rated_{name}")
            if (left := left - len(doc)) < 0:
                break


def request_docs(nlp: Language, data: Path) -> Iterator[Doc]:
    held_out = {text for split in ("dev", "test") for text, _ in read_requests(data, split)}
    sentences = [pair for pair in read_requests(data, "train") if pair[0] not in held_out]
    sentences = [pair for pair in sentences if not is_held_out(pair[0], data)]
    for doc, request in nlp.pipe(sentences, as_tuples=True):
        yield described(doc, "requests", request=request)


def described(doc: Doc, source: str, **attrs: Any) -> Doc:
    labels(doc).update(source=source, **attrs)
    return doc


def clause_texts(docs: Iterable[Doc]) -> list[str]:
    return [" ".join(span.text.split()) for doc in docs for span in doc.spans[SPANS_KEY]]


def _keys(text: str) -> set[str]:
    """The letters of the text and of its sentences, which sets space and punctuate differently."""
    whole, *parts = (re.sub(r"\W", "", s.lower()) for s in (text, *re.split(r"[.!?]", text)))
    return {whole, *(part for part in parts if len(part) >= _SHORTEST_SHARED)}


def _reviews(records: Sequence[LabelledText], *, joined: bool) -> list[list[LabelledText]]:
    if not joined:
        return [[record] for record in records]
    return [list(review) for _, review in groupby(records, lambda record: record.review)]


def with_labels(doc: Doc, source: str, review: Sequence[LabelledText]) -> Doc:
    bounds = np.array([(span.start_char, span.end_char) for span in doc.spans[SPANS_KEY]])
    bounds = bounds.reshape(-1, 2)
    starts = list(accumulate((len(record.text) + 1 for record in review), initial=0))
    bags = np.searchsorted(starts, bounds.mean(1), side="right") - 1

    def clauses_with(words: str | None, bag: int) -> set[int]:
        pattern = r"\s*".join(map(re.escape, (words or "").split()))
        found = re.finditer(rf"(?<!\w){pattern}", review[bag].text, re.I) if pattern else ()
        places = [np.add(match.span(), starts[bag]) for match in found]
        return {
            i for a, b in places for i, (start, end) in enumerate(bounds) if start < b and a < end
        }

    opinions = []
    for bag, record in enumerate(review):
        for category, sign, target, expression in record.labels:
            saying, naming = clauses_with(expression, bag), clauses_with(target, bag)
            anywhere = set(np.flatnonzero(bags == bag).tolist())
            # A name alone leaves open where the opinion is, as in "We had the fish, which was dry".
            nearby = {i + step for i in naming for step in (0, 1)} & anywhere
            if rows := (saying & naming) or saying or nearby or anywhere:
                opinions.append([category, sign, target, sorted(rows), bool(saying)])
    quoted = [(*x[1:], starts[i], starts[i + 1]) for i, r in enumerate(review) for x in r.labels]
    marks = {"opinions": opinions, "quoted": quoted, "unjudged": review[0].unjudged}
    return described(doc, source, bags=bags.tolist(), **marks)
