"""Which aspects to use when the user names none."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..models.fast import embed_texts
from ..seeds import Seeds, load_seeds, preset_names
from .proposals import propose_aspects, seeds_of
from .topics import find_terms

SAMPLE_SIZE = 1000
_ANY_PRODUCT = "products"
_OTHER_LANGUAGE = re.compile(r"_(ca|es|eu)$")
_JUDGED_CHARACTERS = 150_000  # enough text to tell a domain
_TOPICS, _FEWEST_TOPICS = 40, 10  # with fewer nouns, every content word counts
_SAME_THING = 0.6  # the cosine at which a seed covers a topic
_GOOD_FIT = 0.33
_FEWEST_ASPECTS, _FEWEST_REVIEWS = 4, 10  # of proposals worth using, and for each of them


class Choice(NamedTuple):
    seeds: Seeds
    reason: str  # a sentence for the user


def choose_aspects(texts: Sequence[str]) -> Choice:
    """A preset that fits a sample of English reviews, or else aspects proposed from it."""
    step = 1 + sum(map(len, texts)) // _JUDGED_CHARACTERS
    fits = _preset_fits([text[:_JUDGED_CHARACTERS] for text in texts[::step]])
    preset = max(fits, key=fits.__getitem__)
    if fits[preset] >= _GOOD_FIT:
        return Choice(
            load_seeds(preset), f"Aspects: the preset {preset}, which fits these reviews."
        )
    proposals = [p for p in propose_aspects(texts) if p.reviews >= _FEWEST_REVIEWS]
    if len(proposals) >= _FEWEST_ASPECTS:
        names = ", ".join(proposal.name for proposal in proposals)
        reason = f"Aspects: proposed from these reviews, since no preset fits them ({names})."
        return Choice(seeds_of(proposals), reason)
    reason = f"Aspects: the general preset {_ANY_PRODUCT}; there is too little text to find better."
    return Choice(load_seeds(_ANY_PRODUCT), reason)


def _preset_fits(texts: Sequence[str]) -> dict[str, float]:
    """High where a preset covers the reviews' topics, and the reviews use most of its aspects."""
    english = [name for name in preset_names() if not _OTHER_LANGUAGE.search(name)]
    fits = {preset: _GOOD_FIT * _is_named(preset, texts) for preset in english}
    terms = find_terms(texts)
    nouns = [term for term in terms if term.is_topic]
    topics = (nouns if len(nouns) >= _FEWEST_TOPICS else terms)[:_TOPICS]
    if topics:
        vectors = embed_texts([topic.word for topic in topics])
        uses = [len(topic.texts) for topic in topics]
        for preset in fits:
            aspects = [embed_texts(list(words)) for words in load_seeds(preset).values()]
            covers = np.stack([(seeds @ vectors.T).max(0) > _SAME_THING for seeds in aspects])
            fits[preset] += np.average(covers.any(0), weights=uses) * covers.any(1).mean() ** 0.5
    return fits


def _is_named(preset: str, texts: Sequence[str]) -> bool:
    """Whether a quarter of the reviews say "hotel", for hotels. "Product" tells nothing."""
    if preset == _ANY_PRODUCT:
        return False
    nouns = "|".join(noun.removesuffix("s") for noun in preset.split("_and_"))
    pattern = re.compile(rf"\b(?:{nouns})s?\b")
    return sum(bool(pattern.search(text.lower())) for text in texts) > len(texts) / 4
