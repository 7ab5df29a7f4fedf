"""From an export to a report."""

import gc
import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from ..devices import Device
from ..errors import OposumError
from ..report import Product, Report, Run
from ..reviews.collection import Export, Mapper, Reviews, export_paths, stage_reviews
from ..reviews.records import ReadOptions
from ..seeds import load_seeds, preset_names
from . import cluster
from .jobs import Findings, candidates_cap, plan_jobs, run_job
from .outputs import FILES, Outputs, open_outputs
from .scoring import SavedScorer, Scorer, load_scorer
from .workers import LocalWorkers

Aspects = str | Path | Mapping[str, Any]
Log = Callable[[str], None]


def summarize(
    reviews: Export,
    *,
    aspects: Aspects | None = None,
    pipeline: str | Path | Language | None = None,
    output: str | Path | None = None,
    max_words: int = 100,
    workers: int = 1,
    scheduler: Any = None,
    device: Device = "auto",
    log: Log | None = None,
    **reading: Any,
) -> Report:
    """Counts and quotes per product and aspect, as `spacy-oposum summarize` gives them.

    reviews: A path, a list of paths, a pandas or Dask DataFrame, or an iterable of dicts or texts.
    aspects: A preset's name, a seed file or a mapping of seeds. By default, those of `pipeline`,
        or without one, those that fit the reviews.
    pipeline: A pipeline, or its name or folder. By default, the bundled English one.
    output: The folder for report.html, summaries.json and opinions.csv. None writes nothing.
    max_words: The length of each product's summary.
    workers: The number of processes on this machine.
    scheduler: The address of a Dask scheduler, or a `distributed.Client`.
    device: Where a pipeline that is not yet loaded runs: "cpu", "gpu", or a GPU if there is one.
    log: Called with each line about the columns, the aspects and the records left out, for
        example `print`. With it, a terminal also shows a progress bar.
    reading: The command's reading flags, such as `text="body"` or `rating_scale=10`.
    """
    options = ReadOptions(**reading)
    say = log or (lambda line: None)
    folder = None if output is None else Path(output)
    _check(reviews, folder, max_words, workers, scheduler)
    seeds = None if aspects is None else load_seeds(aspects)
    if scheduler is None and workers == 1 and cluster.is_dask_frame(reviews):
        scheduler = cluster.current_client()

    with ExitStack() as stack:
        outputs = stack.enter_context(open_outputs(folder))
        scratch = outputs.scratch
        client = None
        run: Mapper = map
        if scheduler is not None:
            client = stack.enter_context(cluster.connect(scheduler, scratch))
            run = partial(cluster.map_on_cluster, client)
        elif workers > 1:
            run = stack.enter_context(LocalWorkers(workers))

        if isinstance(pipeline, Language) and seeds is not None:  # leave the caller's as it is
            pipeline.to_disk(scratch / "given")
            pipeline = scratch / "given"
        scorer = (
            Scorer(pipeline) if isinstance(pipeline, Language) else load_scorer(pipeline, device)
        )
        # Otherwise the collector walks torch's and spaCy's objects again and again, for nothing.
        gc.freeze()
        stack.callback(gc.unfreeze)
        if cluster.is_dask_frame(reviews):
            staged = cluster.stage_frame(reviews, options, scorer.languages, scratch, run, client)
        else:
            staged = stage_reviews(reviews, options, scorer.languages, scratch, run)
        staged.require_some()
        for line in staged.describe():
            say(line)

        origin = _describe_aspects(aspects)
        if seeds is None and pipeline is None:
            from ..findings.choice import SAMPLE_SIZE, choose_aspects

            choice = choose_aspects([review.text for review in staged.sample(SAMPLE_SIZE)])
            seeds, origin = choice.seeds, choice.reason
        if seeds is not None:
            scorer.aspects.set_seeds(seeds)
        say(origin)
        say(f"Analysing {len(staged):,} of {staged.rows:,} records.")

        findings = _analyse(staged, scorer, run, outputs, device, show_progress=log is not None)
        products = []
        while findings.tallies:  # each tally is let go as soon as it has been summarized
            key, tally = findings.tallies.popitem()
            summary = scorer.summarizer.summarize_tally(tally, scorer.aspects.labels, max_words)
            products.append(Product(key, summary, staged.product_names.get(key or "")))
        themes = findings.unassigned.themes(all_english=scorer.languages == ["en"])
        report = Report(_account(staged, scorer, origin), products, themes)
        outputs.publish(report)
    return report


def _check(export: Export, folder: Path | None, words: int, workers: int, scheduler: Any) -> None:
    if words < 1:
        raise OposumError(f"--max-words is at least 1, not {words}.")
    if workers < 1:
        raise OposumError(f"--workers is at least 1, not {workers}.")
    if workers > 1 and scheduler is not None:
        raise OposumError("Pass --workers or --scheduler, not both: a cluster has its own workers.")
    written = {(folder / name).resolve() for name in FILES} if folder else set()
    for path in export_paths(export) or ():
        if Path(path).resolve() in written:
            raise OposumError(f"The output would replace {path}. Choose another --output.")


def _analyse(
    staged: Reviews,
    scorer: Scorer,
    run: Mapper,
    outputs: Outputs,
    device: Device,
    *,
    show_progress: bool,
) -> Findings:
    jobs = plan_jobs(staged, outputs.scratch)
    at_hand = run is map or (isinstance(run, LocalWorkers) and run.forks)
    shared = scorer if at_hand else SavedScorer(scorer, outputs.scratch / "pipeline", device)
    cap = candidates_cap(staged, len(scorer.aspects.labels))
    findings = Findings(cap)
    results = run(partial(run_job, scorer=shared, cap=cap), jobs)
    hidden = None if show_progress else True  # None: hidden unless this is a terminal
    with _Progress(total=len(staged), unit=" reviews", leave=False, disable=hidden) as progress:
        for job, found in zip(jobs, results, strict=True):
            findings.merge(found)
            outputs.add_rows(job.rows_path)
            progress.update(job.reviews.size)
    return findings


class _Progress(tqdm):
    monitor_interval = 0  # no thread, since workers may be forked


def _describe_aspects(aspects: Aspects | None) -> str:
    if aspects is None:
        return "Aspects are the pipeline's own."
    if not isinstance(aspects, str | os.PathLike):
        return "Aspects come from the given seeds."
    if str(aspects).lower() in preset_names():
        return f"Aspects come from the preset {str(aspects).lower()}."
    return f"Aspects come from {Path(aspects).name}."


def _account(staged: Reviews, scorer: Scorer, aspects_origin: str) -> Run:
    layout = next((layout for layout in staged.layouts if layout.columns.text), staged.layouts[0])
    roles = ("title", "rating", "product", "date")
    scales = dict.fromkeys(layout.scale_text for layout in staged.layouts)
    meta = scorer.nlp.meta
    return Run(
        pipeline_name=f"{meta['lang']}_{meta['name']}",
        pipeline_version=meta["version"],
        files=[layout.file for layout in staged.layouts if layout.file],
        analysed=len(staged),
        skipped=dict(sorted(staged.skipped.items())),
        columns={"text": list(layout.columns.text)}
        | {role: getattr(layout.columns, role) for role in roles},
        rating_scale=", ".join(filter(None, scales)) or None,
        aspects_origin=aspects_origin,
        problems=staged.warnings(),
    )
