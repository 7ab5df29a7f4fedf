"""What a column's values say about it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from statistics import fmean

from .contacts import mask_contacts
from .dates import parse_date
from .names import is_opaque, meaning
from .phrases import WORDS, pattern
from .questions import is_question
from .ratings import Rating, parse_rating

_CODE = re.compile(r"(?=.*\d)[\w.:#/+=-]+|\S+@\S+|https?://\S+|[\[{]['\"{].*", re.S | re.A)
_NUMBER = re.compile(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?")
_PERSON = re.compile(r"[^\W\d]+(?:[ .'-]+[^\W\d]+){0,2}\.?")
_BETWEEN_OPTIONS = re.compile(r"\s*[;|\n]\s*|, (?=[^\Wa-z])")
_MIN_VALUES = 8  # fewer may all differ even if they come from a list


class Profile:
    """A column of the first records. `cells` has one entry a record, empty or not."""

    def __init__(self, name: str, cells: list[str]) -> None:
        self.name = name
        self.meaning = meaning(name)
        self.opaque = is_opaque(name)
        self.asks = is_question(name)
        self.cells = cells
        filled = [cell for cell in cells if cell]
        self.values = [cell[:1000] for cell in filled[:200]]
        self.variety = len(set(filled)) / (len(filled) or 1)  # 1 where no value repeats
        # Mean words a value. In scripts without spaces, three characters count as one.
        sizes = [len(v.split()) if _has_spaces(v) else len(v) / 3 for v in self.values]
        self.length = fmean(sizes or [0])
        self.is_number = self.share(_NUMBER.fullmatch) >= 0.8
        self.is_flag = self.share(lambda value: value.lower() in WORDS["states"], 30) == 1
        self._has_sentences = self.share(lambda value: value.endswith((".", "!", "。"))) >= 0.4

    def share(self, test: Callable[[str], object], size: int | None = None) -> float:
        """Of the values, or of the first `size`, that pass."""
        return fmean([bool(test(value)) for value in self.values[:size]] or [0])

    @cached_property
    def has_words(self) -> bool:
        """Holds words, as against numbers, dates, codes, links or yes and no."""
        return self.share(_has_words) >= 0.5 and not self.is_date

    @cached_property
    def is_prose(self) -> bool:
        """Holds phrases, as against people's and products' names, which are capitalized."""
        return self.has_words and self.length >= 2 and self.share(_is_phrase) >= 0.4

    @cached_property
    def is_free_text(self) -> bool:
        """Holds what people wrote, as against what they picked from a list."""
        varied = self.variety > 0.6 and len(self.values) >= _MIN_VALUES
        return self.is_prose and self.length >= 3 and (varied or self._has_sentences)

    @cached_property
    def is_choice(self) -> bool:
        """Holds a few short values, again and again."""
        counts = Counter(self.values)
        repeated = self.share(lambda value: counts[value] >= 3)
        return repeated >= 0.7 and self.length < 5 and not self._has_sentences

    @cached_property
    def is_multiple_choice(self) -> bool:
        """Holds the same options in ever new combinations."""
        ticked = [_BETWEEN_OPTIONS.split(value) for value in set(self.values)]
        options = Counter(option for each in ticked for option in each)
        shared = sum(count for count in options.values() if count > 1)
        combined = options.total() >= 1.3 * len(ticked) and shared >= 0.75 * options.total() > 0
        return combined and not self._has_sentences

    @cached_property
    def is_by_others(self) -> bool:
        """Reads like a vendor's replies, the staff's notes or contact details."""
        replies = self.share(pattern("by_vendor").search, 30)
        return self.is_contact or max(replies, self.staff_share) > 0.5

    @cached_property
    def staff_share(self) -> float:
        return self.share(pattern("by_staff").search, 30)

    @cached_property
    def is_contact(self) -> bool:
        return self.share(_is_contact, 30) > 0.5

    @cached_property
    def may_be_people(self) -> bool:
        return self.share(_PERSON.fullmatch) >= 0.8 and not self.is_prose

    @cached_property
    def is_date(self) -> bool:
        return self.length <= 10 and self.share(parse_date) >= 0.6

    @cached_property
    def is_code(self) -> bool:
        return self.share(_CODE.fullmatch) >= 0.8 and not self.is_number and not self.is_date

    @cached_property
    def ratings(self) -> list[Rating]:
        """Its values as ratings, if most of them can be."""
        found = [r for r in map(parse_rating, self.values) if r and r.value <= 100]
        return found if 2 * len(found) >= len(self.values) else []

    def pairs(self, other: "Profile") -> set[tuple[str, str]]:
        """The distinct pairs of values, of the records that fill both."""
        return {pair for pair in zip(self.cells, other.cells, strict=True) if all(pair)}

    def follows(self, other: "Profile") -> bool:
        """Whether records that share a value there also share one here."""
        return len(pairs := other.pairs(self)) == len({key for key, _ in pairs})

    def groups_like(self, other: "Profile") -> bool:
        return self.follows(other) and other.follows(self)


def _has_spaces(value: str) -> bool:
    return value.isascii() or max(value[:20]) < "\u0e00" or value.count(" ") * 8 > len(value)


def _is_phrase(value: str) -> bool:
    later = value.split()[1:]
    if value.upper() == value:  # shouted, or in a script without letter case
        return len(later) >= 3 or (len(value) >= 10 and not _has_spaces(value))
    return any(word.islower() for word in later) or len(value) > 60


def _is_contact(value: str) -> bool:
    masked = mask_contacts(value)
    return masked != value and sum(word[0].islower() for word in masked.split()) < 2


def _has_words(value: str) -> bool:
    if (rating := parse_rating(value)) and (rating.out_of or len(value.split()) <= 2):
        return False
    if value.isascii() and not any(character.isalpha() for character in value):
        return False
    return not _CODE.fullmatch(value) and value.lower() not in WORDS["states"]
