"""Checks a codebook as a user wrote it. A mistake is named by its key and its line."""

from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import OposumError
from ..seeds import Seeds, load_seeds
from ..summary.records import GENERAL, KINDS
from ..yaml_files import read_yaml
from .model import FORMAT, MAX_LABEL, MAX_POINTS, Codebook, Entry

CodebookSource = str | PathLike | Mapping[str, Any] | Codebook

MAX_TEXTS = 20_000  # examples and clauses marked wrong, in all
_EXAMPLE = "such as `slow: {kind: complaint, label: Claims take too long}`"
_NULLS = ("~", "null")


def load_codebook(source: CodebookSource) -> Codebook:
    """A codebook from a YAML or JSON file, or from a mapping of the same shape."""
    if isinstance(source, Codebook):
        return source
    if not isinstance(source, str | PathLike):
        return _codebook(source)
    if not Path(source).is_file():
        raise OposumError(f"The codebook {source} is not a file. Each run writes a codebook.yml.")
    return read_yaml(Path(source), _codebook)


class _Section:
    """A mapping whose keys are known, in any letter case."""

    def __init__(self, mapping: Mapping[Any, Any], name: str, known: Collection[str]):
        self.mapping, self.name = mapping, name
        self.keys: dict[str, Any] = {}
        for key in mapping:
            plain = str(key).strip().lower().replace(" ", "_").replace("-", "_")
            if plain not in known:
                raise OposumError(
                    f"{_at(mapping, key)} of {name} is unknown. {_advice(plain, known)} "
                    "Text with a comma or a colon may need quotes."
                )
            if self.keys.setdefault(plain, key) != key:
                raise OposumError(f"{_at(mapping, key)} of {name} is given twice.")

    def get(self, key: str, convert: Callable[[Any], Any]) -> Any:
        """None for a key that is missing or blank. `convert` says what is wrong in a ValueError."""
        value = self.mapping.get(self.keys.get(key))
        try:
            blank = value in (None, "") or (value in _NULLS and key != "label")
            return None if blank else convert(value)
        except (ValueError, OposumError) as error:
            raise self.error(key, str(error)) from error

    def error(self, key: str, problem: str) -> OposumError:
        return OposumError(f"{_at(self.mapping, self.keys[key])} of {self.name}: {problem}")


def _codebook(content: Any) -> Codebook:
    content = content if isinstance(content, Mapping) else {}
    if str(content.get("format") or FORMAT) != str(FORMAT):
        raise OposumError(
            f"{_at(content, 'format')} is {content['format']}, and this release reads codebooks "
            f"of format {FORMAT}. Upgrade spacy-oposum."
        )
    top = _Section(content, "the codebook", ("format", "about", "aspects", "points"))
    aspects = top.get("aspects", _aspects)
    written = top.get("points", _points) or {}
    if not top.keys.keys() & {"points", "aspects"}:
        raise OposumError(f"A codebook has `points:`, and under it points {_EXAMPLE}.")
    ids = [str(key).strip() for key in written]
    points: dict[str, Entry] = {}
    for id, key in zip(ids, written, strict=True):
        if not id or "|" in id or id in points:
            raise OposumError(f"The point {_at(written, key)} needs an id of its own, without |.")
        points[id] = _entry(id, written, key, ids, aspects)
    for id, key in zip(ids, written, strict=True):
        _check_merge(points, id, _at(written, key))
    if sum(len(point.examples) + len(point.wrong) for point in points.values()) > MAX_TEXTS:
        raise OposumError(f"`examples` and `not` hold over {MAX_TEXTS:,} texts, the limit.")
    return Codebook(points, aspects, top.get("about", _text))


