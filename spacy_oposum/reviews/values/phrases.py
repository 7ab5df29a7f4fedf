"""What the reader knows of names and wording, from the files beside this one."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import yaml


def _load(name: str) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(Path(__file__).with_name(name).read_bytes(), loader)


def fold(text: str) -> str:
    """In lower case and without accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))


PHRASES, ROLES = _load("phrases.yml"), _load("roles.yml")
MEANINGS: dict[str, frozenset[str]] = {}
for _key, _words in _load("words.yml").items():
    MEANINGS |= {word: MEANINGS.get(word, frozenset()) | {_key} for word in fold(_words).split()}
WORDS = {key: frozenset(words.split()) for key, words in PHRASES["lists"].items()}


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(PHRASES['patterns'][key].splitlines())})(?!\w)", re.I)
