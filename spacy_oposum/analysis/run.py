"""From an export to a report."""

import gc
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from thinc.api import get_current_ops, set_current_ops

from ..devices import Device
from ..errors import OposumError
from ..findings.changes import find_changes
from ..findings.products import ProductFigures
from ..findings.segments import find_segments
from ..findings.themes import find_themes
from ..pipeline.assemble import is_named
from ..report import Product, Report, Run
from ..reviews.collection import Export, Mapper, Reviews, export_paths, stage_reviews
from ..reviews.records import ReadOptions
from ..seeds import load_seeds, preset_names
from ..summary.records import Themes
from ..training.sheets.aspects import saved_seeds
from ..training.sheets.reading import read_sheet
from ..training.teaching import taught_reviews
from . import cluster
from .aspects import choose_for
from .checking import match_sheet
from .kept import Names, also_keeping, blaming_by, kept_columns
from .outputs import FILES, open_outputs
from .passes import Analysis, analyse
from .scoring import Scorer, load_scorer
from .workers import LocalWorkers

Aspects = str | Path | Mapping[str, Any]
Log = Callable[[str], None]


def summarize(
    reviews: Export,
    *,
    aspects: Aspects | None = None,
    pipeline: str | Path | Language | None = None,
    output: str | Path | None = None,
    by: Names = None,
    checked: str | Path | None = None,
    max_words: int = 100,
    workers: int = 1,
    scheduler: Any = None,
    device: Device = "auto",
    log: Log | None = None,
    **reading: Any,
) -> Report:
    """Counts, quotes, points and changes, as `spacy-oposum summarize` gives them.

    reviews: A path, a list of paths, a pandas or Dask DataFrame, or an iterable of dicts or texts.
    aspects: A preset's name, a seed file or a mapping of seeds. By default, those that fit
        the reviews, unless `pipeline` is one of your own.
    pipeline: "fast" (the default), "transformer" or "multilingual", as for `load`; or a pipeline
        of your own, or its name or folder.
    output: The folder for report.html, summaries.json and opinions.csv. None writes nothing.
    by: A column, or several, whose values are counted apart and compared.
    checked: A sheet from `spacy-oposum sample` that a person has corrected. It gives each aspect's
        precision, recall and corrected share, and by default the aspects.
    max_words: The length of each product's summary.
    workers: The number of processes on this machine.
    scheduler: The address of a Dask scheduler, or a `distributed.Client`.
    device: Where a pipeline that is not yet loaded runs: "cpu", "gpu", or a GPU if there is one.
    log: Called with each line about the columns, the aspects and the records left out, for
        example `print`. With it, a terminal also shows a progress bar.
    reading: The command's reading flags, such as `text="body"` or `rating_scale=10`.
    """
    options = also_keeping(ReadOptions(**reading), by)
    say = log or (lambda line: None)
    folder = None if output is None else Path(output)
    _check(reviews, folder, max_words, workers, scheduler)
    sheet = None if checked is None else read_sheet(Path(checked))
    if sheet and aspects is None and is_named(pipeline):
        aspects = saved_seeds(sheet)
    seeds = None if aspects is None else load_seeds(aspects)
    if scheduler is None and workers == 1 and cluster.is_dask_frame(reviews):
        scheduler = cluster.current_client()

    with ExitStack() as stack:
        stack.callback(set_current_ops, get_current_ops())  # choosing a device changes them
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
        stack.enter_context(_frozen_heap())
        stack.enter_context(blaming_by(by))
        if cluster.is_dask_frame(reviews):
            staged = cluster.stage_frame(reviews, options, scorer.languages, scratch, run, client)
        else:
            staged = stage_reviews(reviews, options, scorer.languages, scratch, run)
        staged.require_some()
        kept = kept_columns(staged, by)
        for line in staged.describe():
            say(line)

        origin = _describe_aspects(aspects)
        if seeds is None and is_named(pipeline):
            choice = choose_for(scorer, staged)
            seeds, origin = choice.seeds, choice.reason
        if seeds is not None:
            if taught_reviews(scorer.nlp) and seeds != scorer.aspects.seeds:
                say("The pipeline was taught other aspects. What it learned is not used for these.")
            scorer.aspects.set_seeds(seeds)
        say(origin)
        check = match_sheet(sheet, staged, scorer) if sheet else None
        for note in check.labels.notes if check else ():
            say(note)
        say(f"Analysing {len(staged):,} of {staged.rows:,} records.")

        analysis = analyse(
            staged, kept, scorer, run, outputs, device, show_progress=log is not None
        )
        report = _report(analysis, staged, scorer, origin, max_words)
        report.checked = check.against(analysis.mentions, say) if check else None
        outputs.publish(report)
    return report


def _report(
    analysis: Analysis, staged: Reviews, scorer: Scorer, aspects_origin: str, max_words: int
) -> Report:
    figures, products = ProductFigures(analysis.mentions), []
    while analysis.tallies:  # each tally is let go as soon as it has been summarized
        key, tally = analysis.tallies.popitem()
        compose = partial(
            scorer.summarizer.summarize_tally, tally, scorer.aspects.labels, max_words
        )
        name = staged.product_names.get(key or "")
        products.append(Product(key, figures.summary(key, compose), name))
    overall = figures.overall()
    unassigned = sum(product.summary.unassigned for product in products)
    return Report(
        _account(staged, scorer, aspects_origin),
        products,
        Themes(unassigned, find_themes(analysis.finder, analysis.mentions)),
        stars=overall.stars,
        points=overall.points(),
        changes=find_changes(analysis.mentions),
        segments=find_segments(analysis.mentions),
    )


@contextmanager
def _frozen_heap() -> Iterator[None]:
    """Otherwise the collector walks torch's and spaCy's objects again and again, for nothing."""
    if gc.get_freeze_count():  # the caller's, which could not be told from ours afterwards
        yield
        return
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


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
