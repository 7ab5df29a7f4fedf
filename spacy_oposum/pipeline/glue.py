"""Finds the words that spaCy's tokenizer leaves stuck together, as in `broke!Avoid`."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.tokens import Doc

_LETTER = r"[^\W\d_]"
_EMOJI = r"[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_JOINER = r"[\ufe0f\u200d\U0001f3fb-\U0001f3ff]"
_MARKS = r"[.!?,;:()<>*•…]+"
_GLUE = re.compile(
    rf"""(
        (?<={_LETTER}{{2}}) {_MARKS} (?=\w)                 # well.the
      | (?<=[\w%"'/]) {_MARKS} (?={_LETTER}{{2}}|I$)         # 2019.The, but not v2.1
      | (?:{_EMOJI}{_JOINER}*)+                             # a run of emoji stays whole
      | ^{_JOINER}+                                         # the tail of the emoji before
    )""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"://|^www\.|@|\.(com|net|org|gov|edu|co|io|html?|jpe?g|png|pdf)\b", re.I)
_ANNOTATIONS = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB", "SENT_START"]


@lru_cache(maxsize=2**16)
def split_glued(word: str) -> tuple[str, ...]:
    """The words and marks in a token; the token itself where nothing is glued."""
    if word.isalnum() or _ADDRESS.search(word):
        return (word,)
    return tuple(part for part in _GLUE.split(word) if part)


def unglue(docs: Sequence[Doc]) -> None:
    """Split the glued tokens, in place.

    A Doc that carries any annotation is left alone, since that points at its present tokens.
    """
    columns = [doc.to_array(["ORTH", "IS_ALPHA"]) for doc in docs]
    hashes, alphabetic = np.concatenate(columns).T
    strings = docs[0].vocab.strings
    suspects = np.unique(hashes[alphabetic == 0]).tolist()
    if glued := [orth for orth in suspects if len(split_glued(strings[orth])) > 1]:
        ends = np.cumsum([len(doc) for doc in docs])
        found = np.flatnonzero(np.isin(hashes, np.array(glued, hashes.dtype)))
        for index in np.unique(np.searchsorted(ends, found, side="right")).tolist():
            _split(docs[index], set(glued))


def _split(doc: Doc, glued: set[int]) -> None:
    if (
        doc.spans
        or doc.user_data
        or doc.tensor.size
        or doc.has_unknown_spaces
        or any(map(doc.has_annotation, _ANNOTATIONS))
    ):
        return
    words: list[int | str] = []
    spaces: list[bool] = []
    norms: dict[int, int] = {}
    for orth, space, norm in doc.to_array(["ORTH", "SPACY", "NORM"]).tolist():
        if orth in glued:
            parts = split_glued(doc.vocab.strings[orth])
            words += parts
            spaces += [False] * (len(parts) - 1) + [bool(space)]
        else:
            norms[len(words)] = norm
            words.append(orth)
            spaces.append(bool(space))
    # The retokenizer would take quadratic time, and would mark the whole text as one sentence.
    kept = doc.cats, doc.user_hooks, doc.user_token_hooks, doc.user_span_hooks, doc.sentiment
    Doc.__init__(doc, doc.vocab, words=words, spaces=spaces, user_data=doc.user_data)  # type: ignore[arg-type]
    doc.cats, doc.user_hooks, doc.user_token_hooks, doc.user_span_hooks, doc.sentiment = kept
    column = doc.to_array("NORM")
    column[list(norms)] = list(norms.values())
    doc.from_array(["NORM"], column)
