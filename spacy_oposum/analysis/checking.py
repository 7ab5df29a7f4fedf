"""Draws reviews for a person to check, and sets the checked ones against the pipeline's counts."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ..codebook import Codebook, Entry
from ..errors import OposumError
from ..findings.corrected import Checked, CheckedPoint, corrected_share, corrected_shares
from ..findings.matching import Assigner
from ..findings.mentions import Mentions
from ..reviews.collection import Reviews
from ..reviews.records import Review
from ..summary.records import COMPLAINT, PRAISE, ScoredReview
from ..training.sheets.cells import FILE, ROW, TEXT, fingerprint
from ..training.sheets.points import PointLabels, point_labels
from ..training.sheets.reading import Labels, Sheet
from ..training.teaching import taught_reviews
from .scoring import Scorer

CHECKED_POINTS = 10
_COUNTED_REVIEWS = 10_000  # enough to rank the complaints
_SAME_EXPORT = "Pass the export and the reading flags that `sample` was given."
_WHOLE_NUMBER = re.compile(r"(\d{1,12}|\d{1,3}(?:[,.'’\s]\d{3}){1,3})(?:[.,]00?)?")  # in any locale


def drawable(reviews: Reviews, scorer: Scorer) -> tuple[np.ndarray, np.ndarray]:
    """For each review: whether it repeats no other product's, and whether it taught nothing."""
    taught = taught_reviews(scorer.nlp)
    pairs = [(r.repeat_of is None, not (taught and fingerprint(r.text) in taught)) for r in reviews]
    distinct, untaught = np.array(pairs).T
    return distinct, untaught


def draw_reviews(reviews: Reviews, allowed: np.ndarray, size: int, seed: int) -> list[Review]:
    """In random order too, so that the first rows alone are also a fair sample."""
    pool = np.flatnonzero(allowed).tolist()
    if not pool:
        raise OposumError("Every one of these reviews taught the pipeline, so none can check it.")
    places = dict.fromkeys(random.Random(seed).sample(pool, min(size, len(pool))))
    drawn = {place: review for place, review in enumerate(reviews) if place in places}
    return [drawn[place] for place in places]


def points_made(assigner: Assigner, reviews: Sequence[ScoredReview]) -> list[set[str]]:
    return [{id for ids in clauses for id in ids} for clauses in assigner.assign(reviews)]


def largest_complaints(
    reviews: Reviews, scorer: Scorer, codebook: Codebook, assigner: Assigner
) -> list[Entry]:
    """Not by the drawn reviews, where the largest would be those that the draw had inflated."""
    counts: Counter[str] = Counter()
    sample = reviews.sample(_COUNTED_REVIEWS)
    for batch in minibatch((review for review in sample if review.repeat_of is None), 1000):
        counts.update(id for ids in points_made(assigner, scorer.scored(batch)) for id in ids)
    complaints = [point for point in codebook.shown if point.kind == COMPLAINT]
    return sorted(complaints, key=lambda point: -counts[point.id])[:CHECKED_POINTS]


class Check(NamedTuple):
    """A sheet whose rows have been found among the reviews."""

    labels: Labels
    point_labels: PointLabels
    distinct: np.ndarray  # (reviews,): those that the shares are of, and that the rest index
    places: list[int]
    drawn_from: np.ndarray

    @property
    def notes(self) -> list[str]:
        return self.labels.notes + self.point_labels.notes

    def corrected(self, mentions: Mentions, say: Callable[[str], None]) -> Checked:
        aspects, signs, _ = self.labels
        points, said, _ = self.point_labels
        subjects, table = mentions.subjects, mentions.table[self.distinct].astype(bool)
        columns = [subjects.column[name, kind] for name in aspects for kind in (PRAISE, COMPLAINT)]
        counted = table[:, columns].toarray().reshape(table.shape[0], len(aspects), 2)
        made = table[:, [subjects.point_column[point.id] for point in points]].toarray()
        if np.array_equal(counted[self.places], signs) and np.array_equal(made[self.places], said):
            say("The sheet agrees with the pipeline in every cell. Were its corrections saved?")
        checked_points = [
            CheckedPoint(
                p.id, p.label, *corrected_share(ours, self.places, theirs, self.drawn_from)
            )
            for p, ours, theirs in zip(points, made.T, said.T, strict=True)
        ]
        checked = corrected_shares(aspects, counted, self.places, signs, self.drawn_from)
        return checked._replace(points=checked_points)


def match_sheet(
    sheet: Sheet, reviews: Reviews, scorer: Scorer, codebook: Codebook | None = None
) -> Check:
    """A review is known by its row and its text, so that the export may be renamed."""
    labels, points = sheet.labels(scorer.aspects.labels), point_labels(sheet, codebook)
    numbers = _row_numbers(sheet)
    candidates: dict[int, list[tuple[int, Review]]] = defaultdict(list)
    wanted = set(numbers)
    for place, review in enumerate(reviews):
        if review.row in wanted:
            candidates[review.row].append((place, review))

    taught = taught_reviews(scorer.nlp)
    seen: dict[int, int] = {}  # the sheet's row for each place
    row_column, text_column = sheet.column(ROW), sheet.column(TEXT)
    files, texts = sheet.cells(FILE), sheet.cells(TEXT)
    for row, file, number, text in zip(sheet.rows, files, numbers, texts, strict=True):
        if fingerprint(text) in taught:
            problem = (
                "This review taught the pipeline, so it cannot check it. "
                "Draw a new sheet with `sample --pipeline`, which leaves such reviews out."
            )
            raise sheet.error(row, text_column, problem)
        if not candidates[number]:
            problem = f"The export has no analysed review in row {number}. {_SAME_EXPORT}"
            raise sheet.error(row, row_column, problem)
        same = [(r.file != file, p) for p, r in candidates[number] if sheet.shows(text, r.text)]
        if not same:
            problem = f"This text no longer matches row {number} of the export. {_SAME_EXPORT}"
            raise sheet.error(row, text_column, problem)
        if (earlier := seen.setdefault(min(same)[1], row.number)) != row.number:
            raise sheet.error(row, row_column, f"The sheet's row {earlier} has this review too.")
    distinct, untaught = drawable(reviews, scorer)
    # A checked copy stands for its original, which then does not count as well.
    copied = {r.repeat_of for each in candidates.values() for place, r in each if place in seen}
    if copied - {None}:
        distinct &= np.array([review.number not in copied for review in reviews])
    distinct[list(seen)] = untaught[list(seen)] = True
    places = (distinct.cumsum() - 1)[list(seen)].tolist()
    return Check(labels, points, distinct, places, untaught[distinct])


def _row_numbers(sheet: Sheet) -> list[int]:
    numbers = []
    for row, cell in zip(sheet.rows, sheet.cells(ROW), strict=True):
        if not (whole := _WHOLE_NUMBER.fullmatch(cell)):
            raise sheet.error(row, sheet.column(ROW), f"{cell[:60]!r} is not a row's number.")
        numbers.append(int(re.sub(r"\D", "", whole[1])))
    return numbers
