"""Draws reviews for a person to check, and sets the checked ones against the pipeline's counts."""

import random
import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..errors import OposumError
from ..findings.corrected import Checked, corrected_shares
from ..findings.mentions import Mentions
from ..reviews.collection import Reviews
from ..reviews.records import Review
from ..summary.records import COMPLAINT, PRAISE
from ..training.sheets.cells import FILE, ROW, TEXT, fingerprint
from ..training.sheets.reading import Labels, Sheet
from ..training.teaching import taught_reviews
from .scoring import Scorer

_SAME_EXPORT = "Pass the export and the reading flags that `sample` was given."
_WHOLE_NUMBER = re.compile(r"(\d{1,12}|\d{1,3}(?:[,.'’\s]\d{3}){1,3})(?:[.,]00?)?")  # in any locale


def untaught(reviews: Reviews, scorer: Scorer) -> np.ndarray:
    """(reviews,): whether each may check this pipeline."""
    if taught := taught_reviews(scorer.nlp):
        return np.array([fingerprint(review.text) not in taught for review in reviews])
    return np.ones(len(reviews), bool)


def draw_reviews(reviews: Reviews, allowed: np.ndarray, size: int, seed: int) -> list[Review]:
    """In random order too, so that the first rows alone are also a fair sample."""
    pool = np.flatnonzero(allowed).tolist()
    if not pool:
        raise OposumError("Every one of these reviews taught the pipeline, so none can check it.")
    places = dict.fromkeys(random.Random(seed).sample(pool, min(size, len(pool))))
    drawn = {place: review for place, review in enumerate(reviews) if place in places}
    return [drawn[place] for place in places]


class Check(NamedTuple):
    """A sheet whose rows have been found among the reviews."""

    labels: Labels
    places: list[int]
    drawn_from: np.ndarray

    def against(self, mentions: Mentions, say: Callable[[str], None]) -> Checked:
        aspects, said, _ = self.labels
        columns = [mentions.subjects.column[a, k] for a in aspects for k in (PRAISE, COMPLAINT)]
        counted = mentions.table[:, columns].astype(bool).toarray().reshape(-1, len(aspects), 2)
        if np.array_equal(counted[self.places], said):
            say("The sheet agrees with the pipeline in every cell. Were its corrections saved?")
        return corrected_shares(aspects, counted, self.places, said, self.drawn_from)


def match_sheet(sheet: Sheet, reviews: Reviews, scorer: Scorer) -> Check:
    """A review is known by its row and its text, so that the export may be renamed."""
    labels = sheet.labels(scorer.aspects.labels)
    numbers = _row_numbers(sheet)
    candidates: dict[int, list[tuple[int, Review]]] = defaultdict(list)
    wanted = set(numbers)
    for place, review in enumerate(reviews):
        if review.row in wanted:
            candidates[review.row].append((place, review))

    taught = taught_reviews(scorer.nlp)
    seen: dict[int, int] = {}  # the sheet's row for each place
    row_column, text_column = sheet.column(ROW), sheet.column(TEXT)
    marks = map(fingerprint, sheet.cells(TEXT))
    for row, file, number, mark in zip(sheet.rows, sheet.cells(FILE), numbers, marks, strict=True):
        if mark in taught:
            problem = (
                "This review taught the pipeline, so it cannot check it. "
                "Draw a new sheet with `sample --pipeline`, which leaves such reviews out."
            )
            raise sheet.error(row, text_column, problem)
        if not candidates[number]:
            problem = f"The export has no analysed review in row {number}. {_SAME_EXPORT}"
            raise sheet.error(row, row_column, problem)
        same = [(r.file != file, p) for p, r in candidates[number] if fingerprint(r.text) == mark]
        if not same:
            problem = f"This text no longer matches row {number} of the export. {_SAME_EXPORT}"
            raise sheet.error(row, text_column, problem)
        if (earlier := seen.setdefault(min(same)[1], row.number)) != row.number:
            raise sheet.error(row, row_column, f"The sheet's row {earlier} has this review too.")
    return Check(labels, list(seen), untaught(reviews, scorer))


def _row_numbers(sheet: Sheet) -> list[int]:
    numbers = []
    for row, cell in zip(sheet.rows, sheet.cells(ROW), strict=True):
        if not (whole := _WHOLE_NUMBER.fullmatch(cell)):
            raise sheet.error(row, sheet.column(ROW), f"{cell[:60]!r} is not a row's number.")
        numbers.append(int(re.sub(r"\D", "", whole[1])))
    return numbers
