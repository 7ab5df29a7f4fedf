"""The `.asp` and `.trn` formats of github.com/stangelid/oposum (Angelidis and Lapata 2018)."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import OposumError
from ..summary.records import GENERAL
from .files import blocks, open_corpus
from .gold import GoldClause, detokenize, gold_doc


def read_trn(nlp: Language, path: Path) -> Iterator[Doc]:
    """Segmented training reviews: `product-number label`, then one sentence a line."""
    with open_corpus(path) as file:
        for head, *sentences in blocks(file):
            review, label = head.split()
            if int(label) not in range(5):
                raise OposumError(f"{path}: review {review} has the label {label}, not 0 to 4.")
            texts = (text.strip() for line in sentences for text in line.split("EDU_BREAK"))
            clauses = [GoldClause(detokenize(text)) for text in texts if text]
            yield gold_doc(nlp, clauses, product=review.rpartition("-")[0], rating=int(label) + 1)


def aspect_names(line: str) -> list[str]:
    return [GENERAL if name == "None" else name for name in line.strip().split("|")]


def labelled_clauses(path: Path) -> list[tuple[str, list[GoldClause]]]:
    """Each review of an `.asp` file, by its id."""
    reviews = []
    with open_corpus(path) as file:
        names = aspect_names(file.readline())
        for review, *lines in blocks(file):
            clauses = [
                GoldClause(detokenize(text), [names[int(index)] for index in indexes.split()])
                for text, indexes in (line.rsplit("\t", 1) for line in lines)
            ]
            reviews.append((review, clauses))
    return reviews
