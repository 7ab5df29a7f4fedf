"""The unit of work: some partitions in, their tallies and their rows of opinions.csv out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..discovery.themes import UnassignedSample
from ..report import csv_rows
from ..reviews.collection import Reviews
from ..reviews.staging import Partition
from ..summary.records import Source
from ..summary.tally import CANDIDATES, Tally
from .scoring import SavedScorer, Scorer

# Small jobs keep workers evenly busy and progress moving; large ones mean fewer tallies to merge.
_JOBS_WANTED = 64
_MAX_JOB_PARTITIONS = 32
_QUOTES_BYTES = 600_000_000
_FEWEST_CANDIDATES = 5
Job = Sequence[Partition]


class Findings:
    """All that is kept of some reviews."""

    def __init__(self, cap: int) -> None:
        self.tallies: dict[str | None, Tally] = defaultdict(partial(Tally, cap))
        self.unassigned = UnassignedSample()

    def merge(self, other: "Findings") -> None:
        for product, tally in other.tallies.items():
            self.tallies[product].merge(tally)
        self.unassigned.merge(other.unassigned)


def plan_jobs(partitions: Sequence[Partition]) -> list[Job]:
    size = min(max(len(partitions) // _JOBS_WANTED, 1), _MAX_JOB_PARTITIONS)
    return [partitions[start : start + size] for start in range(0, len(partitions), size)]


def candidates_cap(reviews: Reviews, aspects: int) -> int:
    """Fewer candidate quotes where those of all the products would not fit in memory together."""
    sizes = reviews.product_sizes
    review_bytes = 2 * reviews.chars / sizes.total() + 1000  # its text, clauses and quotes
    for cap in range(CANDIDATES, _FEWEST_CANDIDATES, -1):
        kept = sum(min(size, 2 * aspects * cap) for size in sizes.values())
        if kept * review_bytes <= _QUOTES_BYTES:
            return cap
    return _FEWEST_CANDIDATES


def rows_path(job: Job) -> Path:
    return job[0].path.with_suffix(".csv")


def run_job(job: Job, *, scorer: Scorer | SavedScorer, cap: int) -> Findings:
    """Safe to run again, as a cluster does when it loses a worker."""
    findings = Findings(cap)
    with rows_path(job).open("w", encoding="utf-8", newline="") as rows:
        # A partition is scored alone, so its batches are the same whoever runs it.
        for partition in job:
            reviews = partition.read()
            for review, opinions in zip(reviews, scorer.score(reviews), strict=True):
                source = Source(
                    review.number, review.text, review.stars, review.month, review.file, review.row
                )
                findings.tallies[review.product].add(source, opinions)
                findings.unassigned.add(source, opinions)
                rows.write(csv_rows(review.product, source, opinions))
    return findings
