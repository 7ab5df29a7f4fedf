"""Where the components' values live: in the `attrs` of the span group that they describe.

A default DocBin keeps those, unlike extension values, and two groups cannot mix them up. Each
column is the bytes of a little-endian array with one row a clause.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import OposumError
from ..models.clauses import Clauses

KEY = "spacy_oposum"
FORMAT = 1
DTYPES = {
    "offsets": "<i4",  # first and past-the-last character
    "aspect_scores": "<f4",  # by the record's "labels"
    "aspects": "u1",  # by the same: 1 for each that the clause discusses
    "vectors": "i1",  # the clause's meaning, up to a scale
    "polarity": "<f4",
    "sentiment": "i1",  # -1, 0 or 1
    "aspect_polarity": "<f4",  # by "labels"; only from a model that gives a sign per aspect
    "sentiments": "i1",  # the same, as -1, 0 or 1
    "request": "u1",
    "salience": "<f4",
}
MAKERS = {
    "aspect_scores": "mate_aspects",
    "polarity": "milnet_polarity",
    "salience": "opinion_summarizer",
}
# What was worked out from a column, or along with it, and goes stale when that is replaced.
_DEPENDENTS = {
    "aspect_scores": ("aspect_polarity", "sentiments", "salience"),
    "polarity": ("sentiments", "request", "salience"),
}
Record = dict[str, Any]


def read_clauses(docs: Sequence[Doc], key: str) -> Clauses:
    """The spans under the key, or the sentences of a Doc that lacks it."""
    groups = [doc.spans[key] if key in doc.spans else _sentences(doc) for doc in docs]  # noqa: SIM401
    try:
        return Clauses.of(docs, groups)
    except IndexError as error:
        raise OposumError(
            f"doc.spans[{key!r}] points past the Doc's tokens. Put components that merge tokens, "
            "such as merge_entities, before edu_segmenter."
        ) from error


def get_record(group: SpanGroup | None) -> Record:
    record = group.attrs.get(KEY, {}) if group is not None else {}
    if record.get("format", FORMAT) > FORMAT:
        raise OposumError("This Doc was scored by a later spacy-oposum. Upgrade to read it.")
    return record


def write(
    clauses: Clauses, key: str, columns: Mapping[str, np.ndarray], **constants: Any
) -> list[Record]:
    """Add the columns to each Doc's record, which starts afresh if its spans have changed."""
    arrays = {
        name: np.ascontiguousarray(array, DTYPES[name])
        for name, array in {"offsets": clauses.offsets, **columns}.items()
    }
    stale = {name for column in columns for name in _DEPENDENTS.get(column, ())} - set(columns)
    records = []
    for doc, rows in zip(clauses.docs, clauses.slices, strict=True):
        fresh = {name: array[rows].tobytes() for name, array in arrays.items()}
        group = doc.spans.get(key)
        if group is None:
            spans = [Span(doc, start, end) for start, end in clauses.bounds[rows].tolist()]
            doc.spans[key] = group = SpanGroup(doc, name=key, spans=spans)
            fresh["from_sentences"] = True  # type: ignore[assignment]
        earlier = get_record(group)
        if earlier.get("offsets") != fresh["offsets"]:
            earlier = {"format": FORMAT}
            if len(doc.spans) > 1:
                _tell_apart(doc, key)
        # A new dictionary, because copies of a group may share the old one.
        group.attrs[KEY] = record = {**earlier, **fresh, **constants}
        for name in stale:
            record.pop(name, None)
        records.append(record)
    return records


def read_records(clauses: Clauses, key: str, needed: Sequence[str], reader: str) -> list[Record]:
    """Each Doc's record, once it is certain that it holds the columns for its present spans."""
    records = [get_record(doc.spans.get(key)) for doc in clauses.docs]
    for name in needed:
        if not all(name in record for record in records):
            raise OposumError(
                f"{reader} needs the values of {MAKERS[name]} on doc.spans[{key!r}]. Run the Docs "
                "through edu_segmenter, mate_aspects, milnet_polarity and opinion_summarizer, "
                "in that order and with one spans_key."
            )
    if not np.array_equal(column(records, "offsets"), clauses.offsets.ravel()):
        raise OposumError(
            f"doc.spans[{key!r}] has changed since it was scored. Change spans before "
            "mate_aspects and milnet_polarity run, or run them again."
        )
    return records


def column(records: Sequence[Record], name: str) -> np.ndarray:
    """One column of all the records, flat."""
    return np.frombuffer(b"".join([record[name] for record in records]), DTYPES[name])


class _OwningGroup(SpanGroup):
    owner: Doc


def keep_doc_alive(doc: Doc, key: str) -> None:
    """Let `nlp(text).spans[key]` work, where a plain group would lose its Doc at once.

    The cycle leaves the Doc to the garbage collector, so streams of Docs do without it.
    """
    group = doc.spans.get(key)
    if type(group) is SpanGroup:
        doc.spans[key] = owning = _OwningGroup(doc, name=group.name, attrs=group.attrs, spans=group)
        owning.owner = doc


def _sentences(doc: Doc) -> list[Span]:
    if doc.has_annotation("SENT_START"):
        sentences = list(doc.sents)
    else:
        starts = np.flatnonzero(Sentencizer().predict([doc])[0]).tolist()
        sentences = [doc[a:b] for a, b in zip(starts, [*starts[1:], len(doc)], strict=False)]
    return [sentence for sentence in sentences if sentence.text.strip()]


def _tell_apart(doc: Doc, key: str) -> None:
    """A Span does not know its group. Where two groups are scored, its `id` names the later."""
    others = [group for name, group in doc.spans.items() if name != key and KEY in group.attrs]
    taken = {(span.start, span.end, span.id, span.label) for group in others for span in group}
    group = doc.spans[key]
    for i, span in enumerate(group if others else ()):
        if not span.id:
            span.id_ = key
            group[i] = span
        elif (span.start, span.end, span.id, span.label) in taken:
            raise OposumError(
                f"The span {span.text!r} has the same id and label in doc.spans[{key!r}] and in "
                "another scored group, so their values cannot be told apart. Change one of them."
            )
