"""The `span._` and `doc._` attributes: read-only views of what `store` holds."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import OposumError
from ..summary.records import SENTIMENTS
from . import store
from .answers import as_answers
from .groups import has_moved
from .store import Record

_PREFIX = "oposum_"
# For each Doc and key: the offsets that were indexed, and the row of each pair of them.
_indexes: WeakKeyDictionary[Doc, dict[str, tuple[bytes, dict]]] = WeakKeyDictionary()
spans_keys: set[str] = set()  # those that components use
_registered: set[str] = set()


class RegisteredOnUnpickling:
    """Held by a component: a process that unpickles one runs no factory, and so lacks extensions.

    register: Is called with `arguments` there.
    """

    def __init__(self, register: Callable[..., None], *arguments: Any):
        self.call = register, *arguments

    def __setstate__(self, state: dict[str, Any]) -> None:
        register, *arguments = self.call = state["call"]
        register(*arguments)


def of_clauses() -> RegisteredOnUnpickling:
    """All that `register` has been given by the time it is pickled."""
    return RegisteredOnUnpickling(_restore, _registered, spans_keys)


def _restore(names: set[str], keys: set[str]) -> None:
    register(*names - _registered)
    spans_keys.update(keys)


def register(*names: str) -> None:
    """Each attribute also answers with the prefix `oposum_`, which no other plugin will own."""
    Doc.set_extension(_PREFIX + "values", getter=store.to_json, setter=store.from_json, force=True)
    _registered.update(names)
    for name in names:
        owner: Any = Doc if name == "rating" else Span
        getter = _rating if name == "rating" else partial(_span_value, *_SPAN_READERS[name])
        setter = partial(_refuse, name)
        owner.set_extension(_PREFIX + name, getter=getter, setter=setter, force=True)
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter, setter=setter)
        elif getattr(owner.get_extension(name)[3], "func", None) is not _refuse:
            warnings.warn(
                f"Another plugin owns {owner.__name__}._.{name}, so it is left as it is. "
                f"Read spacy-oposum's value from {owner.__name__}._.{_PREFIX}{name}.",
                stacklevel=2,
            )


def _row(record: Record, name: str, row: int) -> np.ndarray:
    clauses = len(record["offsets"]) // 8
    return np.frombuffer(record[name], store.DTYPES[name]).reshape(clauses, -1)[row]


def _aspect(record: Record, row: int) -> str:
    return record["labels"][_row(record, "aspect_scores", row).argmax()]


def _aspects(record: Record, row: int) -> list[str]:
    scores, present = _row(record, "aspect_scores", row), _row(record, "aspects", row)
    return [record["labels"][i] for i in (-scores).argsort(kind="stable").tolist() if present[i]]


def _aspect_scores(record: Record, row: int) -> dict[str, float]:
    return dict(zip(record["labels"], _row(record, "aspect_scores", row).tolist(), strict=True))


def _sentiment(record: Record, row: int) -> str:
    return SENTIMENTS[_row(record, "sentiment", row).item()]


def _sentiments(record: Record, row: int) -> dict[str, str] | None:
    if "aspects" not in record:
        return None
    aspects = _aspects(record, row)
    if not store.has_aspect_signs(record):
        return dict.fromkeys(aspects, _sentiment(record, row))
    polarities = _row(record, "aspect_polarity", row)
    given = record["neutral_band"], _request(record, row), _answer(record, row)
    found = store.aspect_signs(polarities, *given)
    signs = dict(zip(record["labels"], found.tolist(), strict=True))
    return {aspect: SENTIMENTS[signs[aspect]] for aspect in aspects}


def _request(record: Record, row: int) -> bool:
    return "request" in record and bool(_row(record, "request", row).item())


def _answer(record: Record, row: int) -> int:
    return _row(record, "answer", row).item() if "answer" in record else 0


def _polarity(record: Record, row: int) -> float:
    polarity, answer = _row(record, "polarity", row), _answer(record, row)
    return (as_answers(polarity, answer) if answer else polarity).item()


def _points(record: Record, row: int) -> list[str]:
    return list(record["points"][row])


def _salience(record: Record, row: int) -> float:
    return _row(record, "salience", row).item()


_SPAN_READERS: dict[str, tuple[str, Callable[[Record, int], Any]]] = {
    "aspect": ("aspect_scores", _aspect),
    "aspects": ("aspects", _aspects),
    "aspect_scores": ("aspect_scores", _aspect_scores),
    "polarity": ("polarity", _polarity),
    "sentiment": ("sentiment", _sentiment),
    "sentiments": ("sentiment", _sentiments),
    "request": ("sentiment", _request),
    "points": ("points", _points),
    "salience": ("salience", _salience),
}


def _span_value(column: str, read: Callable[[Record, int], Any], span: Span) -> Any:
    """None for a span that was not scored."""
    found = []
    for key, group in span.doc.spans.items():
        if record := store.get_record(group):
            row = _index(span.doc, key, record["offsets"]).get((span.start_char, span.end_char))
            if row is not None:
                found.append((group, record, row))
    if not found:
        _warn_of_lost_values(span.doc)
    elif has_moved(span):
        raise OposumError(
            "The Doc was retokenized after it was scored, so this span has slid to other words. "
            "Merge or split tokens before edu_segmenter, or run opinion_summarizer on the Doc "
            "again, which puts the spans back."
        )
    if len(found) > 1:  # the same text in two groups: prefer the one this very span is from
        found.sort(key=lambda f: f[2] >= len(f[0]) or _identity(f[0][f[2]]) != _identity(span))
    return read(*found[0][1:]) if found and column in found[0][1] else None


def _warn_of_lost_values(doc: Doc) -> None:
    groups = doc.spans.data
    if any(store.KEY in group.attrs for group in groups.values()):
        return
    for key in spans_keys.intersection(groups):
        if type(groups[key]) is SpanGroup and not groups[key].attrs:
            warnings.warn(
                f"doc.spans[{key!r}] has no values: it was not scored, or has been through "
                "Doc.to_json or Doc.from_docs, which drop them. Store Docs in a DocBin, or with "
                f'doc.to_json(underscore=["{_PREFIX}values"]).',
                stacklevel=5,
            )


def _identity(span: Span) -> tuple[int, int, int]:
    return span.id, span.label, span.kb_id


def _index(doc: Doc, key: str, offsets: bytes) -> dict[tuple[int, int], int]:
    indexes = _indexes.setdefault(doc, {})
    if key not in indexes or indexes[key][0] != offsets:
        pairs = np.frombuffer(offsets, store.DTYPES["offsets"]).reshape(-1, 2).tolist()
        indexes[key] = offsets, {(start, end): row for row, (start, end) in enumerate(pairs)}
    return indexes[key][1]


def _rating(doc: Doc) -> float | None:
    records = map(store.get_record, doc.spans.values())
    return next((record["rating"] for record in records if "rating" in record), None)


def _refuse(name: str, owner: Doc | Span, value: Any) -> None:
    raise AttributeError(f"._.{name} is read-only: spacy-oposum's components compute it.")
