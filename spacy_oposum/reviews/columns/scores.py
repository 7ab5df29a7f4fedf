"""How well a column fits a role: points for what its name means, and for its values."""

from collections.abc import Callable, Iterable

from ..values.phrases import ROLES
from ..values.profiles import Profile

ENOUGH = 4.0  # to take a role
DOUBTFUL = 2.0  # to be named in a note, if no column takes it
_CLEAR_LEAD = 1.0  # over the next column
NEVER = -100.0

Score = Callable[[Profile], float]


def name_points(column: Profile, role: str) -> float:
    """As `roles.yml` gives them."""
    kinds, extras = ROLES[role].get("kind", {}), ROLES[role].get("extra", {})
    points = max((kinds.get(key, 0) for key in column.meaning), default=0)
    points += sum(extras.get(key, 0) for key in column.meaning)
    return points if column.meaning.isdisjoint(ROLES[role]["never"]) else NEVER


def leaders(columns: Iterable[Profile], score: Score, least: float = ENOUGH) -> list[Profile]:
    """The best column, if it has enough points, and then those that it does not clearly lead."""
    scored = sorted(((score(column), column) for column in columns), key=lambda pair: -pair[0])
    return [c for points, c in scored if points >= least and points > scored[0][0] - _CLEAR_LEAD]
