"""The unit of work: some partitions in, their tallies and their rows of opinions.csv out."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ..discovery.themes import UnassignedSample
from ..report import csv_rows
from ..reviews.staging import Partition
from ..summary.records import Source
from ..summary.tally import Tally
from .scoring import SavedScorer, Scorer

# Small jobs keep workers evenly busy and progress moving; large ones mean fewer tallies to merge.
_JOBS_WANTED = 64
_MAX_JOB_PARTITIONS = 32
Job = Sequence[Partition]


class Findings:
    """All that is kept of some reviews."""

    def __init__(self) -> None:
        self.tallies: dict[str | None, Tally] = defaultdict(Tally)
        self.unassigned = UnassignedSample()

    def merge(self, other: "Findings") -> None:
        for product, tally in other.tallies.items():
            self.tallies[product].merge(tally)
        self.unassigned.merge(other.unassigned)


def plan_jobs(partitions: Sequence[Partition]) -> list[Job]:
    size = min(max(len(partitions) // _JOBS_WANTED, 1), _MAX_JOB_PARTITIONS)
    return [partitions[start : start + size] for start in range(0, len(partitions), size)]


def rows_path(job: Job) -> Path:
    return job[0].path.with_suffix(".csv")


def run_job(job: Job, *, scorer: Scorer | SavedScorer) -> Findings:
    """Safe to run again, as a cluster does when it loses a worker."""
    findings = Findings()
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
