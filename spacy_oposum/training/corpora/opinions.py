"""Sentences with annotated opinions, from SemEval-2022 Task 10."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ...pipeline.opinion_tuples import OpinionTuple
from ..opinions import read_opinions

CORPORA = {"ca": "multibooked_ca", "eu": "multibooked_eu", "en": "opener_en"}


def read_sentences(nlp: Language, data: Path, language: str, split: str) -> list[Doc]:
    path = data / "ssa" / CORPORA[language] / f"{split}.json"
    return [doc for doc in read_opinions(path, nlp.vocab).values() if doc.text.strip()]


def extent(opinion: OpinionTuple, *roles: str) -> tuple[int, int]:
    tokens = [i for role in roles for i in opinion.tokens(role)]
    return min(tokens), max(tokens) + 1
