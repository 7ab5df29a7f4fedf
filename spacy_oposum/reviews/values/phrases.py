"""What the reader knows of names and wording, from the files beside this one."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml


def _load(name: str) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(Path(__file__).with_name(name).read_bytes(), loader)


PHRASES, MEANINGS, ROLES = map(_load, ["phrases.yml", "words.yml", "roles.yml"])
WORDS = {key: frozenset(words.split()) for key, words in PHRASES["lists"].items()}


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(PHRASES['patterns'][key].splitlines())})(?!\w)", re.I)
