"""Results as tables: Markdown to read, and JSON to keep."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field

import numpy as np

FORMAT = 1
Scores = Mapping[str, float | None]


@dataclass(frozen=True)
class Row:
    system: str
    scores: Scores
    labels_seen: str | None = None
    by_domain: Mapping[str, Scores] = field(default_factory=dict)

    @classmethod
    def mean(cls, system: str, by_domain: Mapping[str, Scores], labels_seen: str | None) -> "Row":
        return cls(system, mean_scores(by_domain.values()), labels_seen, by_domain)


@dataclass(frozen=True)
class Table:
    title: str
    rows: list[Row]
    note: str = ""

    def markdown(self) -> str:
        columns = list(dict.fromkeys(name for row in self.rows for name in row.scores))
        seen = any(row.labels_seen for row in self.rows)
        lines = [["", *["labels seen"] * seen, *columns]] + [
            [
                row.system,
                *[row.labels_seen or ""] * seen,
                *(_number(name, row.scores.get(name)) for name in columns),
            ]
            for row in self.rows
        ]
        lines = [list(map(_plain, line)) for line in lines]
        widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        grid = "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
        return "\n\n".join(filter(None, [f"### {_plain(self.title)}", grid, self.note])) + "\n"


class Results(defaultdict[str, dict[tuple[str, int], list[Scores]]]):
    """For each system, and each domain and product, the scores of every run."""

    def __init__(self) -> None:
        super().__init__(lambda: defaultdict(list))

    def by_item(self, system: str) -> dict[tuple[str, int], dict[str, float]]:
        return {item: mean_scores(runs) for item, runs in sorted(self[system].items())}

    def row(self, system: str, seen: str) -> Row:
        by_domain = defaultdict(list)
        for (domain, _), scores in self.by_item(system).items():
            by_domain[domain].append(scores)
        return Row.mean(system, {d: mean_scores(each) for d, each in by_domain.items()}, seen)


def mean_scores(scores: Iterable[Scores]) -> dict[str, float]:
    values = list(scores)
    return {name: float(np.array([each[name] for each in values]).mean()) for name in values[0]}


def percent(shares: Mapping[str, float]) -> dict[str, float]:
    return {name: 100 * share for name, share in shares.items()}


def tables_json(tables: Iterable[Table], **about: object) -> str:
    content = {"format": FORMAT, **about, "tables": list(map(asdict, tables))}
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def _number(column: str, value: float | None) -> str:
    if value is None or isinstance(value, int):
        return "" if value is None else str(value)
    # Correlations and p-values run up to 1, and everything else up to 100.
    return f"{value:z.3f}" if column.split(",")[0] in ("r", "p", "kappa") else f"{value:z.1f}"


def _plain(text: str) -> str:
    """Names may come from a user's file, and must not drive the terminal or break the table."""
    return "".join(c if c.isprintable() else " " for c in text).replace("|", "\\|")
