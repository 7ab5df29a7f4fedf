"""Reviews labelled with categories and signs, and with requests: `labelled/` and `requests/`."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import yaml

from ...training.files import open_corpus

SIGNS = {"+": ("positive",), "-": ("negative",), "mixed": ("positive", "negative"), "0": ()}
SCORED_SETS = (
    "hotels_reviews neighbourhoods books restaurants restaurants_edited groceries_reviews laptops "
    "phones clothing online_courses_reviews"
).split()
# Each also exists as "hotels.es" and so on, machine-translated, and uses its English scheme.
TRANSLATED_SETS = ("groceries", "hotels", "laptops", "online_courses", "phones")
TRANSLATIONS = ("es", "fr", "de", "nl")


class Label(NamedTuple):
    category: str | None
    sign: str
    target: str | None
    expression: str | None


class LabelledText(NamedTuple):
    text: str
    labels: list[Label]
    unjudged: list[str]  # categories that no annotator looked for
    review: str | None


class SchemeAspect(NamedTuple):
    pattern: re.Pattern[str]  # found in each category that belongs to the aspect
    seeds: list[str]


def read_labelled_set(data: Path, name: str, split: str) -> list[LabelledText]:
    """A translated set's categories are spelled as its English set spells them."""
    records = _read_records(data, name, split)
    english, _, language = name.partition(".")
    if language:
        known = {x.category for r in _read_records(data, english, "train") for x in r.labels}
        spellings = {_plain(category): category for category in known}
        for record in records:
            record.labels[:] = [
                label._replace(category=spellings.get(_plain(label.category), label.category))
                for label in record.labels
            ]
    return records


def _plain(category: str | None) -> str:
    return (category or "").lower().replace("#", " ")


def _read_records(data: Path, name: str, split: str) -> list[LabelledText]:
    with open_corpus(data / "labelled" / f"{name}-{split}.jsonl.gz") as file:
        return [
            LabelledText(
                row["text"],
                [Label(*map(opinion.get, Label._fields)) for opinion in row["opinions"]],
                row.get("unjudged", []),
                row["review"],
            )
            for row in map(json.loads, file)
        ]


def read_schemes(data: Path) -> dict[str, dict[str, SchemeAspect]]:
    with open_corpus(data / "labelled" / "schemes.yml") as file:
        return {
            name: {
                aspect: SchemeAspect(re.compile(pattern, re.IGNORECASE), seeds)
                for aspect, (pattern, seeds) in scheme.items()
            }
            for name, scheme in yaml.safe_load(file).items()
        }


def read_requests(data: Path, split: str) -> list[tuple[str, bool]]:
    with open_corpus(data / "requests" / f"software-{split}.jsonl.gz") as file:
        return [(row["text"], bool(row["request"])) for row in map(json.loads, file)]
