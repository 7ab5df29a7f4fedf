"""From an export to a report."""

import gc
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Unpack

from spacy.language import Language
from thinc.api import get_current_ops, set_current_ops

from ..codebook import CodebookSource
from ..devices import Device
from ..errors import OposumError
from ..findings.counting import Counting, choose_points
from ..findings.mentions import Subjects
from ..findings.segments import require_few_values
from ..findings.table import OpinionTable
from ..pipeline.loading import is_named
from ..report.opinions_csv import OpinionsCsv
from ..report.records import Report
from ..reviews.collection import Export, Reviews, export_paths, stage_reviews
from ..reviews.records import ReadOptions
from ..seeds import SeedSource
from ..training.teaching import taught_reviews
from ..writing import Staged, new_files, scratch_folder
from . import cluster
from .aspects import choose_for
from .checking import match_sheet
from .docs import accept_docs
from .given import Given, read_given
from .jobs import count_reviews, score_reviews
from .keywords import Names, ReadingFlags, command_line
from .outputs import CODEBOOK, FILES, write_outputs
from .reporting import describe_run, make_report
from .scoring import Scorer, scorer_for
from .workers import Workers, open_workers

Log = Callable[[str], None]
_MAX_WORDS = 100
_WORTH_TRANSFORMER, _TOO_MANY_FOR_TRANSFORMER = 200, 20_000  # reviews
_ALLOCATIONS = 50_000  # between two runs of the garbage collector


def summarize(
    reviews: Export,
    *,
    aspects: SeedSource | None = None,
    codebook: CodebookSource | None = None,
    point: str | Sequence[str] | None = None,
    pipeline: str | Path | Language | None = None,
    output: str | Path | None = None,
    by: Names = None,
    checked: str | Path | None = None,
    max_words: int = _MAX_WORDS,
    workers: int = 1,
    scheduler: Any = None,
    device: Device = "auto",
    log: Log | None = None,
    **reading: Unpack[ReadingFlags],
) -> Report:
    """Counts, quotes, points and changes, as `spacy-oposum summarize` gives them.

    reviews: A path, a list of paths, a pandas or Dask DataFrame, or an iterable of dicts, texts
        or Docs.
    aspects: A preset's name, a seed file or a mapping of seeds. By default the codebook's, or
        those that fit the reviews, unless `pipeline` is one of your own.
    codebook: The points to count: a codebook.yml, or a mapping of its shape. What it does not
        cover is grouped into new points.
    point: A statement to count, or several. Each is a complaint, unless it starts with "praise:"
        or "request:".
    pipeline: "fast" (the default), "transformer" or "multilingual", as for `load`; or a pipeline
        of your own, or its name or folder.
    output: The folder for the output files. None writes nothing.
    by: A column, or several, whose values are counted apart and compared.
    checked: A sheet from `spacy-oposum sample` that a person has corrected. It gives precision,
        recall and corrected shares, and by default the aspects and the codebook.
    max_words: The length of each product's summary.
    workers: The number of processes on this machine.
    scheduler: The address of a Dask scheduler, or a `distributed.Client`.
    device: Where a pipeline that is not yet loaded runs: "cpu", "gpu", or a GPU if there is one.
    log: Called with each line about the columns, the aspects and the records left out, for
        example `print`. With it, a terminal also shows a progress bar.
    reading: The command's reading flags, such as `text="body"` or `rating_scale=10`.
    """
    if max_words < 1:
        raise OposumError(f"--max-words is at least 1, not {max_words}.")
    options, say = ReadOptions(by=by, **reading), log or (lambda line: None)
    given = read_given(aspects, codebook, point, checked, own_pipeline=not is_named(pipeline))
    # A codebook that we wrote may be replaced by ours, as long as that holds all of it.
    inputs = [*(export_paths(reviews) or ()), checked, aspects, aspects and codebook]
    flags = {"by": by, "max_words": None if max_words == _MAX_WORDS else max_words, **reading}
    command = command_line(reviews, pipeline, flags)

    with ExitStack() as stack:
        files = stack.enter_context(_open_files(output, inputs))
        opened = open_workers(workers, scheduler, reviews, files.scratch, show_progress=bool(log))
        pool = stack.enter_context(opened)
        if pool.client and output is not None:  # its workers may be other users of the group
            shutil.copymode(output, files.scratch)
        stack.callback(set_current_ops, get_current_ops())  # choosing a device changes them
        scorer = scorer_for(pipeline, given.seeds, device, files.scratch)
        stack.enter_context(_lazy_collector())

        given = given.or_pipelines(scorer.matcher.codebook)
        export, scorer = accept_docs(reviews, scorer, given)
        staged = _read(export, options, scorer, pool, files.scratch, say)
        say(origin := _set_aspects(scorer, given, staged, say))
        check = match_sheet(given.sheet, staged, scorer, given.codebook) if given.sheet else None
        for note in check.notes if check else ():
            say(note)
        say(f"Analysing {len(staged):,} of {staged.rows:,} records.")
        if pipeline is None:
            _advise_transformer(len(staged), given, say)

        table = score_reviews(staged, scorer, pool, files.scratch)
        counting = _plan_counting(table, scorer, given, staged.by_columns)
        csv = OpinionsCsv(staged.kept_columns, reviews)
        totals, page = count_reviews(table, counting, pool, csv, with_page=output is not None)

        run = describe_run(staged, scorer.nlp, origin, command)
        selection = scorer.summarizer.selection
        report = make_report(run, totals, staged.product_names, selection, max_words)
        report.clauses, report.checked = csv, check and check.corrected(totals.mentions, say)
        if output is not None:
            write_outputs(report, page, files.folder)
    report.written = files.written
    return report


