"""Characters that show nothing, such as U+200B, and yet change how spaCy tokenizes a text."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX
from spacy.tokens import Doc

from ..models.clauses import Clauses
from .tokenization import split_joined_words, split_tokens

# Soft hyphens, zero-width spaces, byte order marks and marks of direction. The two joiners count
# only after Latin text: in emoji, and in Arabic and Indic scripts, they change what is shown.
_INVISIBLE = re.compile(
    r"[\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"
    r"|[\u200c\u200d](?<![^\x00-\u024f\u034f\u061c\u180e\u2000-\u206f\ufeff].)"
)


class Visible(NamedTuple):
    doc: Doc  # the text without those characters, as the segmenter would have tokenized it
    offsets: np.ndarray  # (tokens,) where each starts in the real text


def visible_docs(texts: Clauses, tokenize: Callable[[str], Doc]) -> dict[int, Visible]:
    """For each Doc that has invisible characters, by its index."""
    docs, hashes = texts.docs, texts.table[:, 0]
    types = np.unique(hashes)
    suspects = []
    strings: Any = docs[0].vocab.strings if docs else {}
    for index, key in enumerate(types.tolist()):
        word = strings[key]
        if not word.isascii() and _INVISIBLE.search(word):
            suspects.append(index)
    if not suspects:
        return {}
    ends = texts.sizes.cumsum()
    owners = np.searchsorted(ends, np.flatnonzero(np.isin(hashes, types[suspects])), side="right")
    found = {}
    for index in np.unique(owners).tolist():
        text = docs[index].text
        if hidden := [match.start() for match in _INVISIBLE.finditer(text)]:
            clean = tokenize(_INVISIBLE.sub("", text))
            if clean.vocab is not docs[index].vocab:  # the segmenter is from another pipeline
                words, spaces = [t.text for t in clean], [bool(t.whitespace_) for t in clean]
                clean = Doc(docs[index].vocab, words=words, spaces=spaces)
            split_joined_words([clean])
            kept = np.delete(np.arange(len(text)), hidden)
            found[index] = Visible(clean, kept[clean.to_array(IDX).astype("int64")])
    return found


def split_like(doc: Doc, visible: Visible) -> None:
    """Split the tokens that an invisible character has held together, as it does `bad.`."""
    parts = {}
    for token in doc:
        a, b = visible.offsets.searchsorted([token.idx + 1, token.idx + len(token)])
        cuts = (visible.offsets[a:b] - token.idx).tolist()
        cuts = cuts[1:] if cuts and not _INVISIBLE.sub("", token.text[: cuts[0]]) else cuts
        if cuts:
            text = token.text
            parts[token.orth] = tuple(text[i:j] for i, j in pairwise([0, *cuts, len(text)]))
    if parts:
        split_tokens(doc, parts)


def tokens_at(doc: Doc, offsets: np.ndarray) -> list[int]:
    """The indexes of the tokens that hold these characters."""
    starts = doc.to_array(IDX).astype("int64")
    return np.unique(starts.searchsorted(offsets, side="right") - 1).tolist()
