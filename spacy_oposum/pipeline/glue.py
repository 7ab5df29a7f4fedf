"""Finds the words that spaCy's tokenizer leaves stuck together, as in `broke!Avoid`."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import IS_ALPHA, NORM, ORTH, SPACY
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
_KEPT = "cats", "sentiment", "user_hooks", "user_token_hooks", "user_span_hooks"
_ANNOTATIONS = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB", "SENT_START"]


def split_glued(word: str) -> tuple[str, ...]:
    """The words and marks in a token; the token itself where nothing is glued."""
    if len(word) < 2 or word.isalnum() or _ADDRESS.search(word):
        return (word,)
    return tuple(part for part in _GLUE.split(word) if part)


def unglue(docs: Sequence[Doc]) -> None:
    """Split the glued tokens, in place.

    A Doc that carries any annotation is left alone, since that points at its present tokens.
    """
    columns = [doc.to_array([ORTH, IS_ALPHA]) for doc in docs]
    hashes, alphabetic = np.concatenate(columns).T
    strings = docs[0].vocab.strings
    suspects = np.unique(hashes[alphabetic == 0]).tolist()
    if glued := {h: parts for h in suspects if len(parts := split_glued(strings[h])) > 1}:
        ends = np.cumsum([len(doc) for doc in docs])
        found = np.flatnonzero(np.isin(hashes, np.array(list(glued), hashes.dtype)))
        for index in np.unique(np.searchsorted(ends, found, side="right")).tolist():
            _split(docs[index], glued)


def _split(doc: Doc, glued: dict[int, tuple[str, ...]]) -> None:
    if (
        any(map(len, doc.spans.values()))
        or any(isinstance(key, tuple) for key in doc.user_data)  # extensions, such as `trf_data`
        or doc.tensor.size
        or doc.has_unknown_spaces
        or any(map(doc.has_annotation, _ANNOTATIONS))
    ):
        return
    columns = doc.to_array([ORTH, SPACY, NORM])
    hashes = columns[:, 0].tolist()
    parts = [glued.get(orth) or (orth,) for orth in hashes]
    sizes = np.fromiter(map(len, parts), int, len(parts))
    lasts = sizes.cumsum() - 1
    spaces = np.zeros(lasts[-1] + 1, bool)
    spaces[lasts] = columns[:, 1]
    words: list = list(chain.from_iterable(parts))
    # The retokenizer would take quadratic time, and would mark the whole text as one sentence.
    kept = {name: getattr(doc, name) for name in _KEPT}
    groups = dict(doc.spans)
    Doc.__init__(doc, doc.vocab, words=words, spaces=spaces.tolist(), user_data=doc.user_data)
    for name, value in kept.items():
        setattr(doc, name, value)
    doc.spans.update(groups)
    norms: Any = doc.to_array(NORM)
    norms[lasts[sizes == 1]] = columns[sizes == 1, 2]
    doc.from_array([NORM], norms)
