"""Which aspects to use when the user names none: a preset with what it misses, or proposals."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..models.fast.bundled import embed_texts
from ..seeds import Seeds, load_seeds, preset_names
from ..summary.records import GENERAL
from .proposals import Proposal, Vocabulary, propose_aspects, seeds_of, unit

ANY_PRODUCT = "products"
_OTHER_LANGUAGE = re.compile(r"_(ca|es|eu)$")
_PROPOSALS, _ADDITIONS = 12, 4  # the most that a reader takes in: alone, and after a preset
_FEWEST_ASPECTS, _FEWEST_REVIEWS = 4, 10  # of proposals worth using, and for each of them
# Chosen on the training text of seventeen review corpora, with and without their own presets.
_TOPICS, _FEWEST_TOPICS = 60, 10  # with fewer nouns, every content word counts
_SAME_THING = 0.6  # the cosine at which a seed covers a word
_GOOD_FIT = 1.0
_IN_SAMPLE_DISCOUNT = 0.85  # the proposals' coverage is measured on the words that they came from
_ANY_SUBJECT = 0.3  # the kinship of a preset to reviews that do not say what they are about
_COMMON = 0.25  # the share of reviews from which a noun may be what they are about
_WORTH_ADDING = 0.03  # the share of reviews
_MOST_TOPICS = 0.5  # what a preset must cover where there are no proposals to compare it with


class Choice(NamedTuple):
    seeds: Seeds
    reason: str  # a sentence for the user
    aspects: list[Proposal]  # each with its use in the reviews
    reviews: int  # those that were read


def choose(vocabulary: Vocabulary, count: int | None = None) -> Choice:
    """With `count`, only that many of the aspects, the most discussed."""
    topics = _Topics(vocabulary)
    proposals = propose_aspects(vocabulary, max(count or 0, _PROPOSALS))
    common = [proposal for proposal in proposals if proposal.reviews >= _FEWEST_REVIEWS]
    rival = seeds_of(common) if len(common) >= _FEWEST_ASPECTS else None
    fits = _preset_fits(vocabulary, topics, rival)
    preset = max(fits, key=fits.__getitem__)
    seeds = load_seeds(preset)
    added = _missed(vocabulary, seeds, common)
    whole = _joined(seeds, added)
    if rival and (
        fits[preset] < _GOOD_FIT
        or topics.coverage(whole) < _IN_SAMPLE_DISCOUNT * topics.coverage(rival)
    ):
        reason = "proposed from these reviews, since no preset covers them as well"
        whole, added = rival, common
    elif fits[preset] >= _GOOD_FIT or topics.coverage(seeds) >= _MOST_TOPICS:
        reason = f"the preset {preset}, which fits these reviews"
        reason += ", with proposals for what it misses" if added else ""
    else:
        seeds = load_seeds(ANY_PRODUCT)
        added = _missed(vocabulary, seeds, common)
        whole = _joined(seeds, added)
        reason = f"the general preset {ANY_PRODUCT}, since there is too little text to find better"
        reason += ", with proposals" if added else ""
    proposed = {proposal.name: proposal for proposal in added}
    aspects = [
        proposed.get(n) or _described(vocabulary, n, whole[n]) for n in whole if n != GENERAL
    ]
    if count is not None:
        aspects = sorted(aspects, key=lambda aspect: -aspect.reviews)[:count]
        whole = {aspect.name: whole[aspect.name] for aspect in aspects}
    names = f" ({', '.join(proposed)})" if proposed else ""
    return Choice(whole, f"Aspects: {reason}{names}.", aspects, vocabulary.reviews)


def english_presets() -> list[str]:
    return [name for name in preset_names() if not _OTHER_LANGUAGE.search(name)]


def positive_seeds(seeds: Seeds) -> list[list[str]]:
    """Of each specific aspect."""
    return [[s for s in each if each[s] > 0] for name, each in seeds.items() if name != GENERAL]


class _Topics:
    """The nouns that the reviews' opinions use most."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        terms = vocabulary.terms
        heaviest = np.argsort(-vocabulary.weights, kind="stable").tolist()
        nouns = [index for index in heaviest if terms[index].is_topic]
        chosen = (nouns if len(nouns) >= _FEWEST_TOPICS else heaviest)[:_TOPICS]
        self.words = [terms[index].word for index in chosen]
        self._weights = vocabulary.weights[chosen] / vocabulary.weights[chosen].sum()

    def coverage(self, seeds: Seeds) -> float:
        return self.fit(seeds, enough=1)

    def fit(self, seeds: Seeds, enough: int) -> float:
        """The share that seeds cover, times that of the aspects in use, unless those are enough."""
        closeness = _closeness(seeds, self.words)
        covered = closeness.max(0) > _SAME_THING
        used = len(np.unique(closeness.argmax(0)[covered]))
        return float(self._weights @ covered) * min(used / min(len(closeness), enough), 1)


