"""Two passes over the reviews: the first scores them, and the second gives clauses their points."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tqdm import tqdm

from ..devices import Device
from ..findings.mentions import Mentions, Subjects
from ..findings.points import PointFinder, find_points, sampling_rate
from ..findings.statements import StatementReader
from ..reviews.collection import Mapper, Reviews
from ..summary.tally import Tally
from .jobs import Job, Scores, assign_job, candidates_cap, plan_jobs, score_job
from .kept import KeptColumns
from .outputs import Outputs
from .scoring import SavedScorer, Scorer
from .workers import LocalWorkers


class Analysis(NamedTuple):
    tallies: dict[str | None, Tally]
    finder: PointFinder
    mentions: Mentions
    jobs: list[Job]  # which can read every scored review again


def analyse(
    staged: Reviews,
    kept: KeptColumns,
    scorer: Scorer,
    run: Mapper,
    outputs: Outputs,
    device: Device,
    *,
    show_progress: bool,
) -> Analysis:
    jobs = plan_jobs(staged, outputs.scratch)
    at_hand = run is map or (isinstance(run, LocalWorkers) and run.forks)
    shared = scorer if at_hand else SavedScorer(scorer, outputs.scratch / "pipeline", device)
    cap = candidates_cap(staged, len(scorer.aspects.labels))
    rate = sampling_rate(len(staged) * staged.mean_chars)
    reader = StatementReader(scorer.languages == ["en"], "encoded" in scorer.aspects.model.attrs)

    scores = Scores(cap)
    score = partial(score_job, scorer=shared, cap=cap, rate=rate, vectors=reader.needs_vectors)
    for part, _ in zip(run(score, jobs), _progress(jobs, "Scoring", show_progress), strict=True):
        scores.merge(part)
    finder = find_points(scores.sample, reader)
    scores.sample.clear()

    subjects = Subjects(finder.points, scorer.aspects.labels)
    mentions = Mentions(subjects, kept.by)
    write = outputs.folder is not None
    assign = partial(assign_job, finder=finder, subjects=subjects, kept=kept, write=write)
    outputs.start_rows(kept.names)
    for rows, job in zip(run(assign, jobs), _progress(jobs, "Points", show_progress), strict=True):
        outputs.add_rows(job.rows_path)
        for row in rows:
            mentions.add(row)
    return Analysis(scores.tallies, finder, mentions, jobs)


def _progress(jobs: list[Job], name: str, show: bool) -> Iterator[Job]:
    total = sum(job.reviews.size for job in jobs)
    hidden = None if show else True  # None: hidden unless this is a terminal
    with _Progress(desc=name, total=total, unit=" reviews", leave=False, disable=hidden) as bar:
        for job in jobs:
            bar.update(job.reviews.size)
            yield job


class _Progress(tqdm):
    monitor_interval = 0  # no thread, since workers may be forked
