"""The data inside report.html, compressed. `web/data/format.ts` describes it for the script."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..summary.records import GENERAL, NEGATIVE, NEUTRAL, POSITIVE, Opinion, ScoredReview
from .records import Report
from .summaries_json import preamble_data, product_data

# At 700 bytes a hotel review, so many make a page of 35 MB.
MAX_REVIEWS = 50_000
_SIGNS = {POSITIVE: "+", NEUTRAL: "=", NEGATIVE: "-"}
_COUNTS = ("mentions", "positive", "negative")


def review_elements(reviews: Sequence[ScoredReview], aspects: Sequence[str]) -> str:
    """Some reviews as HTML. Those of many can be joined.

    What is counted lies apart from the texts, so that the page can open before it unpacks those.
    """
    if not reviews:
        return ""
    places = {aspect: place for place, aspect in enumerate([*aspects, GENERAL])}
    facts, clauses = [], []
    for source, opinions, product, segments, *_ in reviews:
        tagged, said, end = [], set(), 0
        for opinion in opinions:
            if tags := list(_tags(opinion, places)):
                said.update(tags)
                tagged.append([opinion.start - end, opinion.end - opinion.start, *tags])
                end = opinion.end
        origin = source.file, source.row
        facts.append([*origin, product, source.stars, source.month, segments, sorted(said)])
        clauses.append(tagged)
    # All the texts, then all the clauses: that packs 6% smaller than each beside its own.
    texts = [each.source.text for each in reviews]
    return _element("facts", [facts]) + _element("texts", [*texts, *clauses])


def summaries_element(report: Report) -> str:
    """summaries.json, without what the page counts from the reviews."""
    head = preamble_data(report)
    head.update(product_count=len(report.products))
    head["segments"] = [_without(each, "aspects", "points") for each in head["segments"]]

    def lines() -> Iterator[dict[str, Any]]:
        yield head
        for product in report.products[:MAX_REVIEWS]:
            plain = product_data(product)
            yield _without(plain, "months", "general") | {
                "name": report.title_of(product),
                "aspects": [
                    {key: aspect[key] for key in ("aspect", *_COUNTS, "stars_at_stake")}
                    for aspect in (*plain["aspects"], plain["general"])
                    if aspect["mentions"]
                ],
                "points": [_without(point, "share", "stars") for point in plain["points"]],
            }

    return _element("summaries", lines())


def _tags(opinion: Opinion, places: dict[str, int]) -> Iterator[str]:
    for aspect, sentiment in opinion.signs():
        if (aspect, sentiment) != (GENERAL, NEUTRAL):  # nearly every review has such a clause
            yield f"{_SIGNS[sentiment]}{places[aspect]}"
        if opinion.request:
            yield f"?{places[aspect]}"
        yield from (f"@{places[aspect]} {target}" for target in opinion.targets)
    yield from opinion.points


def _without(fields: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in keys}


def _element(name: str, values: Iterable[Any]) -> str:
    """JSON Lines, deflated, in Base64: no text of a user's can end the element."""
    packer = zlib.compressobj()
    lines = (json.dumps(v, ensure_ascii=False, separators=(",", ":")) + "\n" for v in values)
    packed = b"".join(packer.compress(line.encode()) for line in lines) + packer.flush()
    return f'<script type="text/plain" class="{name}">{b64encode(packed).decode()}</script>\n'
