"""What a column's values say about it."""

import re
from collections.abc import Callable
from functools import cached_property
from statistics import fmean

from .dates import parse_date
from .names import is_opaque, name_words, word_set
from .questions import is_question
from .ratings import Rating, parse_rating

_CODE = re.compile(r"(?=.*\d)[\w.:#/+-]+|\S+@\S+|https?://\S+|[\[{]['\"{].*", re.S)
_NUMBER = re.compile(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?")
_VENDOR = re.compile(
    r"thanks? (?:you )?(?:so much |very much )?for (?:your|the|taking|sharing|reaching|letting)"
    r"|sorry to hear|we(?: are|'re) (?:so |very )?(?:sorry|glad|delighted)|we apologi[sz]e"
    r"|(?:contact|email) us\b|^dear ",
    re.I,
)
_TELLING_VALUES = 8  # fewer may all differ even if they come from a list
_STATES = word_set("true false yes no y n positive negative neutral pos neg male female")


class Profile:
    """A column of the first records. `cells` has one entry a record, empty or not."""

    def __init__(self, name: str, cells: list[str]) -> None:
        self.name = name
        self.words = name_words(name)
        self.opaque = is_opaque(name)
        self.asks = is_question(name)
        self.cells = cells
        self.values = [cell[:1000] for cell in cells if cell][:200]

    def share(self, test: Callable[[str], object]) -> float:
        return fmean(bool(test(value)) for value in self.values) if self.values else 0.0

    @cached_property
    def length(self) -> float:
        """Mean words a value. Six characters count as one, for scripts without spaces."""
        sizes = [len(v.split()) if v.isascii() else len(v) / 6 for v in self.values]
        return fmean(sizes) if sizes else 0.0

    @cached_property
    def variety(self) -> float:
        """Distinct values over values: 1 where none repeats."""
        filled = [cell for cell in self.cells if cell]
        return len(set(filled)) / len(filled) if filled else 0.0

    @cached_property
    def has_words(self) -> bool:
        """Holds words, as against numbers, dates, codes, links or yes and no."""
        return self.share(_has_words) >= 0.5 and not (self.length <= 10 and self.is_date)

    @cached_property
    def is_prose(self) -> bool:
        """Holds phrases, as against people's and products' names, which are capitalized."""
        phrases = self.share(lambda v: any(w.islower() for w in v.split()[1:]) or len(v) > 60)
        return self.has_words and self.length >= 2 and phrases >= 0.4

    @cached_property
    def is_free_text(self) -> bool:
        """Holds what people wrote, as against what they picked from a list."""
        varied = self.variety > 0.6 and len(self.values) >= _TELLING_VALUES
        sentences = self.share(lambda value: value.endswith((".", "!"))) >= 0.4
        return self.is_prose and self.length >= 3 and (varied or sentences)

    @cached_property
    def is_flag(self) -> bool:
        """Holds yes and no, and nothing else."""
        return self.share(lambda value: value.lower() in _STATES) == 1

    @cached_property
    def is_vendor(self) -> bool:
        return self.share(_VENDOR.search) > 0.5

    @cached_property
    def is_date(self) -> bool:
        return self.share(parse_date) >= 0.6

    @cached_property
    def is_number(self) -> bool:
        return self.share(_NUMBER.fullmatch) >= 0.8

    @cached_property
    def is_code(self) -> bool:
        return self.share(_CODE.fullmatch) >= 0.8 and not self.is_number and not self.is_date

    @cached_property
    def ratings(self) -> list[Rating]:
        """Its values as ratings, if most of them can be."""
        found = [r for r in map(parse_rating, self.values) if r and r.value <= 100]
        return found if 2 * len(found) >= len(self.values) else []

    def follows(self, other: "Profile") -> bool:
        """Whether records that share a value there also share one here."""
        pairs = {pair for pair in zip(other.cells, self.cells, strict=True) if all(pair)}
        return len(pairs) == len({key for key, _ in pairs})

    def groups_like(self, other: "Profile") -> bool:
        """Whether two records share a value here exactly when they share one there."""
        pairs = set(zip(self.cells, other.cells, strict=True))
        return len(pairs) == len(set(self.cells)) == len(set(other.cells))


def _has_words(value: str) -> bool:
    if (rating := parse_rating(value)) and (rating.out_of or len(value.split()) <= 2):
        return False
    if value.isascii() and not any(character.isalpha() for character in value):
        return False
    return not _CODE.fullmatch(value) and value.lower() not in _STATES
