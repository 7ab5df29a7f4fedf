"""What no shipped weights may learn from: the coded test domains, and the tests' own sentences."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from spacy_oposum.evaluation.corpora.coded import coded_domains
from spacy_oposum.evaluation.corpora.rated import RatedReview, read_rated

CASES = Path(__file__).parents[1] / "tests/components/cases.yml"
_SENTENCE_END = re.compile(r"[.!?\n]")
# In letters. Shorter reviews and sentences, as "Would not recommend", recur by chance too.
_SHORTEST_REVIEW, _SHORTEST_SENTENCE = 20, 40


def is_held_out(text: str, data: Path) -> bool:
    return holds_case(text) or not _test_texts(data).isdisjoint(_spellings(text))


def holds_case(text: str) -> bool:
    """Whether it is, or has as a sentence, one of the cases that the tests score."""
    return not _cases().isdisjoint(_spellings(text))


def training_reviews(data: Path, name: str) -> Iterator[RatedReview]:
    """A collection of rated reviews, less those that a coded test domain was drawn from."""
    for review in read_rated(data, name):
        if not (is_held_out(review.text, data) or holds_case(review.title)):
            yield review


@cache
def _cases() -> set[str]:
    kinds = yaml.safe_load(CASES.read_text(encoding="utf-8")).values()
    lines = [line for kind in kinds for line in kind["lines"].splitlines()]
    return {each for line in lines for each in _spellings(line.partition("=>")[0]) if each}


@cache
def _test_texts(data: Path) -> set[str]:
    texts = set()
    for domain in coded_domains(data, "test", english=None):
        for review in domain.reviews:
            whole, *sentences = _spellings(review.text)
            texts.update([whole] * (len(whole) >= _SHORTEST_REVIEW))
            texts.update(each for each in sentences if len(each) >= _SHORTEST_SENTENCE)
    return texts


def _spellings(text: str) -> list[str]:
    """The letters of the text and of each sentence: sources space and punctuate differently."""
    sentences = [re.sub(r"\W", "", each) for each in _SENTENCE_END.split(text.lower())]
    return ["".join(sentences), *sentences]
