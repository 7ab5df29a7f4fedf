"""SPOT (Angelidis and Lapata 2018): Yelp reviews with a polarity for each clause."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ...training.files import blocks, open_corpus
from ...training.gold import GoldClause, detokenize, gold_doc

_POLARITIES = {"-": -1.0, "0": 0.0, "+": 1.0}


def read_spot(nlp: Language, data: Path) -> list[Doc]:
    """The reviews with their stars, and a gold polarity of -1, 0 or 1 a clause."""
    docs = []
    with open_corpus(data / "spot" / "spot-yelp13-edus.txt") as file:
        for head, *lines in blocks(file):
            label, review = head.split()
            clauses = [
                GoldClause(detokenize(text.removesuffix("<s>").strip()), None, _POLARITIES[sign])
                for sign, text in (line.split("\t", 1) for line in lines)
            ]
            docs.append(gold_doc(nlp, clauses, rating=int(label) + 1, review=review))
    return docs
