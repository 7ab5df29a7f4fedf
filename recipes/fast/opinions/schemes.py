"""The aspects that training may draw for each source, and the words that may be their seeds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.categories import SchemeAspect
from spacy_oposum.models.fast.bundled import embed_texts
from spacy_oposum.seeds import load_seeds
from spacy_oposum.summary.records import GENERAL
from spacy_oposum.training.gold import SPANS_KEY, labels

from .written import written_domains

_FEWEST_LABELS = 12
_CANDIDATES = 30
_LEAST_LIFT = 2.2  # how many times commoner a seed is in its aspect than elsewhere
_MADE_UP = 90  # aspects, clustered from targets
_VAGUE = re.compile("general|overall|misc|other|polarity|none|^live$|^place$", re.I)
_WORD = re.compile(r"[^\W\d_]{3,}")
# The presets and written domains whose words give weak labels to each collection of rated reviews.
KEYWORDS = {
    "rated_bluetooth": ["bluetooth", "written_gadgets"],
    "rated_electronics": ["tv", "products", "written_gadgets", "written_cameras"],
    "rated_hotels": ["hotels"],
    "rated_keyboards": ["keyboards"],
    "rated_mixed": [
        "products",
        "written_films",
        "written_appliances",
        "written_gadgets",
        "written_tools",
    ],
    "rated_shoes": ["boots"],
    "rated_vacuums": ["vacuums"],
}


class Aspect(NamedTuple):
    categories: list[str]
    candidates: dict[str, float]  # words that a user might type, the likeliest first


Scheme = list[Aspect]


def labelled_schemes(docs: Sequence[Doc], published: Mapping[str, SchemeAspect]) -> list[Scheme]:
    """The set's categories, grouped by entity, and as the benchmark groups them if it does.

    The benchmark's seeds are never used: candidates are the words that the labels show to be clear.
    """
    counts = Counter(o[0] for doc in docs for o in labels(doc)["opinions"] if o[0])
    entities: Counter[str] = Counter()
    for category, count in counts.items():
        entities[category.partition("#")[0]] += count
    product = entities.most_common(1)[0][0]
    by_entity = defaultdict(list)
    for category in counts:
        entity, _, attribute = category.partition("#")
        # The commonest entity is the product itself, whose attributes are the aspects.
        by_entity[attribute if attribute and entity == product else entity].append(category)
    groupings = [[group for name, group in by_entity.items() if not _VAGUE.search(name)]]
    if published:
        groupings += [[list(filter(a.pattern.search, counts)) for a in published.values()]] * 3
    return [
        with_candidates(
            docs, [g for g in groups if sum(map(counts.__getitem__, g)) >= _FEWEST_LABELS]
        )
        for groups in groupings
    ]


def general_candidates(docs: Sequence[Doc]) -> dict[str, float]:
    """The clearest words of the clauses that have no aspect."""
    inside: Counter[str] = Counter()
    overall = inside.copy()
    for doc in docs:
        labelled = {row for opinion in labels(doc)["opinions"] for row in opinion[3]}
        for row, span in enumerate(doc.spans[SPANS_KEY]):
            overall.update(words := _content_words(span.text))
            inside.update(() if row in labelled else words)
    return _clearest(inside, overall, least_lift=1)


def make_up_categories(docs: Sequence[Doc]) -> None:
    """Gives labels that have only a target the cluster of that target as their category."""
    from sklearn.cluster import KMeans

    opinions = [opinion for doc in docs for opinion in labels(doc)["opinions"] if opinion[2]]
    vectors = embed_texts([opinion[2] for opinion in opinions])
    clusters = KMeans(min(_MADE_UP, len(vectors)), n_init=1, random_state=0).fit_predict(vectors)
    for opinion, cluster in zip(opinions, clusters.tolist(), strict=True):
        opinion[0] = str(cluster)


def written_scheme(source: str) -> Scheme:
    return [
        Aspect([name], dict.fromkeys([*aspect.names, *aspect.things], 1.0))
        for name, aspect in written_domains()[source].items()
    ]


def keyword_schemes(source: str, docs: Sequence[Doc]) -> list[Scheme]:
    """Also labels each clause with the aspects whose words it holds."""
    schemes = []
    for name in KEYWORDS[source]:
        if name in written_domains():
            words = {a.categories[0]: a.candidates for a in written_scheme(name)}
        else:
            words = {aspect: each for aspect, each in load_seeds(name).items() if aspect != GENERAL}
        schemes.append([Aspect([f"{name}/{aspect}"], dict(each)) for aspect, each in words.items()])
    categories: dict[str, list[str]] = defaultdict(list)
    for aspect in (aspect for scheme in schemes for aspect in scheme):
        for word in aspect.candidates:
            categories[word] += aspect.categories
    longest_first = sorted(categories, key=len, reverse=True)
    keyword = re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})s?\b")
    for doc in docs:
        labels(doc)["opinions"] = [
            [category, "?", None, [row], True]
            for row, span in enumerate(doc.spans[SPANS_KEY])
            for word in keyword.findall(span.text.lower())
            for category in categories[word]
        ]
    return schemes


def with_candidates(docs: Sequence[Doc], groups: Sequence[list[str]]) -> Scheme:
    by_category: dict[str, Counter[str]] = defaultdict(Counter)
    overall: Counter[str] = Counter()
    for doc in docs:
        texts = [span.text for span in doc.spans[SPANS_KEY]]
        opinions = labels(doc)["opinions"]
        for category, _, target, rows, sure in opinions:
            if not (target or sure) and any(o[3] == rows and o[0] != category for o in opinions):
                continue  # nothing says which of the words are this label's
            words = _content_words(" ".join(texts[row] for row in rows))
            if target and target.count(" ") <= 1 and _content_words(target):
                words = [*words, target.lower()]  # so a target counts twice, and may be a phrase
            by_category[category].update(words)
            overall.update(words)
    scheme = []
    for group in groups:
        inside = sum((by_category[category] for category in group), Counter())
        clear = _clearest(
            inside, overall, min(_LEAST_LIFT, (overall.total() / max(inside.total(), 1)) ** 0.5)
        )
        # A word that all of the group's categories have in their names is the aspect's name.
        names = set.intersection(*(set(_WORD.findall(category.lower())) for category in group))
        names = {
            name for name in names if not _VAGUE.search(name) and _is_own(name, group, by_category)
        }
        if clear or names:
            scheme.append(
                Aspect(group, dict.fromkeys(sorted(names), max(clear.values(), default=1)) | clear)
            )
    return scheme


def _is_own(name: str, group: Sequence[str], categories: Iterable[str]) -> bool:
    return not any(name in (other or "").lower() for other in categories if other not in group)


def _content_words(text: str) -> list[str]:
    return sorted(set(_WORD.findall(text.lower())) - STOP_WORDS)


def _clearest(inside: Counter[str], overall: Counter[str], least_lift: float) -> dict[str, float]:
    """By clarity, the paper's equation 9."""
    scale = overall.total() / max(inside.total(), 1)
    lifts = {word: scale * n / overall[word] for word, n in inside.items() if n > 1}
    clarity = {word: inside[word] * log(lift) for word, lift in lifts.items() if lift > least_lift}
    best = sorted(clarity, key=lambda word: (-clarity[word], word))[:_CANDIDATES]
    return dict(zip(best, np.round([clarity[word] for word in best], 2).tolist(), strict=True))
