"""Which column is which, judged by names and values together."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from ..errors import OposumError
from . import names
from .cells import cell_text
from .profiles import Profile
from .records import Columns, ReadOptions

SAMPLE_RECORDS = 1000
_NO_COLUMN = "none"
_OPTIONAL_ROLES = ("liked", "disliked", "title", "rating", "product", "product_name", "date")
# Of two columns that could be the text, the longer is taken only if it is this much longer.
_CLEARLY_LONGER = 2.0
_JUDGED_COLUMNS = 500  # by their values; later ones need a well-known name or a flag
_OTHER_EVENTS = names.word_set(
    "updated modified edited stay stayed order purchase visit experience scraped crawled added "
    "seen exported since birth"
)


def choose_columns(sample: Sequence[dict[str, Any]], options: ReadOptions) -> Columns:
    """The columns of an export, from its first records. Raises where it would have to guess."""
    header = list(dict.fromkeys(name for cells in sample for name in cells))
    chosen = {
        role: find_column(given, header, role)
        for role in _OPTIONAL_ROLES
        if (given := getattr(options, role)) is not None
    }
    given_text = [options.text] if isinstance(options.text, str) else options.text or []
    text = [column for given in given_text if (column := find_column(given, header, "text"))]
    wanted = {*header[:_JUDGED_COLUMNS], *text, *chosen.values()}
    judged = [name for name in header if name in wanted or names.is_heading(name)]
    profiles = {n: Profile(n, [cell_text(cells.get(n)) for cells in sample]) for n in judged}

    def free() -> list[Profile]:
        taken = {*text, *chosen.values()}
        return [profile for name, profile in profiles.items() if name not in taken]

    def choose(role: str, find: Callable[[list[Profile]], list[Profile]]) -> None:
        if role not in chosen:
            chosen[role] = _only(find([p for p in free() if p.values]), role)

    for role, words in (("liked", names.LIKED), ("disliked", names.DISLIKED)):
        if role not in chosen:
            answers = _answers(free(), words)
            if given_text:  # the user's list is complete; its columns may still take a side
                answers = _answers([profiles[name] for name in text], words)
            chosen[role] = _only(answers, role)
    sides = [name for name in (chosen["liked"], chosen["disliked"]) if name]
    if not given_text and (body := _only(_texts(free(), needed=not sides), "text")):
        text.append(body)
    text = list(dict.fromkeys(text + sides))
    if not text:
        raise OposumError(
            f"No column seems to hold the reviews' text. The columns are {_listed(header)}. "
            "Name it with --text."
        )
    choose("rating", _ratings)
    choose("date", _dates)
    choose("product", _products)
    if product := chosen["product"]:
        choose("product_name", lambda rest: _product_names(rest, profiles[product]))
    choose("title", lambda rest: _titles(rest, profiles[text[0]]))
    return Columns(text=tuple(text), **chosen)


def find_column(given: str, header: Sequence[str], role: str) -> str | None:
    """The column that a user means by a name, in any letter case, or by a number from 1."""
    given = str(given)
    if given in header:
        return given
    if given.lower() == _NO_COLUMN:
        return None
    alike = [name for name in header if name.casefold() == given.strip().casefold()]
    if len(alike) == 1:
        return alike[0]
    if given.isdecimal() and 1 <= int(given) <= len(header):
        return header[int(given) - 1]
    raise OposumError(
        f"There is no column {given!r} for {_flag(role)}. The columns are {_listed(header)}."
    )


def _only(candidates: list[Profile], role: str) -> str | None:
    if any(other.cells != candidates[0].cells for other in candidates[1:]):
        leave_out = "" if role == "text" else f", or pass {_flag(role)} {_NO_COLUMN}"
        raise OposumError(
            f"The {role} column could be {_listed([p.name for p in candidates], 'or')}. "
            f"Choose with {_flag(role)}{leave_out}."
        )
    return candidates[0].name if candidates else None


def _best(candidates: list[Profile], rank: Callable[[Profile], Any]) -> list[Profile]:
    best = max(map(rank, candidates), default=None)
    return [profile for profile in candidates if rank(profile) == best]


def _answers(profiles: list[Profile], side: frozenset[str]) -> list[Profile]:
    others = names.DETAIL | names.REPLY | names.RATING
    both = [p for p in profiles if p.words & names.LIKED and p.words & names.DISLIKED]
    named = [p for p in profiles if p.words & side and not p.words & others and p not in both]
    return [profile for profile in named if profile.is_wording]


def _texts(profiles: list[Profile], *, needed: bool) -> list[Profile]:
    others = names.DETAIL | names.TITLE | names.NAME
    usable = [p for p in profiles if p.is_wording and not p.words & others and not _is_reply(p)]
    named = [p for p in usable if p.words & names.TEXT]
    about_others = names.PERSON | names.PRODUCT | names.LOOSE_PRODUCT
    unnamed = [p for p in usable if p.is_prose and (p.opaque or not p.words & about_others)]
    unnamed = [p for p in unnamed if not p.is_vendor]
    # A column called "feedback" may hold a label while the words are elsewhere.
    if not needed:
        candidates = [p for p in named if p.is_prose]
    elif any(p.length >= 2 for p in named) or all(p.length < 5 for p in unnamed):
        candidates = named
    else:
        candidates = unnamed
    if needed and not candidates:
        candidates = unnamed or _last_resorts(profiles)
    longest = max((profile.length for profile in candidates), default=0)
    return [p for p in candidates if p.length * _CLEARLY_LONGER > longest or not longest]


def _last_resorts(profiles: list[Profile]) -> list[Profile]:
    """A text column with little in it, a survey's "response", a lone title, or the only column."""
    if named := [p for p in profiles if p.words and p.words <= names.TEXT and not p.is_number]:
        return named[:1]
    allowed = names.TITLE | names.REVIEW | {"response", "answer", "survey", "customer"}
    prose = [p for p in profiles if p.is_prose and p.words <= allowed and not p.is_vendor]
    return prose or [p for p in profiles if len(profiles) == 1 and p.opaque and not p.is_number]


