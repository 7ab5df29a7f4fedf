"""Model-written reviews, from `domains.yml` and `constructions.yml`, labelled like real ones."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import yaml
from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.training.gold import SPANS_KEY

from ...held_out import holds_case
from ...teachers import word_valences
from .brands import brand_name
from .patterns import Patterns, judged_clauses
from .sources import MENTIONED, described

STATEMENTS = Path(__file__).parents[1] / "points/written"
_CHOICE = re.compile(r"\(([^()]*)\)")
_PLAIN_POLARITY = {"+": 0.62, "-": -0.6, "0": 0.0}  # as the teachers rate plain statements
_ASKING = -0.1  # the polarity of a request
_WEIGHTS = {
    "plain": 6,
    "implied": 6,
    "verdicts": 5,
    "two signs": 2,
    "people": 2,
    "rivals": 2,
    "requests": 2,
    "negated complaints": 2,
    "negated lists": 2,
    "praise in negative words": 2,
    "sarcasm": 2,
    "rivals praised": 2,
    "rivals blamed": 2,
    "understatements": 2,
    "misfortunes": 3,
    "brands": 5,
    "idioms": 4,
    "wishes": 5,
    "non-answers": 6,
}  # 1 for the other kinds
_WHOLE_ANSWERS = ("wishes", "non-answers")  # amid other sentences they would mean something else
_STAFF = {"staff", "support", "service", "crew", "management"}
_WRITTEN_IN_CAPITALS = 0.02
_WITHOUT_ASPECTS = ("amounts", "remedies")
_NAMES = (
    "Joy Hope Grace Faith Charity Sunny Happy Lucky Bliss Rich Frank Earnest Precious Harmony "
    "Patience Rob Will Mark Bill Sue Angel Destiny Felicity Mercy Victor Maria John Priya Chen "
    "Honor Prudence Constance Blessing Merry Bonnie Gay Noble Goodman Best Love Young Wise Sharp "
    "Moody Payne Grimm Crook Slaughter Wild Rusty Dusty Misty Stormy Chase Hunter Rob Ahmed Olga"
).split()
# Whole things that get reviewed. They resemble the seeds of many aspects, and belong to none.
_PRODUCTS = (
    "product item purchase buy thing brand model experience phone computer laptop book read novel "
    "course class hotel stay bike guitar printer stroller tent backpack watch television console "
    "album podcast school gym salon resort cruise jacket dress toy lamp grill mower scooter"
).split()
_OPENERS = ["but ", "and ", "also ", "however, ", "although ", "honestly ", *[""] * 14]
_TAILS = "for me|so far|as well|too|though|here|in my case|this time|now|overall|at times".split(
    "|"
)


class WrittenAspect(NamedTuple):
    names: list[str]
    things: list[str]
    praise: list[str]
    complaints: list[str]


class _Part(NamedTuple):
    text: str
    opinions: list[tuple[str, str]]  # aspect and sign
    polarity: float | None
    request: bool


_Place = tuple[int, int, _Part]  # the part's characters in its review


@cache
def written_domains() -> dict[str, dict[str, WrittenAspect]]:
    return {
        f"written_{domain}": {
            name: WrittenAspect(*(part.split(", ") for part in line.split(" / ")))
            for name, line in aspects.items()
            if name != "product"
        }
        for domain, aspects in _read("domains.yml").items()
    }


def written_text() -> str:
    return " ".join(str(_read(name)) for name in ("domains.yml", "constructions.yml"))


def written_docs(nlp: Language, real_clauses: Sequence[str], size: int) -> Iterator[Doc]:
    """`size` reviews for each domain, and clauses that have only a polarity."""
    random = Random(0)
    reviews = (
        (text, (places, attrs))
        for sentences, attrs in _drawn(Patterns(real_clauses), size, random)
        if not any(holds_case(" ".join(part.text for part in parts)) for parts in sentences)
        for text, places in [_joined(sentences, random)]
    )
    for doc, (places, attrs) in nlp.pipe(reviews, as_tuples=True):
        yield _labelled(doc, places, **attrs)


def _drawn(
    patterns: Patterns, size: int, random: Random
) -> Iterator[tuple[list[list[_Part]], dict[str, Any]]]:
    """Each review's sentences, and the labels of the whole."""
    domains = zip(written_domains().items(), _read("domains.yml").values(), strict=True)
    for (source, aspects), domain in domains:
        kinds = _constructions_for(aspects)
        weights = [_WEIGHTS.get(kind, 1) for kind in kinds]
        own = domain["product"].split(", ")
        products = own * (2 * len(_PRODUCTS) // len(own)) + _PRODUCTS
        for _ in range(size):
            first, *others = random.choices(list(kinds), weights, k=random.choice([1, 1, 2, 3]))
            chosen = [first, *(k for k in others if not {first, k} & {*_WHOLE_ANSWERS})]
            sentences = [
                _filled(random.choice(kinds[k]), aspects, products, patterns, random)
                for k in chosen
            ]
            unjudged = list(aspects) if set(chosen) & set(_WITHOUT_ASPECTS) else []
            yield sentences, {"source": source, "unjudged": unjudged}
    words = [pair for pair in word_valences().items() if abs(pair[1]) > 0.4]
    clauses = patterns.clauses(8 * size) + random.choices(judged_clauses(), k=size)
    for text, polarity in clauses + random.choices(words, k=size):
        yield [[_Part(text, [], polarity, False)]], {"source": "patterns"}
    for part in _statements():
        yield [[part]], {"source": "statements"}


def _statements() -> Iterator[_Part]:
    """The point matcher's written domains, in which most complaints are plain facts."""
    for path in sorted(STATEMENTS.glob("*.yml")):
        for kind, lines in yaml.safe_load(path.read_text(encoding="utf-8")).items():
            for line in lines:
                if kind == "vague":
                    sign, _, line = line.partition(" ")
                else:
                    sign = {"complaint": "-", "praise": "+"}.get(kind, "!")
                # A request's first wording only names the thing that is wanted.
                for text in line.split(" | ")[sign == "!" :]:
                    yield _Part(text, [], _PLAIN_POLARITY.get(sign, _ASKING), sign == "!")


def _constructions_for(aspects: dict[str, WrittenAspect]) -> dict[str, list[str]]:
    staffed = _aspect_named(_STAFF, aspects)
    kinds = {
        kind: [template for template in templates if staffed or "{staff}" not in template]
        for kind, templates in _read("constructions.yml").items()
    }
    seeds = {name for aspect in aspects.values() for name in (*aspect.names, *aspect.things)}
    seed = re.compile(rf"\b({'|'.join(map(re.escape, seeds))})s?\b")
    kinds["idioms"] = [each for each in kinds["idioms"] if seed.search(each)]
    return {kind: templates for kind, templates in kinds.items() if templates}


def _aspect_named(words: set[str], aspects: dict[str, WrittenAspect]) -> str | None:
    return next((name for name, each in aspects.items() if words.intersection(each.names)), None)


@cache
def _read(name: str) -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _filled(
    template: str,
    aspects: dict[str, WrittenAspect],
    products: list[str],
    patterns: Patterns,
    random: Random,
) -> list[_Part]:
    names = dict(zip("ab", random.sample(list(aspects), 2), strict=True))
    first = aspects[names["a"]]
    slots = {
        f"{{{slot}}}": random.choice([aspects[name].names[0], *aspects[name].things])
        for slot, name in names.items()
    }
    slots |= {"{A+}": random.choice(first.praise), "{A-}": random.choice(first.complaints)}
    slots |= {"{name}": random.choice(_NAMES), "{product}": random.choice(products)}
    slots |= {"{a2}": random.choice(first.things), "{Title}": slots["{a}"].title()}
    slots["{brand}"] = brand_name(random.choice(first.names).split()[-1], random)
    names["p"] = _aspect_named({"price", "cost"}, aspects) or "price"
    if staff := _aspect_named(_STAFF, aspects):
        people = random.choice(sorted(_STAFF.intersection(aspects[staff].names)))
        people = random.choice(["", "customer "]) * (people in ("service", "support")) + people
        names["s"], slots["{staff}"] = staff, random.choice(["", "the ", "their "]) + people
    parts = []
    for clause in _CHOICE.sub(lambda choice: random.choice(choice[1].split("/")), template).split(
        "|"
    ):
        text, _, marks = clause.partition(" @")
        opinions = [(names[mark[0]], mark[1]) for mark in marks.split() if len(mark) == 2]
        if "{a}" in text and not opinions:
            opinions = [(names["a"], MENTIONED if "!" in marks else "0")]
        for slot, words in slots.items():
            text = text.replace(slot, words)
        signs = set(marks) & _PLAIN_POLARITY.keys()
        polarity = _PLAIN_POLARITY[signs.pop()] if len(signs) == 1 else None if signs else _ASKING
        parts.append(_Part(patterns.fill(text), opinions, polarity, "!" in marks))
    return parts


def _joined(sentences: list[list[_Part]], random: Random) -> tuple[str, list[_Place]]:
    """With the padding and punctuation of real text, so that neither marks it as written."""
    text, places = "", []
    for parts in sentences:
        for i, part in enumerate(parts):
            words = part.text
            if i == 0:
                words = random.choice(_OPENERS) + words
                words = words[0].upper() + words[1:] if random.random() < 0.75 else words
            if i == len(parts) - 1:
                words += f" {random.choice(_TAILS)}" * (random.random() < 0.12)
                words += random.choice([".", ".", ".", "!", "" if parts is sentences[-1] else "."])
            places.append((len(text), len(text) + len(words), part))
            text += words + " "
    in_capitals = text.isascii() and random.random() < _WRITTEN_IN_CAPITALS
    return (text.upper() if in_capitals else text).rstrip(), places


def _labelled(doc: Doc, places: list[_Place], source: str, **attrs: Any) -> Doc:
    spans = doc.spans[SPANS_KEY]
    polarities: list[float | None] = [None] * len(spans)
    requests, bags, opinions = [False] * len(spans), list(range(len(spans))), []
    claimed: set[int] = set()
    for start, end, part in places:
        rows = [
            i for i, span in enumerate(spans) if span.start_char < end and start < span.end_char
        ]
        opinions += [[aspect, sign, None, rows, True] for aspect, sign in part.opinions]
        for row in rows:
            whole = row not in claimed and (len(rows) == 1 or part.polarity == 0)
            polarities[row] = part.polarity if whole else None
            requests[row] |= part.request
            bags[row] = bags[rows[0]]
        claimed.update(rows)
    return described(
        doc,
        source,
        bags=bags,
        opinions=opinions,
        gold_polarity=polarities,
        requests=requests,
        **attrs,
    )
