"""A codebook's points, and how it is written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any

import yaml

from ..errors import OposumError
from ..seeds import Seeds, as_written
from ..summary.records import COMPLAINT, KINDS

FORMAT = 1
MAX_POINTS = 1000
MAX_LABEL = 500  # characters
_KIND_PREFIX = re.compile(rf"\s*({'|'.join(KINDS)})\s*:", re.I)
_ID_WORDS = 5


@dataclass(frozen=True)
class Entry:
    """One point of a codebook. `not` in a file is `wrong` here."""

    id: str
    kind: str
    label: str
    aspect: str | None = None
    wording: str | None = None  # matched in the place of the label, once that has been changed
    means: str | None = None
    examples: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    merged_into: str | None = None
    hidden: bool = False
    threshold: float | None = None
    round: int = 1  # a later round takes only the clauses that earlier ones leave
    alone: bool = False  # matched by itself: it neither takes nor yields clauses

    @property
    def description(self) -> str:
        """What is matched besides the examples. With examples, the label is no part of it."""
        name = None if self.examples else self.wording or self.label
        return ". ".join(part.rstrip(".") for part in (name, self.means) if part)

    def to_dict(self) -> dict[str, Any]:
        values = {f.name: getattr(self, f.name) for f in fields(self)[1:]}
        defaults = {f.name: f.default for f in fields(self)}
        return {
            "not" if name == "wrong" else name: list(value) if isinstance(value, tuple) else value
            for name, value in values.items()
            if value != defaults[name]
        }


@dataclass(frozen=True)
class Codebook:
    """Points by their ids, and optionally the seeds of the aspects."""

    points: dict[str, Entry] = field(default_factory=dict)
    aspects: Seeds | None = None
    about: str | None = None

    def counted_as(self, id: str) -> str:
        """The point itself, or the one that it was merged into in the end."""
        while (target := self.points[id].merged_into) is not None:
            id = target
        return id

    def shown_as(self, id: str) -> str | None:
        """The id under which outputs show the point's clauses; None if they are hidden."""
        target = self.counted_as(id)
        return None if self.points[id].hidden or self.points[target].hidden else target

    @property
    def shown(self) -> list[Entry]:
        return [point for id, point in self.points.items() if self.shown_as(id) == id]

    @property
    def next_round(self) -> int:
        return 1 + max((p.round for p in self.points.values() if not p.alone), default=0)

    def with_points(self, points: Iterable[Entry]) -> "Codebook":
        joined = self.points | {point.id: point for point in points}
        if len(joined) > MAX_POINTS:
            raise OposumError(f"A codebook holds at most {MAX_POINTS:,} points.")
        return replace(self, points=joined)

    def with_aspects(self, aspects: Seeds) -> "Codebook":
        """Points of an aspect that is gone are left without one."""
        orphans = (replace(p, aspect=None) for p in self.points.values() if p.aspect not in aspects)
        return replace(self.with_points(orphans), aspects=aspects)

    def with_named(self, texts: str | Iterable[str]) -> "Codebook":
        """Adds the points of `--point`: complaints, unless they start with another kind."""
        codebook = self
        for text in [texts] if isinstance(texts, str) else texts:
            prefix = _KIND_PREFIX.match(text)
            kind = prefix[1].lower() if prefix else COMPLAINT
            label = " ".join(text[prefix.end() if prefix else 0 :].split())
            words = re.findall(r"\w+", label.lower())
            if not words or len(label) > MAX_LABEL:
                raise OposumError(
                    f"A point is a statement of at most {MAX_LABEL} characters, such as "
                    f'"Claims take too long"; {text[:40]!r} is not.'
                )
            if (kind, label.casefold()) not in {
                (point.kind, (point.wording or point.label).casefold()) for point in codebook.shown
            }:
                stem = "-".join(words[:_ID_WORDS])
                ids = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
                id = next(id for id in ids if id not in codebook.points)
                codebook = codebook.with_points([Entry(id, kind, label, alone=True)])
        return codebook

    def to_dict(self) -> dict[str, Any]:
        """What the file holds. `load_codebook` reads it back."""
        optional = {"about": self.about, "aspects": as_written(self.aspects or {})}
        return {
            "format": FORMAT,
            **{key: value for key, value in optional.items() if value},
            "points": {id: point.to_dict() for id, point in self.points.items()},
        }

    def to_yaml(self) -> str:
        """Seeds stand in brackets, and each key and example of a point on a line of its own."""
        head = self.to_dict()
        points = {"points": head.pop("points")}
        style: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 10**6}
        seeds_style = None if self.aspects else False
        return yaml.safe_dump(head, default_flow_style=seeds_style, **style) + yaml.safe_dump(
            points, **style
        )
