"""Best-worst scaling (Louviere et al. 2015): what judges are shown, and what their answers mean."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import OposumError
from ...training.label_tables import read_table
from ..tables import Row, Table

CRITERIA = ("informativeness", "polarity", "coherence", "redundancy")
PLACES = ("a", "b", "c")


class Judgment(NamedTuple):
    criterion: str
    shown: tuple[str, ...]
    best: str
    worst: str


def triplets(summaries: Mapping[str, Mapping[str, str]]) -> Iterator[dict[str, str]]:
    """Rows to be judged: each three of a product's systems, in a shuffled order, by criterion."""
    shuffler = random.Random(0)
    for product, texts in summaries.items():
        if len(texts) < len(PLACES):
            raise OposumError(f"{product!r} has {len(texts)} summaries; a triplet needs three.")
        for systems in combinations(sorted(texts), len(PLACES)):
            placed = dict(zip(PLACES, shuffler.sample(systems, len(PLACES)), strict=True))
            for criterion in CRITERIA:
                yield {
                    "product": product,
                    "criterion": criterion,
                    **{f"summary_{place}": texts[system] for place, system in placed.items()},
                    "best": "",
                    "worst": "",
                    **{f"system_{place}": system for place, system in placed.items()},
                }


def read_system_summaries(path: Path) -> dict[str, dict[str, str]]:
    """From a table of `product`, `system` and `summary`."""
    summaries: dict[str, dict[str, str]] = defaultdict(dict)
    if not (table := read_table(path)).rows:
        raise OposumError(f"{path} holds no summary.")
    columns = map(table.cells, ("product", "system", "summary"))
    for row, product, system, text in zip(table.rows, *columns, strict=True):
        if system in summaries[product]:
            problem = f"This is a second summary of {product!r} by {system!r}."
            raise table.error(row, table.column("summary"), problem)
        summaries[product][system] = text
    return summaries


def read_judgments(path: Path) -> list[Judgment]:
    """From the rows of `triplets`, with `best` and `worst` each a, b or c."""
    if not (table := read_table(path)).rows:
        raise OposumError(f"{path} holds no judgment.")
    answers = (map(str.lower, table.cells(name)) for name in ("criterion", "best", "worst"))
    placed = (table.cells(f"system {place}") for place in PLACES)
    judgments = []
    for row, criterion, best, worst, *systems in zip(table.rows, *answers, *placed, strict=True):
        if best == worst or not {best, worst} <= set(PLACES) or not all(systems):
            raise OposumError(
                f"{path.name}: Row {row.number} needs three systems, and two different ones of "
                "a, b and c as its best and worst."
            )
        shown = dict(zip(PLACES, systems, strict=True))
        judgments.append(Judgment(criterion, tuple(systems), shown[best], shown[worst]))
    return judgments


def best_worst_tables(judgments: Iterable[Judgment]) -> Iterator[Table]:
    """For each criterion, the share of its showings in which a system was best less worst."""
    outcomes: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for criterion, shown, best, worst in judgments:
        for system in shown:
            outcomes[criterion][system].append((system == best) - (system == worst))
    for criterion, by_system in outcomes.items():
        systems = sorted(by_system)
        p_values = _tukey([by_system[system] for system in systems])
        rows = [
            Row(
                system,
                {
                    "score": 100 * float(np.mean(by_system[system])),
                    **{f"p, {other}": p for other, p in zip(systems, row, strict=True)},
                },
            )
            for system, row in zip(systems, p_values, strict=True)
        ]
        yield Table(criterion, rows, "p: Tukey's HSD test of the difference between two systems.")


def _tukey(groups: list[list[int]]) -> list[list[float | None]]:
    from scipy.stats import tukey_hsd

    if min(map(len, groups)) < 2 or not any(map(np.ptp, groups)):  # no variance to test against
        return [[None] * len(groups)] * len(groups)
    return tukey_hsd(*groups).pvalue.tolist()