def _is_reply(profile: Profile) -> bool:
    return bool(profile.words & names.REPLY) or (
        profile.is_vendor and not profile.words & names.TEXT
    )


def _ratings(profiles: list[Profile]) -> list[Profile]:
    others = names.DETAIL - {"label"} | names.REPLY | names.LIKED | names.DISLIKED
    usable = [p for p in profiles if p.ratings and not p.words & others]
    plain = names.RATING | names.REVIEW | names.PERSON | {"out", "given", "label"}
    named = [p for p in usable if p.words & names.RATING]
    # "rating" and "overall_score" are the review's own; "rating_service" is a part of it.
    if best := _best(named, lambda p: (p.words <= plain, "overall" in p.words)):
        same = all([r.value for r in p.ratings] == [r.value for r in best[0].ratings] for p in best)
        return best[:1] if same else best
    others = names.PRODUCT | names.LOOSE_PRODUCT | names.PERSON | names.DATE | names.TITLE
    return [p for p in usable if not p.words & others and _looks_like_ratings(p)]


def _looks_like_ratings(profile: Profile) -> bool:
    if profile.is_date:
        return False
    if all(rating.out_of in (5, 10) for rating in profile.ratings):
        return True
    values = [rating.value for rating in profile.ratings]
    if profile.is_wording or profile.is_code or values == list(range(1, len(values) + 1)):
        return False
    if all(value in (10, 20, 30, 40, 50) for value in values):
        values = [value / 10 for value in values]
    if min(values) < 1 or max(values) > 10:
        return False
    # Under a name that says something else, small numbers must also lean high, as ratings do.
    top = 5 if max(values) <= 5 else 10
    return profile.opaque or (max(values) >= 0.9 * top and fmean(values) > top / 2)


def _dates(profiles: list[Profile]) -> list[Profile]:
    others = names.REPLY | names.IDENTIFIER | {"version"}
    usable = [p for p in profiles if p.is_date and not p.words & others and p.length <= 10]
    unix_time = re.compile(r"1\d{9}(?:\d{3})?").fullmatch
    usable = [
        p
        for p in usable
        if p.words & names.DATE or not p.is_number or (p.opaque and p.share(unix_time) == 1)
    ]
    usable = [p for p in usable if p.words & names.DATE or not p.is_prose]
    # Two dates of one review seldom differ by a month, so a tie is not worth a question.
    return _best(usable, lambda p: (not p.words & _OTHER_EVENTS, bool(p.words & names.REVIEW)))[:1]


def _products(profiles: list[Profile]) -> list[Profile]:
    nouns = names.PRODUCT | names.LOOSE_PRODUCT
    allowed = nouns | names.IDENTIFIER | names.NAME | {"reviewed", "parent", "url"}
    named = [p for p in profiles if p.words & nouns and p.words - names.REVIEW <= allowed]
    best = _best(
        [p for p in named if not (p.words & names.REVIEW and p.words & names.IDENTIFIER)],
        lambda p: (
            bool(p.words & names.PRODUCT),
            not p.words & {"parent", "url"},
            not p.words & names.NAME,
            "product" in p.words,
            "id" in p.words,
        ),
    )
    if best:
        return best[:1] if all(best[0].groups_like(other) for other in best) else best
    # A column of reviewers must never be taken for one of products, so values must repeat a lot.
    return [p for p in profiles if _looks_like_products(p)]


def _looks_like_products(profile: Profile) -> bool:
    if profile.share(re.compile(r"(?i)user|name|cust|anonym|.*(?:@|customer)").match) > 0.1:
        return False
    if profile.opaque and profile.is_code:
        return profile.variety <= 0.5
    label = (
        profile.is_wording and not profile.is_prose and profile.share(lambda v: len(v) > 3) > 0.5
    )
    return (profile.opaque or profile.words == {"name"}) and label and profile.variety <= 0.2


def _product_names(profiles: list[Profile], product: Profile) -> list[Profile]:
    if product.words & names.NAME:
        return []
    nouns = product.words & names.LOOSE_PRODUCT | names.PRODUCT
    named = [p for p in profiles if p.words & nouns and p.words <= nouns | names.NAME]
    named = [p for p in named if p.words & names.NAME or (p.is_wording and p.groups_like(product))]
    # A bare "title" that changes exactly when the product does is the product's.
    repeats = product.variety <= 1 / 3 and len(set(product.values)) > 1
    bare = [p for p in profiles if repeats and p.words == {"title"} and p.groups_like(product)]
    return (named + bare)[:1]


def _titles(profiles: list[Profile], text: Profile) -> list[Profile]:
    allowed = names.TITLE | names.TEXT
    named = [
        p for p in profiles if p.words & names.TITLE and p.words <= allowed and not p.is_number
    ]
    if named:
        return _best(named, lambda p: (bool(p.words & names.TEXT), "summary" not in p.words))
    unnamed = [p for p in profiles if p.opaque or (p.words and p.words <= names.REVIEW)]
    short = [p for p in unnamed if p.length * _CLEARLY_LONGER <= text.length and p.length <= 15]
    return [p for p in short if p.is_prose and p.variety > 0.5 and not p.is_vendor]


def _flag(role: str) -> str:
    return "--" + role.replace("_", "-")


def _listed(columns: Sequence[str], conjunction: str = "and") -> str:
    shown = [repr(name[:60]) for name in columns[:40]] + ["more"] * (len(columns) > 40)
    return f" {conjunction} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]])) or "none"
