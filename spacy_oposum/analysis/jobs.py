"""The units of work: some reviews are scored, and once the points are known, counted.

Both are safe to run again, as a cluster does when it loses a worker.
"""

from pathlib import Path
from random import Random
from typing import NamedTuple

from spacy.util import minibatch

from ..findings.counting import Counted, Counting
from ..findings.table import Index, Part, write_part
from ..report.embedded import MAX_REVIEWS, review_elements
from ..report.opinions_csv import compressed_rows
from ..reviews.collection import Reviews
from ..reviews.partitions import Batch
from ..summary.candidates import CANDIDATES
from .scoring import SavedScorer, Scorer

_BATCH_CHARS = 100_000
_MAX_BATCH_REVIEWS = 1000
# Small jobs keep workers evenly busy and progress moving; large ones mean fewer results to merge.
_JOBS_WANTED = 64
_MAX_JOB_BATCHES = 8
_QUOTES_BYTES = 400_000_000
_FEWEST_CANDIDATES = 5


class Job(NamedTuple):
    reviews: Batch
    batch_size: int
    path: Path  # of its part of the table


class Result(NamedTuple):
    """Of counting a part."""

    counted: Counted
    csv: bytes  # its lines of opinions.csv, compressed
    page: str  # its reviews in report.html


def plan_jobs(reviews: Reviews, folder: Path) -> list[Job]:
    """A score's last bits depend on its batch, so batches ignore how the input was split."""
    batch = min(max(int(_BATCH_CHARS / reviews.mean_chars), 1), _MAX_BATCH_REVIEWS)
    batches = min(max(len(reviews) // batch // _JOBS_WANTED, 1), _MAX_JOB_BATCHES)
    return [
        Job(some, batch, folder / f"opinions-{index}.arrow")
        for index, some in enumerate(reviews.batches(batch * batches))
    ]


def candidates_cap(reviews: Reviews, aspects: int) -> int:
    """Fewer candidate quotes where those of all the products would not fit in memory together."""
    # Measured on hotel and headphone reviews: opinions a review, and bytes for each thing kept.
    opinions = max(reviews.mean_chars / 110, 1)
    candidate_bytes, review_bytes = 900, reviews.mean_chars + 400
    for cap in range(CANDIDATES, _FEWEST_CANDIDATES, -1):
        most = 2 * aspects * cap
        needed = sum(
            min(size * opinions, most) * candidate_bytes + min(size, most) * review_bytes
            for size in reviews.product_sizes.values()
        )
        if needed <= _QUOTES_BYTES:
            return cap
    return _FEWEST_CANDIDATES


def score_job(job: Job, *, scorer: Scorer | SavedScorer, aspects: list[str]) -> Index:
    batches = map(scorer.scored, minibatch(job.reviews.read(), job.batch_size))
    return write_part(job.path, batches, aspects)


def count_job(part: Part, *, counting: Counting, total: int, with_page: bool) -> Result:
    reviews, subjects = list(counting.read(part)), counting.subjects
    room = min(total, MAX_REVIEWS) if with_page else 0
    share = part.places.stop * room // total - part.places.start * room // total
    # At random: every tenth review might be of one product, in an export that takes turns.
    drawn = sorted(Random(part.places.start).sample(range(len(reviews)), share))
    return Result(
        counting.count(part, reviews),
        compressed_rows(reviews, {point.id: point.label for point in subjects.points}),
        review_elements([reviews[place] for place in drawn], subjects.aspects),
    )
