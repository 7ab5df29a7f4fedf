"""The unit of work: some reviews in, their tallies and their rows of opinions.csv out."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spacy.util import minibatch

from ..findings.themes import UnassignedSample
from ..report import csv_rows
from ..reviews.collection import Reviews
from ..reviews.staging import Stretch
from ..summary.records import Source
from ..summary.tally import CANDIDATES, Tally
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
    rows_path: Path


class Findings:
    """All that is kept of some reviews."""

    def __init__(self, cap: int) -> None:
        self.tallies: dict[str | None, Tally] = defaultdict(partial(Tally, cap))
        self.unassigned = UnassignedSample()

    def merge(self, other: "Findings") -> None:
        for product, tally in other.tallies.items():
            self.tallies[product].merge(tally)
        self.unassigned.merge(other.unassigned)


def plan_jobs(reviews: Reviews, folder: Path) -> list[Job]:
    """A score's last bits depend on its batch, so batches ignore how the input was split."""
    batch = min(max(int(_BATCH_CHARS / reviews.mean_chars), 1), _MAX_BATCH_REVIEWS)
    batches = min(max(len(reviews) // batch // _JOBS_WANTED, 1), _MAX_JOB_BATCHES)
    stretches = enumerate(reviews.stretches(batch * batches))
    return [Job(stretch, batch, folder / f"rows-{index}.csv") for index, stretch in stretches]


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


def run_job(job: Job, *, scorer: Scorer | SavedScorer, cap: int) -> Findings:
    """Safe to run again, as a cluster does when it loses a worker."""
    findings = Findings(cap)
    with job.rows_path.open("w", encoding="utf-8", newline="") as rows:
        for reviews in minibatch(job.reviews.read(), job.batch_size):
            for review, opinions in zip(reviews, scorer.score(reviews), strict=True):
                source = Source(
                    review.number, review.text, review.stars, review.month, review.file, review.row
                )
                findings.tallies[review.product].add(source, opinions)
                findings.unassigned.add(source, opinions)
                rows.write(csv_rows(review.product, source, opinions))
    return findings
