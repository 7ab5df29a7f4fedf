"""The JSON format of SemEval-2022 Task 10 (Barnes et al. 2022)."""

import json
import re
import warnings
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..errors import OposumError
from ..pipeline.opinion_tuples import (
    SENTIMENTS,
    OpinionTuple,
    get_opinions,
    register_opinions,
    set_opinions,
)
from .files import open_corpus

FIELDS = {"holder": "Source", "target": "Target", "expression": "Polar_expression"}
# The task's corpora grade intensity in different words; only "Strong" is in all of them.
INTENSITIES = ("", "slight", "weak", "average", "standard", "strong")


def read_semeval(path: Path, vocab: Vocab) -> dict[str, Doc]:
    """Docs by `sent_id`. Tokens end at white space, and wherever a span does."""
    register_opinions()
    with open_corpus(path) as file:
        try:
            records = json.load(file)
        except RecursionError:
            records = None
    if not isinstance(records, list):
        raise OposumError(f"{path} must hold a JSON list of sentences.")
    docs: dict[str, Doc] = {}
    for number, record in enumerate(records, 1):
        place = f"{path}, sentence {number}"
        try:
            name = str(record["sent_id"])
            if name in docs:
                raise ValueError(f"its sent_id {name!r} is used twice")
            docs[name] = _read_sentence(record, vocab, place)
        except KeyError as error:
            raise OposumError(f"{place} lacks the field {error}.") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise OposumError(f"{place} is not in the SemEval format: {error}.") from error
    return docs


def write_semeval(docs: Mapping[str, Doc], path: Path) -> None:
    """One record a Doc, with its key as `sent_id`."""
    records = [
        {"sent_id": name, "text": doc.text, "opinions": list(map(_to_json, get_opinions(doc)))}
        for name, doc in docs.items()
    ]
    path.write_text(json.dumps(records, ensure_ascii=False, indent=1), encoding="utf-8")


def split_on_spaces(text: str, vocab: Vocab, cuts: frozenset[int] = frozenset()) -> Doc:
    """A Doc of exactly this text, with further token boundaries at the offsets in `cuts`."""
    edges = {edge for word in re.finditer(r"\S+", text) for edge in word.span()}
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in pairwise(sorted({0, len(text), *edges, *cuts})):
        if text[start:end] == " " and words and not spaces[-1]:
            spaces[-1] = True
        else:
            words.append(text[start:end])
            spaces.append(False)
    return Doc(vocab, words=words, spaces=spaces)


def _read_sentence(record: dict[str, Any], vocab: Vocab, place: str) -> Doc:
    text, entries = record["text"], record["opinions"]
    if not isinstance(text, str) or not isinstance(entries, list):
        raise TypeError('"text" must be a string and "opinions" a list')
    offsets = [[_offsets(text, entry[f], place) for f in FIELDS.values()] for entry in entries]
    cuts = frozenset(edge for roles in offsets for role in roles for part in role for edge in part)
    doc = split_on_spaces(text, vocab, cuts)
    opinions = []
    for entry, roles in zip(entries, offsets, strict=True):
        holder, target, expression = (
            [cast(Span, doc.char_span(*part)) for part in role] for role in roles
        )
        sentiment = _choice(entry["Polarity"], SENTIMENTS, "Polarity")
        strong = _choice(entry.get("Intensity"), INTENSITIES, "Intensity") == "strong"
        opinions.append(OpinionTuple(holder, target, expression, sentiment, strong))
    set_opinions(doc, opinions)
    return doc


def _offsets(text: str, field: list[list[str]], place: str) -> list[tuple[int, int]]:
    if len(field) != 2 or len(field[0]) != len(field[1]):
        raise ValueError(f'a span is [[words, ...], ["start:end", ...]], not {field!r}')
    parts = []
    for quoted, offsets in zip(*field, strict=True):
        match = re.fullmatch(r"\s*(\d+)\s*:\s*(\d+)\s*", offsets)
        start, end = map(int, match.groups()) if match else (0, 0)
        found = text[start:end]
        if not found.strip():
            raise ValueError(f"{offsets!r} is not the start:end of any words in the text")
        # The published corpora have a few of these, so they cannot be refused.
        if found.split() != quoted.split():
            message = f"{place}: {offsets} is {found!r}, not {quoted!r}. The offsets are used."
            warnings.warn(message, stacklevel=1)
        last = start + len(found.rstrip())
        parts.append((last - len(found.strip()), last))
    return sorted(parts)


def _choice(value: str | None, choices: tuple[str, ...], field: str) -> str:
    choice = (value or "").strip().lower()
    if choice not in choices:
        raise ValueError(f"{field} is {value!r}, not one of {', '.join(filter(None, choices))}")
    return choice


def _to_json(opinion: OpinionTuple) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for role, field in FIELDS.items():
        spans = getattr(opinion, role)
        record[field] = [[s.text for s in spans], [f"{s.start_char}:{s.end_char}" for s in spans]]
    record["Polarity"] = opinion.sentiment.capitalize()
    record["Intensity"] = "Strong" if opinion.strong else "Standard"
    return record
