"""Reviews as wordpieces, cut into the windows that an encoder reads, and aligned with tokens.

A window is a sentence: a sentence encoder blurs together whatever it reads at once.
"""

import re
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

# Saved weights were trained on exactly these windows and spellings.
MOST_PIECES = 126
_SENTENCE_END = re.compile(r"[.!?…][\"')\]”’]*(?:\s|(?=[A-ZÀ-Þ][a-zß-ÿ ]))|[\r\n]")
_QUOTES = str.maketrans("’‘´`ʼ“”„", "'''''\"\"\"")
_BARE_LINE_END = re.compile(r"(?<=\w)[\r\n]")  # an encoder sees no line breaks
_SHOUTED = re.compile(r"\b[A-ZÀ-Þ]{3,}\b")


class Windows(NamedTuple):
    ids: np.ndarray  # (pieces,) one window after another, each between its two special pieces
    lengths: np.ndarray  # (windows,) pieces in each
    members: np.ndarray  # the pieces of each token in turn, as indexes into `ids`
    sizes: np.ndarray  # (tokens,) pieces of each; none for white space

    @classmethod
    def joined(cls, each: Sequence["Windows"]) -> "Windows":
        shifts = np.cumsum([0, *(len(one.ids) for one in each)])
        moved = [
            one._replace(members=one.members + s) for one, s in zip(each, shifts, strict=False)
        ]
        return cls(*map(np.concatenate, zip(*moved, strict=True)))


# Given a text and the offset at which each piece ends: each window's first piece, and their number.
Edges = Callable[[str, np.ndarray], list[int]]


def sentence_edges(text: str, ends: np.ndarray) -> list[int]:
    """A sentence that is too long is cut into equal parts. There is at least one window."""
    stops = ends.searchsorted([match.end() for match in _SENTENCE_END.finditer(text)], "right")
    edges = []
    for start, end in pairwise(sorted({0, *stops.tolist(), len(ends)})):
        parts = -((start - end) // MOST_PIECES)
        edges += [start + part * (end - start) // parts for part in range(parts)]
    return [*(edges or [0]), len(ends)]


def read_windows(tokenizer: Any, doc: Doc, edges_of: Edges = sentence_edges) -> Windows:
    """`tokenizer` is a fast one of the transformers library."""
    text = doc.text
    encoding = _encode_text(tokenizer, text)
    starts, ends = np.fromiter(chain.from_iterable(encoding.offsets), "int64").reshape(-1, 2).T
    edges = edges_of(text, ends)
    ids = encoding.ids
    windows = [_framed(tokenizer, ids[a:b]) for a, b in pairwise(edges)]

    offsets, lengths = doc.to_array([IDX, LENGTH]).astype("int64").reshape(-1, 2).T
    firsts = ends.searchsorted(offsets, "right")
    sizes = (starts.searchsorted(offsets + lengths) - firsts).clip(0)
    pieces = np.arange(sizes.sum()) + np.repeat(firsts - (sizes.cumsum() - sizes), sizes)
    return Windows(
        np.fromiter(chain.from_iterable(windows), "int64"),
        np.fromiter(map(len, windows), "int64"),
        pieces + 2 * np.searchsorted(edges, pieces, "right") - 1,
        sizes,
    )


def read_alone(tokenizer: Any, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The ids and lengths of short texts, each as one window."""
    windows = [
        _framed(tokenizer, _encode_text(tokenizer, text).ids[:MOST_PIECES]) for text in texts
    ]
    ids = np.fromiter(chain.from_iterable(windows), "int64")
    return ids, np.fromiter(map(len, windows), "int64")


def _encode_text(tokenizer: Any, text: str) -> Any:
    """No character moves, so that the offsets hold for the text as it was given."""
    text = _BARE_LINE_END.sub(".", text.translate(_QUOTES))
    text = _SHOUTED.sub(lambda word: word[0].lower(), text)
    backend = tokenizer.backend_tokenizer
    backend.no_truncation()
    backend.no_padding()
    return backend.encode(text, add_special_tokens=False)


def _framed(tokenizer: Any, ids: list[int]) -> list[int]:
    return [tokenizer.cls_token_id, *ids, tokenizer.sep_token_id]
