"""What the roles share. Each gives its best candidates; more than one is a tie, for the user."""

import re
from collections.abc import Callable
from typing import Any

from ..values.profiles import Profile

PERSONAL_NAME = re.compile(r"[^\W\d]+(?:[ .'-]+[^\W\d]+){0,2}\.?")
# Of two columns that could be the text, the longer is taken only if it is this much longer.
CLEARLY_LONGER = 2.0


def best(candidates: list[Profile], rank: Callable[[Profile], Any]) -> list[Profile]:
    top = max(map(rank, candidates), default=None)
    return [profile for profile in candidates if rank(profile) == top]