def _preset_fits(vocabulary: Vocabulary, topics: _Topics, rival: Seeds | None) -> dict[str, float]:
    """A preset's fit as a share of the proposals', plus the cosine of its name to the product's.

    Lounges and restaurants share food, drinks and staff: only the name tells them apart.
    """
    presets = english_presets()
    kinship = dict.fromkeys(presets, _ANY_SUBJECT)
    if nouns := _subject(vocabulary):
        subject = unit(np.array([list(nouns.values())]) @ embed_texts(list(nouns)))[0]
        names = embed_texts([preset.replace("_", " ") for preset in presets])
        kinship = dict(zip(presets, (names @ subject).tolist(), strict=True))
        kinship[ANY_PRODUCT] = _ANY_SUBJECT
    enough = len(rival) if rival else _FEWEST_ASPECTS
    best = max(topics.fit(rival, enough), 1e-9) if rival else 1
    return {name: topics.fit(load_seeds(name), enough) / best + kinship[name] for name in presets}


def _subject(vocabulary: Vocabulary) -> Counter[str]:
    """What the reviews call the product, or else their commonest noun, with the uses."""
    words = re.findall(r"\w+", " ".join(clause.text for clause in vocabulary.clauses).lower())
    if named := Counter(filter(vocabulary.product_nouns.__contains__, words)):
        return named
    nouns = [term for term in vocabulary.terms if term.is_topic][:1]
    return Counter(noun.word for noun in nouns if len(noun.texts) >= _COMMON * vocabulary.reviews)


def _missed(vocabulary: Vocabulary, preset: Seeds, proposals: Sequence[Proposal]) -> list[Proposal]:
    """The proposals that the preset has no aspect for, without the seeds that it covers."""
    terms = {term.word: term for term in vocabulary.terms}
    missed = []
    for name, seeds, *_ in proposals:
        covered = _closeness(preset, seeds).max(0) > _SAME_THING
        if not covered[0] and name not in preset:
            left = [seed for seed, known in zip(seeds, covered, strict=True) if not known]
            missed.append(vocabulary.describe(name, left, [terms[seed] for seed in left]))
    fewest = max(_FEWEST_REVIEWS, _WORTH_ADDING * vocabulary.reviews)
    return sorted((p for p in missed if p.reviews >= fewest), key=lambda p: -p.reviews)[:_ADDITIONS]


def _joined(preset: Seeds, added: Sequence[Proposal]) -> Seeds:
    return load_seeds({**preset, **seeds_of(added)})


def _described(vocabulary: Vocabulary, name: str, seeds: dict[str, float]) -> Proposal:
    used = [t for t in vocabulary.terms if max(seeds.get(t.word, 0), seeds.get(t.word[:-1], 0)) > 0]
    return vocabulary.describe(name, list(seeds), used)


def _closeness(seeds: Seeds, words: Sequence[str]) -> np.ndarray:
    """(aspects, words): the cosine of the nearest seed."""
    aspects = positive_seeds(seeds)
    vectors = embed_texts([*words, *(seed for aspect in aspects for seed in aspect)])
    cosines = vectors[len(words) :] @ vectors[: len(words)].T
    return np.maximum.reduceat(cosines, np.cumsum([0, *map(len, aspects[:-1])]))
