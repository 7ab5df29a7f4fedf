"""Where the components' values live: in the `attrs` of the span group that they describe.

A default DocBin keeps those, unlike extension values, and two groups cannot mix them up. Each
column is the bytes of a little-endian array with one row a clause.
"""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc, SpanGroup

from ..errors import OposumError
from ..models.clauses import Clauses
from .answers import as_answers
from .groups import move_back, set_groups
from .groups import read_clauses as read_clauses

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
    "request": "u1",
    "answer": "i1",  # the side that it takes from a survey's question; see `answers`
    "salience": "<f4",
}
MAKERS = {
    "aspect_scores": "mate_aspects",
    "polarity": "milnet_polarity",
    "salience": "opinion_summarizer",
}
# What was worked out from a column, or along with it, and goes stale when that is replaced.
_DEPENDENTS = {
    "aspect_scores": ("aspect_polarity", "salience"),
    "polarity": ("request", "answer", "salience"),
}
Record = dict[str, Any]


class MissingValues(OposumError):
    """An earlier component has not scored the Docs."""


def get_record(group: SpanGroup | None) -> Record:
    record = group.attrs.get(KEY, {}) if group is not None else {}
    if record.get("format", FORMAT) > FORMAT:
        raise OposumError("This Doc was scored by a later spacy-oposum. Upgrade to read it.")
    return record


def write(
    clauses: Clauses, key: str, columns: Mapping[str, np.ndarray], **constants: Any
) -> list[Record]:
    """Add the columns to each Doc's record, which starts afresh if its spans have changed."""
    move_back(clauses, key)
    named = {"offsets": clauses.offsets, **columns}
    arrays = {name: np.ascontiguousarray(array, DTYPES[name]) for name, array in named.items()}
    stale = {name for column in columns for name in _DEPENDENTS.get(column, ())} - set(columns)
    records = []
    for doc, rows in zip(clauses.docs, clauses.slices, strict=True):
        values = {name: array[rows].tobytes() for name, array in arrays.items()}
        group, fresh = doc.spans.data.get(key), {"format": FORMAT}
        if group is None:
            bounds, offsets = clauses.bounds[rows], clauses.offsets[rows]
            set_groups(Clauses([doc], np.array([len(bounds)]), bounds, offsets), key)
            group, fresh["from_sentences"] = doc.spans[key], True
        earlier = get_record(group)
        if earlier.get("offsets") != values["offsets"]:
            earlier = fresh
            if len(doc.spans.data) > 1:
                _tell_apart(doc, key)
        # A new dictionary, because copies of a group may share the old one.
        group.attrs[KEY] = record = {**earlier, **constants, **values}
        for name in stale:
            record.pop(name, None)
        records.append(record)
    return records


def read_records(clauses: Clauses, key: str, needed: Sequence[str], reader: str) -> list[Record]:
    """Each Doc's record, once it is certain that it holds the columns for its present spans."""
    records = [get_record(doc.spans.data.get(key)) for doc in clauses.docs]
    for name in needed:
        if not all(name in record for record in records):
            raise MissingValues(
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


def has_aspect_signs(record: Record) -> bool:
    return "aspect_polarity" in record and "neutral_band" in record


def aspect_signs(polarities: np.ndarray, band: Any, request: Any, answer: Any = 0) -> np.ndarray:
    """-1, 0 or 1. To ask for something is not to praise it, so a request never has 1.

    An aspect's is worked out on reading, so that the two components may run in either order.
    """
    clear = (np.abs(polarities) > np.asarray(band, polarities.dtype)) | (answer != 0)
    signs = np.sign(as_answers(polarities, answer)) * clear
    return np.minimum(signs, np.logical_not(request)).astype("i1")


def to_json(doc: Doc) -> dict[str, Any]:
    """Each scored group's record, with its columns in base64, and its spans' ids."""
    return {
        key: {
            "ids": [span.id_ for span in group],
            "record": {n: b64encode(v).decode() if n in DTYPES else v for n, v in record.items()},
        }
        for key, group in doc.spans.items()
        if (record := get_record(group))
    }


def from_json(doc: Doc, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        try:
            group = doc.spans[key]
            record = {n: b64decode(v) if n in DTYPES else v for n, v in value["record"].items()}
            for i, (span, span_id) in enumerate(zip(list(group), value["ids"], strict=True)):
                span.id = doc.vocab.strings.add(span_id)
                group[i] = span
        except (KeyError, TypeError, ValueError) as error:
            raise OposumError(
                f"The values given for doc.spans[{key!r}] are damaged, or are another Doc's."
            ) from error
        group.attrs[KEY] = record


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
