"""The data inside report.html, compressed. `web/data/format.ts` describes it for the script."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from hashlib import sha256
from typing import Any

from ..codebook.model import MAX_LABEL
from ..findings import corrected, significance
from ..summary.records import GENERAL, NEGATIVE, NEUTRAL, POSITIVE, ScoredReview
from .records import Report
from .summaries_json import preamble_data, product_data
from .wording import ENOUGH_REVIEWS

# At 700 bytes a hotel review, so many make a page of 35 MB.
MAX_REVIEWS = 50_000
_SIGNS = {POSITIVE: "+", NEUTRAL: "=", NEGATIVE: "-"}
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_ASPECT_KEYS = ("aspect", "mentions", "positive", "negative", "stars_at_stake")
_RULES = {
    "false_discovery_rate": significance.FALSE_DISCOVERY_RATE,
    "least_ratio": significance.LEAST_RATIO,
    "like_lengths": significance.LIKE_LENGTHS,
    "fewest_saying": significance.FEWEST_SAYING,
    "fewest_a_side": significance.FEWEST_A_SIDE,
    "interval_level": corrected.LEVEL,
    "enough_reviews": ENOUGH_REVIEWS,
    "longest_label": MAX_LABEL,
}


def review_elements(reviews: Sequence[ScoredReview], aspects: Sequence[str]) -> str:
    """Some reviews as HTML. Those of many can be joined.

    What is counted lies apart from the texts, so that the page can open before it unpacks those.
    """
    if not reviews:
        return ""
    places = {aspect: place for place, aspect in enumerate([*aspects, GENERAL])}
    tags_of, facts, clauses = cache(partial(_tags, places)), [], []  # few clauses differ in them
    for review in reviews:
        packed, said, end = [], set(), 0
        for opinion in review.opinions:
            tags = tags_of(opinion.signs(), opinion.request, opinion.targets, opinion.points)
            said.update(tags)
            extent = opinion.start - end, opinion.end - opinion.start
            packed.append([*extent, [round(100 * opinion.salience), *opinion.merits], *tags])
            end = opinion.end
        facts.append([*_facts(review), sorted(said)])
        clauses.append(packed)
    # All the texts, then all the clauses: that packs 6% smaller than each beside its own.
    texts = [each.source.text for each in reviews]
    return _element("facts", [facts]) + _element("texts", [*texts, *clauses])


def summaries_element(report: Report) -> str:
    """summaries.json without what the page counts itself, and what it needs besides."""
    run, head = report.run, preamble_data(report)
    head.update(
        points=[_without(point, "quotes") for point in head["points"]],
        segments=[_without(segment, "aspects", "points") for segment in head["segments"]],
        product_count=len(report.products),
        kept=list(run.kept),
        by=list(run.by),
        command=run.command,
        codebook=report.codebook.to_dict(),
        rules=_RULES,
    )
    head["fingerprint"] = sha256(json.dumps(head).encode()).hexdigest()

    def lines() -> Iterator[dict[str, Any]]:
        yield head
        for product in report.products[:MAX_REVIEWS]:
            plain = product_data(product)
            yield _without(plain, "months", "general") | {
                "name": report.title_of(product),
                "aspects": [
                    {key: aspect[key] for key in _ASPECT_KEYS}
                    for aspect in (*plain["aspects"], plain["general"])
                    if aspect["mentions"]
                ],
                "points": [_without(point, "share", "stars") for point in plain["points"]],
            }

    return _element("summaries", lines())


def _facts(review: ScoredReview) -> tuple[Any, ...]:
    source = review.source
    cells = source.id, review.product, source.stars, source.date, review.kept
    lengths = len(source.text), significance.length_class(review)
    return source.file, source.row, *cells, review.original, *lengths


def _tags(
    places: dict[str, int], signs: tuple, request: bool, targets: tuple, points: tuple
) -> list[str]:
    tags = []
    for aspect, sentiment in signs:
        if (aspect, sentiment) != (GENERAL, NEUTRAL):  # nearly every review has such a clause
            tags.append(f"{_SIGNS[sentiment]}{places[aspect]}")
        if request:
            tags.append(f"?{places[aspect]}")
        tags += (f"@{places[aspect]} {target}" for target in targets)
    return tags + [f"#{point}" for point in points]


def _without(fields: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in keys}


def _element(name: str, values: Iterable[Any]) -> str:
    """JSON Lines, deflated, in Base64: no text of a user's can end the element."""
    packer = zlib.compressobj()
    packed = b"".join(packer.compress(f"{_encode(v)}\n".encode()) for v in values) + packer.flush()
    return f'<script type="text/plain" class="{name}">{b64encode(packed).decode()}</script>\n'
