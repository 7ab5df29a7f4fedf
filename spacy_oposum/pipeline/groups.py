"""Span groups as `Clauses`: read quickly, and true to the text after retokenizing.

spaCy's retokenizer leaves a group's token indexes as they were, so that its spans slide to other
words. Their character offsets stay right, and the spans are found again by those.
"""

import struct
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any

import numpy as np
import srsly
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import OposumError
from ..models.clauses import Clauses, extents_of
from .sentences import sentences

_STORED_SPAN = struct.Struct(">QQQllll")  # id, kb_id, label and extent, as a DocBin holds them


def _forgetting(method: Callable) -> Any:
    @wraps(method)
    def change(group: "ClauseGroup", *args: Any, **kwargs: Any) -> Any:
        group.extents = None
        return method(group, *args, **kwargs)

    return change


class ClauseGroup(SpanGroup):
    """Remembers its spans' extents until it is changed: a plain group makes a Span to tell each."""

    extents: bytes | None = None
    owner: Doc | None = None

    __setitem__ = _forgetting(SpanGroup.__setitem__)  # type: ignore[index]
    __delitem__ = _forgetting(SpanGroup.__delitem__)  # type: ignore[attr-defined]
    __iadd__ = _forgetting(SpanGroup.__iadd__)  # type: ignore[attr-defined]
    append = _forgetting(SpanGroup.append)
    extend = _forgetting(SpanGroup.extend)
    from_bytes = _forgetting(SpanGroup.from_bytes)


def read_clauses(docs: Sequence[Doc], key: str) -> Clauses:
    """The spans under the key, or the sentences of a Doc that lacks it."""
    clauses = Clauses.from_extents(docs, [_extents(doc, key) for doc in docs])
    if (in_place := clauses.in_place()).all():
        return clauses
    moved = np.unique(np.arange(len(docs)).repeat(clauses.counts)[~in_place]).tolist()
    bounds = clauses.bounds.copy()
    for index in moved:
        rows = clauses.slices[index]
        bounds[rows] = _find_again(docs[index], clauses.offsets[rows], key)
    return replace(clauses, bounds=bounds, moved=tuple(moved))


def set_groups(clauses: Clauses, key: str) -> None:
    """Make the clauses each Doc's group under the key."""
    starts, ends = clauses.bounds.T.tolist()
    table = np.concatenate([clauses.bounds, clauses.offsets], 1)
    for doc, rows in zip(clauses.docs, clauses.slices, strict=True):
        spans = [Span(doc, a, b) for a, b in zip(starts[rows], ends[rows], strict=True)]
        doc.spans[key] = group = ClauseGroup(doc, name=key, spans=spans)
        group.extents = table[rows].tobytes()


def move_back(clauses: Clauses, key: str) -> None:
    """Put the spans that retokenizing has moved back on their text."""
    for index in clauses.moved:
        doc, bounds = clauses.docs[index], clauses.bounds[clauses.slices[index]].tolist()
        group = doc.spans[key]
        for i, (span_id, kb_id, label, *_) in enumerate(_stored(group)):
            start, end = bounds[i]
            group[i] = Span(doc, start, end, label, kb_id=kb_id, span_id=span_id)


def has_moved(span: Span) -> bool:
    """Whether its tokens are no longer those of its characters."""
    if span.start == span.end:
        return False
    first, last = span.doc[span.start], span.doc[span.end - 1]
    return (first.idx, last.idx + len(last)) != (span.start_char, span.end_char)


def keep_doc_alive(doc: Doc, key: str) -> None:
    """Let `nlp(text).spans[key]` work, where a plain group would lose its Doc at once.

    The cycle leaves the Doc to the garbage collector, so streams of Docs do without it.
    """
    group = doc.spans.get(key)
    if type(group) is SpanGroup:
        doc.spans[key] = group = ClauseGroup(doc, name=group.name, attrs=group.attrs, spans=group)
    if isinstance(group, ClauseGroup):
        group.owner = doc


def _extents(doc: Doc, key: str) -> bytes:
    group = doc.spans.data.get(key)
    if group is None:
        return extents_of(sentences(doc))
    try:
        return getattr(group, "extents", None) or extents_of(group)
    except IndexError:  # a span has slid past the Doc's end, and spaCy cannot make it
        return np.array([span[3:] for span in _stored(group)], "int64").tobytes()


def _stored(group: SpanGroup) -> list[tuple[int, ...]]:
    return list(map(_STORED_SPAN.unpack, srsly.msgpack_loads(group.to_bytes())["spans"]))


def _find_again(doc: Doc, offsets: np.ndarray, key: str) -> list[tuple[int, int]]:
    starts = {token.idx: token.i for token in doc} | {len(doc.text): len(doc)}
    ends = {token.idx + len(token): token.i + 1 for token in doc}
    try:
        return [(starts[a], ends[b] if b > a else starts[a]) for a, b in offsets.tolist()]
    except KeyError:
        raise OposumError(
            f"Tokens were merged across the edge of a span in doc.spans[{key!r}]. Put components "
            "that merge tokens, such as merge_entities, before edu_segmenter."
        ) from None
