"""SPACE (Angelidis et al. 2021): hotels with general and per-aspect summaries, and seed words."""

import json
from pathlib import Path
from typing import NamedTuple

from ...seeds import Seeds
from ...training.files import open_corpus

ASPECTS = ("building", "cleanliness", "food", "location", "rooms", "service")


class Hotel(NamedTuple):
    name: str
    reviews: list[str]
    summaries: dict[str, list[str]]  # the references, under "general" and each aspect


def read_space(data: Path) -> list[Hotel]:
    with open_corpus(data / "space" / "hotels.json") as file:
        return [
            Hotel(
                hotel["entity_id"],
                [" ".join(review["sentences"]) for review in hotel["reviews"]],
                hotel["summaries"],
            )
            for hotel in json.load(file)
        ]


def read_space_seeds(data: Path) -> Seeds:
    seeds = {}
    for aspect in ASPECTS:
        with open_corpus(data / "space" / "seeds" / f"{aspect}.txt") as file:
            rows = (line.split() for line in file if line.strip())
            seeds[aspect] = {word: float(weight) for weight, word in rows}
    return seeds
