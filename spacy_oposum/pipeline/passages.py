"""Cuts a Doc into the short, uniform texts that `opinion_spans` reads."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc

from .sentences import sentences

MAX_TOKENS = 128  # so that a passage's wordpieces fit in an encoder's 512


@dataclass
class Passage:
    """Words in lower case with a space after each, and their indexes in the source Doc."""

    doc: Doc
    indexes: list[int]

    def __len__(self) -> int:
        return len(self.indexes)


def cut_passages(doc: Doc, spans_key: str) -> Iterator[Passage]:
    for span in doc.spans[spans_key] if spans_key in doc.spans else sentences(doc):
        tokens = [token for token in span if not token.is_space]
        for start in range(0, len(tokens), MAX_TOKENS):
            part = tokens[start : start + MAX_TOKENS]
            words = [token.lower_ for token in part]
            yield Passage(Doc(doc.vocab, words=words), [token.i for token in part])
