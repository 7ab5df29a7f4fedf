"""Aspects proposed from the reviews themselves.

The clauses' nouns are grouped by meaning, each group takes in the other words
nearest to it, and the groups that the most quotable opinions use become the aspects.
"""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..models.fast.bundled import embed_texts
from ..seeds import Seeds
from ..summary.records import GENERAL, NEGATIVE, NEUTRAL, POSITIVE, ScoredReview
from .product_nouns import product_nouns
from .topics import Term, find_terms

# The cosines were chosen on OPOSUM's bluetooth dev reviews.
_SEEDS = 10
_TERMS, _TOPICS = 1500, 500  # the commonest ones that are considered
_SAME_GROUP, _NEAR_GROUP = 0.33, 0.52  # cosines at which a noun, and any other word, joins
_JOINED = 0.4  # and at which two grown groups become one
_FACT = 0.1  # what a neutral clause counts for, beside an opinion
_NAMINGS = 10  # of "this X is", before X is the product and so no aspect
_EXAMPLE_CHARACTERS = 90


class Proposal(NamedTuple):
    name: str
    seeds: list[str]
    reviews: int  # those that use a seed
    examples: list[str]  # a praise and a complaint, where there are both


class _Clause(NamedTuple):
    review: int
    text: str
    sentiment: str
    salience: float


class Vocabulary:
    """The terms that some English reviews use, each weighed by the opinions that use it."""

    def __init__(self, reviews: Sequence[ScoredReview]) -> None:
        self.reviews = len(reviews)
        self.clauses = clauses = [
            _Clause(place, source.text[o.start : o.end], o.sentiment, o.salience)
            for place, (source, opinions, *_) in enumerate(reviews)
            for o in opinions
        ]
        self.product_nouns = product_nouns([review.source.text for review in reviews], _NAMINGS)
        terms = find_terms((clause.text for clause in clauses), max(2, len(clauses) // 3000))
        self.terms = [t for t in terms if t.word not in {GENERAL, *self.product_nouns}][:_TERMS]
        self.salience = np.array(
            [c.salience * (_FACT if c.sentiment == NEUTRAL else 1) for c in clauses]
        )
        self.weights = np.array([self.salience[term.texts].sum() for term in self.terms]) + 1e-6

    def describe(self, name: str, seeds: list[str], terms: Sequence[Term]) -> Proposal:
        """An aspect with the reviews that use its terms. The first term gives the examples."""
        reviews = {self.clauses[position].review for term in terms for position in term.texts}
        examples = _examples([self.clauses[i] for i in terms[0].texts]) if terms else []
        return Proposal(name, seeds, len(reviews), examples)


def propose_aspects(vocabulary: Vocabulary, count: int) -> list[Proposal]:
    """Up to `count` aspects, the most discussed first."""
    terms, weights = vocabulary.terms, vocabulary.weights
    if not any(term.is_topic for term in terms):
        return []
    vectors = _meanings(terms, vocabulary.clauses)
    ranked = []
    for group in _groups(terms, vectors, weights):
        seeds = _seeds([terms[index] for index in group], vectors[group], weights[group])
        users = sorted({position for seed in seeds for position in seed.texts})
        proposal = vocabulary.describe(seeds[0].word, [seed.word for seed in seeds], seeds)
        ranked.append((-vocabulary.salience[users].sum(), proposal))
    best = [proposal for _, proposal in sorted(ranked) if proposal.reviews > 1][:count]
    return sorted(best, key=lambda proposal: -proposal.reviews)


def seeds_of(proposals: Sequence[Proposal]) -> Seeds:
    return {proposal.name: dict.fromkeys(proposal.seeds, 1.0) for proposal in proposals}


def _meanings(terms: list[Term], clauses: list[_Clause]) -> np.ndarray:
    """(terms, width): half what a word means anywhere, half how these reviews use it."""
    contexts = embed_texts([clause.text for clause in clauses])
    contexts -= contexts.mean(0)
    used = unit(np.stack([contexts[term.texts].mean(0) for term in terms]))
    return unit(embed_texts([term.word for term in terms]) + used)


def _groups(terms: list[Term], vectors: np.ndarray, weights: np.ndarray) -> list[list[int]]:
    heaviest_first = np.argsort(-weights, kind="stable").tolist()
    topics = [index for index in heaviest_first if terms[index].is_topic][:_TOPICS]
    pulls = vectors * np.sqrt(weights)[:, None]
    groups = _joined([[topic] for topic in topics], pulls, _SAME_GROUP)
    closeness = vectors @ _centres(groups, pulls).T
    for index in sorted(set(heaviest_first) - set(topics)):
        if closeness[index].max() > _NEAR_GROUP:
            groups[closeness[index].argmax()].append(index)
    # Groups that began apart may have grown together, as "breakfast" and "restaurant" do.
    return _joined(groups, vectors * weights[:, None], _JOINED)


def _joined(groups: list[list[int]], pulls: np.ndarray, threshold: float) -> list[list[int]]:
    """Each group in turn joins the nearest earlier one, if that is near enough."""
    kept, centres = groups[:1], _centres(groups, pulls)  # those of the kept ones move to the front
    for group, centre in zip(groups[1:], centres[1:].copy(), strict=True):
        similarities = centres[: len(kept)] @ centre
        if similarities.max() > threshold:
            kept[nearest := similarities.argmax()].extend(group)
            centres[nearest] = _centres([kept[nearest]], pulls)[0]
        else:
            centres[len(kept)] = centre
            kept.append(group)
    return kept


def _seeds(terms: list[Term], vectors: np.ndarray, weights: np.ndarray) -> list[Term]:
    """A group's most common and central terms, after the noun that names it best."""
    centrality = (vectors @ (weights @ vectors)).clip(0) ** 2
    nouns = np.array([term.is_topic for term in terms])
    name = np.where(nouns, centrality * weights**0.25, -1).argmax()
    best = np.argsort(-centrality * weights**0.5, kind="stable")
    return [terms[index] for index in (name, *best[best != name])][:_SEEDS]


def _centres(groups: list[list[int]], pulls: np.ndarray) -> np.ndarray:
    return unit(np.stack([pulls[group].sum(0) for group in groups]))


def _examples(clauses: list[_Clause]) -> list[str]:
    short = [clause for clause in clauses if len(clause.text) <= _EXAMPLE_CHARACTERS] or clauses
    best = {c.sentiment: c.text for c in sorted(short, key=lambda clause: clause.salience)}
    sides = [side for side in (POSITIVE, NEGATIVE) if side in best] or [NEUTRAL]
    return [textwrap.shorten(best[side], _EXAMPLE_CHARACTERS, placeholder=" …") for side in sides]


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
