"""The column for the rating, and the one that may explain its scale."""

from collections import defaultdict
from statistics import fmean

from ..values import names, questions
from ..values.profiles import Profile
from ..values.ratings import THUMBS, parse_rating, parse_verdict
from .candidates import best

_PLAIN = (names.RATING - {"nps", "csat", "satisfaction"}) | names.REVIEW | names.PERSON
_PLAIN |= {"out", "given", "label", "to"}
_SITES = names.word_set("source platform site website channel provider origin portal ota scale max")
_OUTCOMES = names.word_set("sentiment label group category recommend recommended")
_MAX_SITES = 20


def ratings(profiles: list[Profile]) -> list[Profile]:
    profiles = [p for p in profiles if not p.name.startswith("product.")]  # its average
    others = names.DETAIL - {"label"} | names.REPLY | names.LIKED | names.DISLIKED
    usable = [p for p in profiles if p.ratings and not p.asks and not p.words & others]
    # "rating" and "overall_score" are the review's own; "rating_service" is a part of it.
    named = best(
        [p for p in usable if p.words & names.RATING and not p.words & {"scale", "max"}],
        _rank,
    )
    if not (named and named[0].words <= _PLAIN) and (asked := rating_questions(profiles)):
        return asked[:1]
    if named:
        values = [[rating.value for rating in p.ratings] for p in named]
        return named[:1] if values.count(values[0]) == len(values) else named
    others = names.PRODUCT | names.LOOSE_PRODUCT | names.PERSON | names.DATE | names.TITLE
    return [p for p in profiles if _holds_thumbs(p)][:1] or [
        p for p in usable if not p.words & others and _looks_like_ratings(p)
    ]


def _rank(profile: Profile) -> tuple[bool, bool, bool, int]:
    plain = profile.words <= _PLAIN
    beside_average = plain and bool(profile.words & names.REVIEW)
    asked = 0 if plain else questions.verdict_rank(profile.name) + ("nps" in profile.words)
    return plain, "overall" in profile.words, beside_average, asked


def rating_questions(profiles: list[Profile]) -> list[Profile]:
    """Those of a survey that come closest to asking for a verdict on the whole."""
    asked = [p for p in profiles if p.ratings and not p.is_date and (p.asks or _is_likelihood(p))]
    scaled = [p for p in asked if questions.stated_scale(p.name) or _is_up_to_ten(p)]
    worded = [p for p in scaled if not p.opaque and questions.verdict_rank(p.name)]
    return best(worded, lambda p: questions.verdict_rank(p.name)) or [
        p for p in scaled if p.opaque and p.is_number
    ]


def _is_likelihood(profile: Profile) -> bool:
    """Named like "Likelihood to recommend", and not like a count of recommendations."""
    return "recommend" in profile.words and any(r.value > 1 for r in profile.ratings)


def _is_up_to_ten(profile: Profile) -> bool:
    return fmean(r.value <= 10 or bool(r.out_of) for r in profile.ratings) >= 0.9


def _holds_thumbs(profile: Profile) -> bool:
    verdicts = [parse_verdict(value) for value in profile.values]
    worded = sum(v is not None and v.out_of == THUMBS for v in verdicts)
    numbered = sum(value in ("0", "1", "-1") for value in profile.values)
    if worded + numbered < 0.9 * len(verdicts):
        return False
    if profile.share(lambda value: value.lower().endswith(("recommended", "👍", "👎"))) > 0.5:
        return True
    scored = profile.words & names.RATING and profile.words <= _PLAIN
    voted = profile.words <= {"vote", "thumb", "liked"} and not profile.opaque and not numbered
    return bool(scored or voted) or questions.asks_for_thumbs(profile.name)


def _looks_like_ratings(profile: Profile) -> bool:
    if profile.is_date:
        return False
    if all(rating.out_of in (5, 10) for rating in profile.ratings):
        return True
    values = [rating.value for rating in profile.ratings]
    if profile.has_words or profile.is_code or values == list(range(1, len(values) + 1)):
        return False
    if all(value in (10, 20, 30, 40, 50) for value in values):
        values = [value / 10 for value in values]
    if min(values) < 1 or max(values) > 10:
        return False
    # Under a name that says something else, small numbers must also lean high, as ratings do.
    top = 5 if max(values) <= 5 else 10
    return profile.opaque or (max(values) >= 0.9 * top and fmean(values) > top / 2)


def sites(profiles: list[Profile], rating: Profile) -> list[Profile]:
    """A column that says where reviews are from, or that parts ratings out of 5 from others."""
    if rating.asks or not any(r.out_of is None for r in rating.ratings):
        return []
    few = [p for p in profiles if 0 < len(set(p.values)) <= _MAX_SITES and not p.is_date]
    named = [p for p in few if p.words & _SITES or p.words in ({"out"}, {"best", "rating"})]
    labels = [p for p in few if p.has_words and not p.words & _OUTCOMES]
    return ([p for p in named + labels if _parts_scales(p, rating)] or named)[:1]


def _parts_scales(profile: Profile, rating: Profile) -> bool:
    groups = defaultdict(list)
    for label, cell in zip(profile.cells, rating.cells, strict=True):
        if parsed := parse_rating(cell):
            groups[label].append(parsed.value)
    # Ratings out of 5 crowd at the top, where poor ratings out of 10 do not.
    short = any(len(v) >= 5 and max(v) == 5 and fmean(v) > 3 for v in groups.values())
    return short and any(fmean(values) > 5 for values in groups.values())
