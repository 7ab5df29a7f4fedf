"""Cuts a Doc into the short texts that `opinion_spans` reads."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from .sentences import sentences

MAX_TOKENS = 128  # so that a passage's wordpieces fit in an encoder's 512


class Passage(NamedTuple):
    doc: Doc
    indexes: list[int]  # of its tokens, which leave out white space


def cut_passages(doc: Doc, spans_key: str) -> Iterator[Passage]:
    for span in doc.spans[spans_key] if spans_key in doc.spans else sentences(doc):
        indexes = [token.i for token in span if not token.is_space]
        for start in range(0, len(indexes), MAX_TOKENS):
            yield Passage(doc, indexes[start : start + MAX_TOKENS])
