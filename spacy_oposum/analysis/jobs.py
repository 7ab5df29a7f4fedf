"""The units of work: some reviews are scored, and once the points are known, given theirs.

Both are safe to run again, as a cluster does when it loses a worker.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, pairwise, starmap
from pathlib import Path
from random import Random
from typing import IO, NamedTuple
from uuid import uuid4

from spacy.util import minibatch

from ..findings.mentions import Row, Subjects
from ..findings.points import NO_POINT, PointFinder, lot_of
from ..findings.spool import read_batches, write_batch
from ..report import csv_rows
from ..report.embedded import MAX_REVIEWS, PageReview, review_elements
from ..reviews.collection import Reviews
from ..reviews.records import Review
from ..reviews.staging import Stretch
from ..summary.records import Opinion, ScoredReview, Source
from ..summary.tally import CANDIDATES, Tally
from .kept import KeptColumns
from .outputs import page_part
from .scoring import SavedScorer, Scorer

_BATCH_CHARS = 100_000
_MAX_BATCH_REVIEWS = 1000
# Small jobs keep workers evenly busy and progress moving; large ones mean fewer tallies to merge.
_JOBS_WANTED = 64
_MAX_JOB_BATCHES = 32
_QUOTES_BYTES = 800_000_000
_FEWEST_CANDIDATES = 5


class Job(NamedTuple):
    reviews: Stretch
    batch_size: int
    scored_path: Path
    rows_path: Path
    on_page: range  # its share of the places that report.html has for reviews

    def read_scored(self) -> Iterator[list[ScoredReview]]:
        """In batches, from when `score_job` has run until the outputs are published."""
        with self.scored_path.open("rb") as file:
            yield from read_batches(file)


class Scores:
    """All that is kept in memory of some scored reviews."""

    def __init__(self, cap: int) -> None:
        self.tallies: dict[str | None, Tally] = defaultdict(partial(Tally, cap))
        self.sample: list[ScoredReview] = []  # to find the points on

    def merge(self, other: "Scores") -> None:
        for product, tally in other.tallies.items():
            self.tallies[product].merge(tally)
        self.sample += other.sample


def plan_jobs(reviews: Reviews, folder: Path) -> list[Job]:
    """A score's last bits depend on its batch, so batches ignore how the input was split."""
    batch = min(max(int(_BATCH_CHARS / reviews.mean_chars), 1), _MAX_BATCH_REVIEWS)
    batches = min(max(len(reviews) // batch // _JOBS_WANTED, 1), _MAX_JOB_BATCHES)
    stretches = list(reviews.stretches(batch * batches))
    room, ends = min(len(reviews), MAX_REVIEWS), accumulate(s.size for s in stretches)
    shares = starmap(range, pairwise([0, *(end * room // len(reviews) for end in ends)]))
    return [
        Job(stretch, batch, folder / f"scored-{index}", folder / f"rows-{index}.csv", share)
        for index, (stretch, share) in enumerate(zip(stretches, shares, strict=True))
    ]


def candidates_cap(reviews: Reviews, aspects: int) -> int:
    """Fewer candidate quotes where those of all the products would not fit in memory together."""
    # Measured on hotel and headphone reviews: opinions a review, and bytes for each thing kept.
    opinions = max(reviews.mean_chars / 110, 1)
    candidate_bytes, review_bytes = 450, 2.2 * reviews.mean_chars + 500
    for cap in range(CANDIDATES, _FEWEST_CANDIDATES, -1):
        most = 2 * aspects * cap
        needed = sum(
            min(size * opinions, most) * candidate_bytes + min(size, most) * review_bytes
            for size in reviews.product_sizes.values()
        )
        if needed <= _QUOTES_BYTES:
            return cap
    return _FEWEST_CANDIDATES


def score_job(
    job: Job, *, scorer: Scorer | SavedScorer, cap: int, rate: float, vectors: bool
) -> Scores:
    scores = Scores(cap)
    with _written_whole(job.scored_path) as file:
        for reviews in minibatch(job.reviews.read(), job.batch_size):
            batch = list(map(_scored, reviews, scorer.score(reviews)))
            for review in batch:
                scores.tallies[review.product].add(review.source, review.opinions)
            scores.sample += [review for review in batch if lot_of(review) < rate]
            write_batch(file, batch, vectors=vectors)
    return scores


def assign_job(
    job: Job, *, finder: PointFinder, subjects: Subjects, kept: KeptColumns, write: bool
) -> list[Row]:
    """The reviews' rows of mentions. With `write`, also their parts of the CSV and of the page."""
    ids = {NO_POINT: ""} | {place: point.id for place, point in enumerate(finder.points)}
    # Drawn by lot: every tenth review might be of one product, in an export that takes turns.
    drawn = set(Random(job.on_page.start).sample(range(job.reviews.size), len(job.on_page)))
    rows: list[Row] = []
    on_page = []
    with _written_whole(job.rows_path) as file:
        for batch in job.read_scored():
            for review, points in zip(batch, finder.assign(batch), strict=True):
                cells = kept.cells(review.kept)
                segments = cells[: len(kept.by)]
                if write:
                    named = [ids[point] for point in points]
                    lines = csv_rows(review.product, review.source, review.opinions, named, cells)
                    file.write(lines.encode())
                    if len(rows) in drawn:
                        on_page.append(PageReview(review, named, segments))
                rows.append(subjects.row(review, points, segments))
    with _written_whole(page_part(job.rows_path)) as file:
        file.write(review_elements(on_page, subjects.aspects).encode())
    return rows


def _scored(review: Review, opinions: list[Opinion]) -> ScoredReview:
    source = Source(review.number, review.text, review.stars, review.month, review.file, review.row)
    # The summarizer has done this too, but a "liked" column may have made praise of it again.
    opinions = [o.without_praise() if o.request else o for o in opinions]
    return ScoredReview(source, opinions, review.product, review.kept)


@contextmanager
def _written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A worker that was given up for lost may still be writing, beside the one that took over."""
    unfinished = path.with_name(f"{path.name}.{uuid4().hex}")
    with unfinished.open("wb") as file:
        yield file
    unfinished.replace(path)
