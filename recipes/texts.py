"""The unlabelled and rated text that the bundled weights learn from."""

from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.pipeline.rules import clause_starts
from spacy_oposum.pipeline.tokenization import split_joined_words

from .held_out import training_reviews

# Hotels are four fifths of the text; the shares keep them from drowning the products.
SHARES = {
    "bluetooth": 0.22,
    "shoes": 0.11,
    "vacuums": 0.09,
    "keyboards": 0.05,
    "electronics": 0.14,
    "mixed": 0.17,
    "hotels": 0.22,
}
_MAX_CLAUSE_TOKENS = 30


def tokenize(nlp: Language, text: str) -> Doc:
    """The tokens that the components will see."""
    doc = nlp.make_doc(text)
    split_joined_words([doc])
    return doc


def clause_pool(data: Path, size: int) -> list[str]:
    """Up to `size` distinct clauses, from each corpus by its share."""
    nlp = spacy.blank("en")
    pool: dict[str, str] = {}

    def unseen(corpus: str) -> Iterator[str]:
        for review in training_reviews(data, corpus):
            for text in filter(None, [review.title, review.text]):
                doc = tokenize(nlp, text)
                for start, end in pairwise([*clause_starts(doc, "en"), len(doc)]):
                    clause = " ".join(doc[start:end].text.split())
                    if clause and end - start <= _MAX_CLAUSE_TOKENS and clause.lower() not in pool:
                        yield clause

    for corpus, share in SHARES.items():
        for clause in islice(unseen(corpus), int(share * size)):
            pool[clause.lower()] = clause
    return list(pool.values())


def review_docs(nlp: Language, data: Path, tokens: int) -> list[Doc]:
    """Reviews of up to `tokens` in all, from each corpus by its share, with their stars."""
    docs = []
    for corpus, share in SHARES.items():
        left = share * tokens
        for review in training_reviews(data, corpus):
            docs.append(tokenize(nlp, review.text))
            docs[-1].cats["rating"] = review.rating
            if (left := left - len(docs[-1])) < 0:
                break
    return docs
