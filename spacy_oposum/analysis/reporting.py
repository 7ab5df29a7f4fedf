"""From a run's counts to its `Report`."""

from collections.abc import Callable
from functools import partial

import numpy as np
from spacy.language import Language

from ..findings.changes import find_changes
from ..findings.corrected import Checked
from ..findings.drift import find_drift
from ..findings.figures import by_month
from ..findings.mentions import Mentions
from ..findings.products import ProductFigures, summaries
from ..findings.segments import find_segments
from ..findings.themes import find_themes
from ..pipeline.loading import precision
from ..report import Product, Report, Run
from ..report.notes import notes_on
from ..reviews.collection import Reviews
from ..summary.records import COMPLAINT, GENERAL, POSITIVE, PRAISE, Themes
from ..summary.selection import Selection
from .checking import Check
from .passes import Analysis

_ROLES = ("title", "rating", "product", "date")


def describe_run(
    reviews: Reviews, nlp: Language, aspects_origin: str, command: list[str] | None
) -> Run:
    layout = next((each for each in reviews.layouts if each.columns.text), reviews.layouts[0])
    scales = dict.fromkeys(each.scale_text for each in reviews.layouts)
    return Run(
        pipeline_name=f"{nlp.meta['lang']}_{nlp.meta['name']}",
        pipeline_version=nlp.meta["version"],
        files=[each.file for each in reviews.layouts if each.file],
        analysed=len(reviews),
        skipped=dict(sorted(reviews.skipped.items())),
        columns={"text": list(layout.columns.text)}
        | {role: getattr(layout.columns, role) for role in _ROLES},
        rating_scale=", ".join(filter(None, scales)) or None,
        aspects_origin=aspects_origin,
        problems=reviews.warnings(),
        kept=reviews.kept_columns,
        by=reviews.by_columns,
        command=command,
        precision=precision(nlp),
    )


def make_report(
    run: Run, analysis: Analysis, names: dict[str, str], selection: Selection, max_words: int
) -> Report:
    """`names` are the products' titles, by their ids."""
    totals, mentions = analysis.totals, analysis.totals.mentions
    figures = ProductFigures(mentions)
    overall, changes, segments = figures.overall(), find_changes(mentions), find_segments(mentions)
    products = [
        Product(key, summary, names.get(key or ""), key in changes.tested)
        for key, summary in summaries(totals, figures, selection, max_words)
    ]
    points = [
        point._replace(quotes=totals.evidence.point_quotes.of(point.id))
        for point in overall.points(even_unsaid=True)
    ]
    opinions, unassigned = (
        int(mentions.facts[name] @ mentions.facts["distinct"])
        for name in ("opinions", "unassigned")
    )
    tested = None in changes.tested
    has_dates = bool(run.columns.get("date"))
    return Report(
        run,
        products,
        Themes(unassigned, find_themes(points)),
        reviews=overall.reviews,
        opinions=opinions,
        unassigned=unassigned,
        stars=overall.stars,
        points=points,
        aspects=[overall.aspect(aspect) for aspect in (*mentions.subjects.aspects, GENERAL)],
        months=by_month(mentions),
        changes=changes.found,
        changes_tested=tested,
        segments=segments.found,
        notes=notes_on(overall.reviews, find_drift(mentions), has_dates, tested, segments.untested),
        codebook=analysis.codebook,
        clauses=analysis.csv,
    )


def correct_shares(check: Check, mentions: Mentions, say: Callable[[str], None]) -> Checked:
    subjects, saying = mentions.subjects, partial(_saying, mentions)
    return check.corrected(
        lambda aspect, sign: saying(
            subjects.column[aspect, PRAISE if sign == POSITIVE else COMPLAINT]
        ),
        lambda point: saying(subjects.point_column[point]),
        say,
    )


def _saying(mentions: Mentions, column: int) -> np.ndarray:
    return mentions.table[:, [column]].toarray()[:, 0] > 0
