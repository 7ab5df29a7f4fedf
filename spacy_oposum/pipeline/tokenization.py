"""Mends spaCy's tokenization of reviews: joined words (`broke!Avoid`) and long runs of marks."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import IS_ALPHA, NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

_LETTER = r"[^\W\d_]"
_EMOJI = r"[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_JOINER = r"[\ufe0f\u200d\U0001f3fb-\U0001f3ff]"
_MARKS = r"[.!?,;:()<>*•…]+"
# Longer than any run that means something, and short enough for spaCy to split in a millisecond.
_LONG_RUN = r"[\W_]{100,}"
_SEPARATOR = re.compile(
    rf"""(
        {_LONG_RUN}
      | (?<={_LETTER}{{2}}) {_MARKS} (?=\w)                 # well.the
      | (?<=[\w%"'/]) {_MARKS} (?={_LETTER}{{2}}|I$)         # 2019.The, but not v2.1
      | (?:{_EMOJI}{_JOINER}*)+                             # a run of emoji stays whole
      | ^{_JOINER}+                                         # the tail of the emoji before
    )""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"://|^www\.|@|\.(com|net|org|gov|edu|co|io|html?|jpe?g|png|pdf)\b", re.I)
_KEPT = "cats", "sentiment", "user_hooks", "user_token_hooks", "user_span_hooks"
_CACHED_WORDS = 100_000
_ANNOTATIONS = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB"]


def keep_long_runs_whole(nlp: Language) -> None:
    """Stop the tokenizer from taking a long run of marks or emoji apart.

    It searches the rest of the run again for each one that it removes, which takes quadratic time.
    `split_joined_words` then parts the run from the words beside it.
    """
    tokenizer: Any = nlp.tokenizer
    if isinstance(tokenizer, Tokenizer) and tokenizer.token_match is None:
        # The lookahead only dismisses short words sooner.
        tokenizer.token_match = re.compile(rf"(?=[\s\S]{{100}}).*?{_LONG_RUN}").match


def remember_more_words(nlp: Language) -> None:
    """The tokenizer's cache, of 10,000 words, fills up within a few thousand reviews."""
    tokenizer: Any = nlp.tokenizer
    if isinstance(tokenizer, Tokenizer):
        tokenizer.max_cache_size = max(tokenizer.max_cache_size, _CACHED_WORDS)  # type: ignore[attr-defined]


def split_token(word: str) -> tuple[str, ...]:
    """The words and marks in a token; the token itself where nothing is joined."""
    if len(word) < 2 or word.isalnum() or _ADDRESS.search(word):
        return (word,)
    return tuple(part for part in _SEPARATOR.split(word) if part)


def split_joined_words(docs: Sequence[Doc]) -> None:
    """Split the tokens that join several words, in place.

    A Doc that carries any annotation is left alone, since that points at its present tokens.
    """
    columns = [doc.to_array([ORTH, IS_ALPHA]) for doc in docs]
    hashes, alphabetic = np.concatenate(columns).T
    strings = docs[0].vocab.strings
    suspects = np.unique(hashes[alphabetic == 0]).tolist()
    if joined := {h: parts for h in suspects if len(parts := split_token(strings[h])) > 1}:
        ends = np.cumsum([len(doc) for doc in docs])
        found = np.flatnonzero(np.isin(hashes, np.array(list(joined), hashes.dtype)))
        for index in np.unique(np.searchsorted(ends, found, side="right")).tolist():
            split_tokens(docs[index], joined)


def split_tokens(doc: Doc, joined: dict[int, tuple[str, ...]]) -> None:
    if (
        any(map(len, doc.spans.values()))
        or any(isinstance(key, tuple) for key in doc.user_data)  # extensions, such as `trf_data`
        or doc.tensor.size
        or doc.has_unknown_spaces
        or any(map(doc.has_annotation, _ANNOTATIONS))
        or (len(doc) > 1 and doc.has_annotation("SENT_START"))  # always true of a single token
    ):
        return
    columns = doc.to_array([ORTH, SPACY, NORM])
    hashes = columns[:, 0].tolist()
    parts = [joined.get(orth) or (orth,) for orth in hashes]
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
