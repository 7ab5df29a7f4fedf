"""Reviews of many domains with model-written codebooks and model-labelled sentences: `coded/`."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ...codebook import Codebook, Entry
from ...seeds import Seeds, load_seeds
from ...summary.records import COMPLAINT, PRAISE, REQUEST
from ...training.files import open_corpus
from ...yaml_files import read_yaml

# Training domains on which settings are chosen. No shipped weights learn from them.
DEV_DOMAINS = (
    "car_rental",
    "dating_app",
    "employers",
    "internet_or_mobile_provider",
    "meal_kits",
    "video_doorbells",
)
_MARKS = {"-": COMPLAINT, "+": PRAISE, "?": REQUEST}


class Code(NamedTuple):
    kind: str
    aspect: str  # or "general"
    point: str | None


class CodedSentence(NamedTuple):
    start: int
    end: int
    codes: list[Code]  # none where it holds no opinion


class CodedReview(NamedTuple):
    text: str
    rating: float | None
    date: str | None
    product: str | None
    sentences: list[CodedSentence] | None  # None where the review was not coded


class CodedDomain:
    def __init__(self, data: Path, name: str):
        self.name = name
        self.language = name.partition(".")[2] or "en"
        self._folder = data / "coded"

    @property
    def seeds(self) -> Seeds:
        return load_seeds({key: each["seeds"] for key, each in self._written["aspects"].items()})

    @property
    def aspect_names(self) -> dict[str, str]:
        return {key: each["name"] for key, each in self._written["aspects"].items()}

    @cached_property
    def codebook(self) -> Codebook:
        """Each point's name as its label, with what it means, and no examples."""
        points = {
            key: Entry(key, each["kind"], each["name"], each["aspect"], means=each["means"])
            for key, each in self._written["points"].items()
        }
        return Codebook(points, self.seeds, self._written["about"])

    @cached_property
    def reviews(self) -> list[CodedReview]:
        with open_corpus(self._folder / f"{self.name}.jsonl.gz") as file:
            return [self._review(json.loads(line)) for line in file]

    @cached_property
    def _written(self) -> dict[str, Any]:
        return read_yaml(self._folder / f"{self.name}.yml")

    def _review(self, row: dict[str, Any]) -> CodedReview:
        sentences = None
        if "sentences" in row:
            sentences = [CodedSentence(a, b, [*map(self._code, c)]) for a, b, c in row["sentences"]]
        rating, date, product = row.get("rating"), row.get("date"), row.get("product")
        return CodedReview(row["text"], rating, date, product, sentences)

    def _code(self, code: str) -> Code:
        if point := self.codebook.points.get(code):
            return Code(point.kind, str(point.aspect), code)
        return Code(_MARKS[code[-1]], code[:-1], None)


def coded_domains(data: Path, split: str, *, english: bool | None = True) -> list[CodedDomain]:
    """split: "train" (without the dev domains), "dev" or "test". english: None for any language."""
    splits = {
        name: "dev" if name in DEV_DOMAINS else source["split"]
        for name, source in read_yaml(data / "coded" / "sources.yml").items()
    }
    domains = (CodedDomain(data, name) for name in splits if splits[name] == split)
    return [domain for domain in domains if english in (None, domain.language == "en")]