def _entry(id: str, points: Any, key: Any, ids: list[str], aspects: Seeds | None) -> Entry:
    if not isinstance(points[key], Mapping):
        raise OposumError(f"The point {_at(points, key)} needs a kind and a label, {_EXAMPLE}.")
    converters: dict[str, Callable[[Any], Any]] = {
        "kind": lambda value: _one_of(value, KINDS),
        "label": _label,
        "aspect": lambda value: _one_of(value, [*aspects, GENERAL]) if aspects else _text(value),
        "wording": _text,
        "means": _text,
        "examples": _texts,
        "not": _texts,
        "merged_into": lambda value: _one_of(value, ids),
        "hidden": _flag,
        "threshold": _threshold,
        "round": _round,
        "alone": _flag,
    }
    section = _Section(points[key], f"the point {id!r}", converters)
    values = {name: section.get(name, convert) for name, convert in converters.items()}
    for name in ("kind", "label"):
        if values[name] is None:
            raise OposumError(f"The point {_at(points, key)} needs a {name!r}, {_EXAMPLE}.")
    values["wrong"] = values.pop("not")
    return Entry(id, **{name: value for name, value in values.items() if value is not None})


def _check_merge(points: dict[str, Entry], id: str, where: str) -> None:
    seen, point = {id}, points[id]
    while point.merged_into is not None:
        if point.merged_into in seen:
            raise OposumError(f"'merged_into' of the point {where} leads round in a circle.")
        seen.add(point.merged_into)
        point = points[point.merged_into]
    if point.kind != points[id].kind:
        raise OposumError(
            f"'merged_into' of the point {where} joins a {points[id].kind} to a {point.kind}. "
            "Give them the same kind."
        )


def _at(mapping: Any, key: Any) -> str:
    line = getattr(mapping, "lines", {}).get(key)
    return repr(str(key)[:60]) + (f" (line {line})" if line else "")


def _advice(word: str, known: Collection[str]) -> str:
    if close := get_close_matches(word[:60], known, 1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from {', '.join(list(known)[:15])}{', …' * (len(known) > 15)}."


def _aspects(value: Any) -> Seeds | None:
    if not isinstance(value, Mapping):
        raise ValueError("give each aspect its seeds, such as `claims: [claim, paperwork]`.")
    for aspect in value:
        try:
            if str(aspect).lower() != GENERAL:
                load_seeds({aspect: value[aspect]})
        except OposumError as error:
            raise ValueError(f"at {_at(value, aspect)}: {error}") from error
    return load_seeds(value) if value else None


def _points(value: Any) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise ValueError(f"give each point under its id, {_EXAMPLE}.")
    if len(value) > MAX_POINTS:
        raise ValueError(f"there are {len(value):,}, and the limit is {MAX_POINTS:,}.")
    return value


def _text(value: Any) -> str:
    if not isinstance(value, str | int | float) or not str(value).strip():
        raise ValueError("give text, in quotes if it holds a colon or starts with a symbol.")
    return " ".join(str(value).split())


def _label(value: Any) -> str:
    if len(label := _text(value)) > MAX_LABEL:
        raise ValueError(f"it has {len(label):,} characters, and the limit is {MAX_LABEL}.")
    return label


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list | tuple) else [value]))


def _one_of(value: Any, choices: Collection[str]) -> str:
    text = str(value).strip() if isinstance(value, str) else _text(value)
    alike = [text] if text in choices else [c for c in choices if c.lower() == text.lower()]
    if len(alike) != 1:
        raise ValueError(f"there is no {text[:60]!r}. {_advice(text, choices)}")
    return alike[0]


def _flag(value: Any) -> bool:
    return _one_of(str(value), ("true", "false", "yes", "no")) in ("true", "yes")


def _threshold(value: Any) -> float:
    try:
        if 0 < (number := float(_text(value).replace(",", "."))) < 1:
            return number
    except ValueError:
        pass
    raise ValueError("give a number between 0 and 1, such as 0.4.")


def _round(value: Any) -> int:
    if not (text := _text(value)).isdecimal() or not 0 < int(text[:9]) <= 10**6:
        raise ValueError("give a whole number from 1.")
    return int(text)
