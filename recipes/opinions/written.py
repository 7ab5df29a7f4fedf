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

from ..teachers import word_valences
from .patterns import Patterns, judged_clauses
from .sources import MENTIONED, described

_CHOICE = re.compile(r"\(([^()]*)\)")
_PLAIN_POLARITY = {"+": 0.62, "-": -0.6, "0": 0.0}  # as the teachers rate plain statements
_WEIGHTS = {
    "plain": 6,
    "implied": 6,
    "verdicts": 5,
    "two signs": 2,
    "people": 2,
    "rivals": 2,
    "requests": 2,
}  # 1 for the other kinds
_WITHOUT_ASPECTS = ("amounts", "remedies")
_NAMES = (
    "Joy Hope Grace Faith Charity Sunny Happy Lucky Bliss Rich Frank Earnest Precious Harmony "
    "Patience Rob Will Mark Bill Sue Angel Destiny Felicity Mercy Victor Maria John Priya Chen"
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


@cache
def written_domains() -> dict[str, dict[str, WrittenAspect]]:
    return {
        f"written_{domain}": {
            name: WrittenAspect(*(part.split(", ") for part in line.split(" / ")))
            for name, line in aspects.items()
            if name not in ("fold", "product")
        }
        for domain, aspects in _read("domains.yml").items()
    }


def written_folds() -> dict[str, str]:
    return {f"written_{name}": d["fold"] for name, d in _read("domains.yml").items() if "fold" in d}


def written_text() -> str:
    return " ".join(str(_read(name)) for name in ("domains.yml", "constructions.yml"))


def written_docs(nlp: Language, real_clauses: Sequence[str], size: int) -> Iterator[Doc]:
    """`size` reviews for each domain, and ten times as many clauses that have only a polarity."""
    return (doc for doc in _drawn(nlp, real_clauses, size) if not is_held_out(doc.text))


def is_held_out(text: str) -> bool:
    """Whether it holds a sentence of the tests of meaning, which a pattern may spell by chance."""
    letters = _letters(text)
    return any(sentence in letters for sentence in _held_out())


@cache
def _held_out() -> list[str]:
    lines = Path(__file__).with_name("held_out.txt").read_text(encoding="utf-8").splitlines()
    return list(map(_letters, lines))


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _drawn(nlp: Language, real_clauses: Sequence[str], size: int) -> Iterator[Doc]:
    random, patterns = Random(0), Patterns(real_clauses)
    kinds = _read("constructions.yml")
    weights = [_WEIGHTS.get(kind, 1) for kind in kinds]
    domains = zip(written_domains().items(), _read("domains.yml").values(), strict=True)
    for (source, aspects), domain in domains:
        own = domain["product"].split(", ")
        products = own * (2 * len(_PRODUCTS) // len(own)) + _PRODUCTS
        for _ in range(size):
            chosen = random.choices(list(kinds), weights, k=random.choice([1, 1, 2, 3]))
            sentences = [
                _filled(random.choice(kinds[k]), aspects, products, patterns, random)
                for k in chosen
            ]
            unjudged = list(aspects) if set(chosen) & set(_WITHOUT_ASPECTS) else []
            yield _review(nlp, source, sentences, random, unjudged=unjudged)
    words = [pair for pair in word_valences().items() if abs(pair[1]) > 0.4]
    clauses = patterns.clauses(8 * size) + random.choices(judged_clauses(), k=size)
    for text, polarity in clauses + random.choices(words, k=size):
        yield _review(nlp, "patterns", [[_Part(text, [], polarity, False)]], random)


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
    prices = [name for name, each in aspects.items() if {"price", "cost"} & set(each.names)]
    slots = {
        f"{{{slot}}}": random.choice([aspects[name].names[0], *aspects[name].things])
        for slot, name in names.items()
    }
    slots |= {"{A+}": random.choice(first.praise), "{A-}": random.choice(first.complaints)}
    slots |= {"{name}": random.choice(_NAMES), "{product}": random.choice(products)}
    names["p"] = prices[0] if prices else "price"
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
        polarity = _PLAIN_POLARITY[signs.pop()] if len(signs) == 1 else None if signs else -0.1
        parts.append(_Part(patterns.fill(text), opinions, polarity, "!" in marks))
    return parts


def _review(
    nlp: Language, source: str, sentences: list[list[_Part]], random: Random, **attrs: Any
) -> Doc:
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
    doc = nlp(text.rstrip())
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
