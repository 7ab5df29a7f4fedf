"""Collections of rated reviews: `reviews/NAME.jsonl.gz` in the corpora folder."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...training.files import open_corpus

# The collection that stands in for each OPOSUM domain where its `.trn` file is not at hand.
STAND_INS = {
    "bags_and_cases": "mixed",
    "bluetooth": "bluetooth",
    "boots": "shoes",
    "keyboards": "keyboards",
    "tv": "electronics",
    "vacuums": "vacuums",
}


class RatedReview(NamedTuple):
    product: str
    rating: float
    text: str
    title: str


def rated_path(data: Path, name: str) -> Path:
    return data / "reviews" / f"{name}.jsonl.gz"


def read_rated(data: Path, name: str) -> Iterator[RatedReview]:
    with open_corpus(rated_path(data, name)) as file:
        for row in map(json.loads, file):
            yield RatedReview(row["product"], row["rating"], row["text"], row.get("title") or "")