@contextmanager
def _open_files(output: str | Path | None, inputs: list[Any]) -> Iterator[Staged]:
    """Without an output, only a scratch folder."""
    if output is None:
        with scratch_folder() as scratch:
            yield Staged(scratch)
        return
    paths = [each for each in inputs if isinstance(each, str | Path)]
    with new_files(output, FILES, inputs=paths, renamable=[CODEBOOK]) as files:
        yield files


def _read(
    export: Export, options: ReadOptions, scorer: Scorer, workers: Workers, folder: Path, say: Log
) -> Reviews:
    if cluster.is_dask_frame(export):
        arguments = folder, workers.map, workers.client
        reviews = cluster.stage_frame(export, options, scorer.languages, *arguments)
    else:
        reviews = stage_reviews(export, options, scorer.languages, folder, workers.map)
    reviews.require_some()
    require_few_values((review.kept for review in reviews), reviews.by_columns)
    for line in reviews.describe():
        say(line)
    return reviews


def _set_aspects(scorer: Scorer, given: Given, reviews: Reviews, say: Log) -> str:
    """Says where they come from."""
    if scorer.seeds is None:
        return "Aspects are those of the Docs."
    seeds, origin = given.seeds, given.seeds_origin
    if seeds is None and not given.own_pipeline:
        choice = choose_for(scorer, reviews)
        seeds, origin = choice.seeds, choice.reason
    if seeds is not None and seeds != scorer.seeds:
        if taught_reviews(scorer.nlp):
            say("The pipeline was taught other aspects. What it learned is not used for these.")
        scorer.aspects.set_seeds(seeds)
    return origin


def _plan_counting(table: OpinionTable, scorer: Scorer, given: Given, by: list[str]) -> Counting:
    """For the given points and new ones."""
    with scorer.bounded_vocabulary():
        codebook, assigner = choose_points(table, scorer.matcher, given.codebook)
    codebook = codebook.with_aspects(scorer.seeds) if scorer.seeds else codebook
    subjects = Subjects(codebook, scorer.labels, given.known, by)
    return Counting(assigner, subjects, scorer.summarizer.selection.whole_quotes)


def _advise_transformer(reviews: int, given: Given, say: Log) -> None:
    if (reviews >= _WORTH_TRANSFORMER or given.codebook) and reviews < _TOO_MANY_FOR_TRANSFORMER:
        extra = "" if find_spec("spacy_transformers") else " It needs the `transformer` extra."
        say(f"`--pipeline transformer` counts points more accurately, and is far slower.{extra}")


@contextmanager
def _lazy_collector() -> Iterator[None]:
    """Otherwise it walks torch's objects and a batch's records again and again, for nothing."""
    thresholds = gc.get_threshold()
    with ExitStack() as stack:
        if not gc.get_freeze_count():  # the caller's could not be told from ours afterwards
            gc.freeze()
            stack.callback(gc.unfreeze)
        if thresholds[0]:  # 0 has turned it off
            gc.set_threshold(max(thresholds[0], _ALLOCATIONS))
            stack.callback(gc.set_threshold, *thresholds)
        yield
