"""From a run's counts to its `Report`."""

from spacy.language import Language

from ..findings.changes import find_changes
from ..findings.counting import Totals
from ..findings.drift import find_drift
from ..findings.figures import by_month, overall_figures
from ..findings.products import summaries
from ..findings.segments import find_segments
from ..findings.stakes import stars_at_stake
from ..findings.themes import find_themes
from ..pipeline.loading import precision
from ..report.notes import notes_on
from ..report.records import Product, Report, Run
from ..reviews.collection import Reviews
from ..summary.records import GENERAL, Themes
from ..summary.selection import Selection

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
    run: Run, totals: Totals, names: dict[str, str], selection: Selection, max_words: int
) -> Report:
    """`names` are the products' titles, by their ids."""
    mentions = totals.mentions
    stakes, changes = stars_at_stake(mentions), find_changes(mentions)
    overall, segments = overall_figures(mentions, stakes), find_segments(mentions)
    products = [
        Product(key, summary, names.get(key or ""), key in changes.tested)
        for key, summary in summaries(totals, selection, max_words, stakes)
    ]
    points = [
        point._replace(quotes=tuple(quote for _, quote in totals.point_quotes[point.id]))
        for point in overall.points(even_unsaid=True)
    ]
    tested = None in changes.tested
    has_dates = bool(run.columns.get("date"))
    return Report(
        run,
        products,
        Themes(overall.unassigned, find_themes(points)),
        reviews=overall.reviews,
        opinions=overall.opinions,
        unassigned=overall.unassigned,
        stars=overall.stars,
        points=points,
        aspects=[overall.aspect(aspect) for aspect in (*mentions.subjects.aspects, GENERAL)],
        months=by_month(mentions),
        changes=changes.found,
        changes_tested=tested,
        segments=segments.found,
        notes=notes_on(overall.reviews, find_drift(mentions), has_dates, tested, segments.untested),
        codebook=mentions.subjects.codebook,
    )
