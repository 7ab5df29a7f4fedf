"""Two passes over the reviews: the first scores them, and the second counts their points."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from ..codebook import Codebook
from ..findings.counting import Counting, Totals
from ..findings.table import OpinionTable
from ..report.opinions_csv import OpinionsCsv
from ..reviews.collection import Reviews
from .jobs import candidates_cap, count_job, plan_jobs, score_job
from .scoring import Scorer
from .workers import Workers

T = TypeVar("T")


class Analysis(NamedTuple):
    codebook: Codebook
    totals: Totals
    csv: OpinionsCsv
    page: list[str]  # the reviews of report.html


@dataclass(frozen=True)
class Passes:
    reviews: Reviews
    workers: Workers
    show_progress: bool

    def score(self, scorer: Scorer, folder: Path) -> OpinionTable:
        jobs, aspects = plan_jobs(self.reviews, folder), scorer.labels
        workers = self.workers if scorer.portable else Workers(map)
        shared = scorer if workers.share_memory else scorer.saved(folder / "pipeline")
        score = partial(score_job, scorer=shared, aspects=aspects)
        sizes = [job.reviews.size for job in jobs]
        indexes = self._progress("Scoring", workers.map(score, jobs), sizes)
        return OpinionTable(indexes, candidates_cap(self.reviews, len(aspects)))

    def count(
        self, table: OpinionTable, codebook: Codebook, counting: Counting, *, with_page: bool
    ) -> Analysis:
        csv = OpinionsCsv(self.reviews.kept_columns)
        analysis = Analysis(codebook, Totals(counting.subjects), csv, [])
        parts = table.parts()
        count = partial(count_job, counting=counting, total=len(table), with_page=with_page)
        sizes = [len(part.places) for part in parts]
        for result in self._progress("Counting", self.workers.map(count, parts), sizes):
            analysis.totals.add(result.counted)
            analysis.csv.append(result.csv)
            analysis.page.append(result.page)
        return analysis

    def _progress(self, name: str, results: Iterable[T], sizes: list[int]) -> Iterator[T]:
        hidden = None if self.show_progress else True  # None: hidden unless this is a terminal
        with _Bar(desc=name, total=sum(sizes), unit=" reviews", leave=False, disable=hidden) as bar:
            for result, size in zip(results, sizes, strict=True):
                bar.update(size)
                yield result


class _Bar(tqdm):
    monitor_interval = 0  # no thread, since workers may be forked
